/* What a retargeted clip does beyond its joints' rotations: it carries its actor along, and stands
 * its feet on the ground. The evaluator stands at the time in question. */
#ifndef KINRENDER_SIM_RIG_ROOT_MOTION_H
#define KINRENDER_SIM_RIG_ROOT_MOTION_H

#include "sim/rig/world.h"

/* How far clips have taken the actor's travel over, from 0 to 1. */
double root_motion_weight(const World *world, int32_t actor, double time_s);

/* Blends the clips' travel over the actor's own step, which ends at that time. Returns the radians
 * by which they turn it. */
double root_motion_step(const World *world, int32_t actor, const RootState *from, RootState *to,
                        double time_s);

/* For a posed actor: takes the clips' feet from the level of its `origin` to the ground, and flags
 * contacts. */
void root_motion_place_feet(const World *world, int32_t actor, Vec3 origin, Pose *pose);

#endif
