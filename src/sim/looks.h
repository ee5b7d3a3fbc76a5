/* Computes a frame's colours and opacities. The evaluator stands at the pose's time. */
#ifndef KINRENDER_SIM_LOOKS_H
#define KINRENDER_SIM_LOOKS_H

#include "sim/rig/world.h"

/* With the evaluator inside that actor. */
void looks_pose_actor(World *world, int32_t actor, Pose *pose);

/* The captions', and the colours of the scene itself, once the actors are posed. */
void looks_pose_scene(World *world, Pose *pose);

#endif
