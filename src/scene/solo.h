/* One actor's animation with no other play over or under it, for character packs. */
#ifndef KINRENDER_SCENE_SOLO_H
#define KINRENDER_SCENE_SOLO_H

#include "scene/scene.h"

/* The actor's animation of that name, or NONE. Only a scene that was loaded with `keeps_actions`
 * has the actions that it does not play. */
int32_t scene_find_animation(const Scene *scene, int32_t actor, const char *name);

/* Replaces the actor's plays by this one animation, at full weight from the moment that the actor
 * appears. It does not repeat, so its whole duration can be posed; it then holds its last pose.
 * The gait goes on beneath it. No Sim of the scene may exist. False when memory runs out. */
bool scene_play_alone(Scene *scene, int32_t actor, int32_t animation);

#endif
