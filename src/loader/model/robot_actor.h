/* A `model` actor whose file is a URDF. */
#ifndef KINRENDER_LOADER_MODEL_ROBOT_ACTOR_H
#define KINRENDER_LOADER_MODEL_ROBOT_ACTOR_H

#include "loader/model/model_draft.h"

/* Its links become joints, and their visual or collision geometry shapes. */
bool robot_actor_build(Builder *builder, const ModelDraft *model);

/* Once all of the actor's words have run. */
void robot_actor_finish(Builder *builder);

#endif
