/* A `model` actor whose file is a glTF, an FBX or a plain mesh. */
#ifndef KINRENDER_LOADER_MODEL_CHARACTER_ACTOR_H
#define KINRENDER_LOADER_MODEL_CHARACTER_ACTOR_H

#include "loader/model/model_draft.h"

/* Its nodes become joints, their meshes shapes, and its animations the actor's. */
bool character_actor_build(Builder *builder, const ModelDraft *model);

/* Once the actor's joints are in order, and before its plays are tied. */
void character_actor_finish(Builder *builder);

/* For a file that serves as a scene: plays the animation of that name, or with NULL the first, and
 * makes the scene as long. */
bool character_actor_present(Builder *builder, const char *animation_name);

#endif
