/* The targets of constraints such as ik, aim and look_at: whose they are, and where. */
#ifndef KINRENDER_SIM_RIG_CONSTRAINTS_H
#define KINRENDER_SIM_RIG_CONSTRAINTS_H

#include "sim/rig/world.h"

/* The actor that a target is, or is a joint of; NONE for any other target. */
int32_t constraints_owner(const Scene *scene, const Target *target);

/* The joint whose place a target stands for, or NONE. */
int32_t constraints_joint(const World *world, const Target *target);

/* Where a target that this actor holds is in the pose; false when there is none, or it is absent.
 * The evaluator stands at the pose's time and inside the actor. */
bool constraints_locate(World *world, const Pose *pose, int32_t actor, const Target *target,
                        Vec3 *found);

#endif
