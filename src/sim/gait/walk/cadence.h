/* The beat of a walker: which of its gaits it uses, how long a stride takes, and when the legs
 * come to rest. These are a walk's pacing operations, as GaitOps describes them. */
#ifndef KINRENDER_SIM_GAIT_WALK_CADENCE_H
#define KINRENDER_SIM_GAIT_WALK_CADENCE_H

#include "sim/gait/gait_ops.h"

GaitLimits cadence_limits(const World *world, int32_t actor);
void *cadence_start(World *world, int32_t actor, RootState *start);
void cadence_count_strides(void *pacing, World *world, const RouteStep *step, JumpCountdown jump,
                           GaitLimits *limits);

#endif
