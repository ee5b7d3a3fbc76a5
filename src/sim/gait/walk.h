/* The `walk` gait: footprints planned along the route ahead, and a body carried as high as the
 * legs allow. */
#ifndef KINRENDER_SIM_GAIT_WALK_H
#define KINRENDER_SIM_GAIT_WALK_H

#include "sim/gait/body_pose.h"
#include "sim/rig/route_buffer.h"

typedef struct Walk Walk;

/* How many steps of its route it must know beyond the present one. */
int64_t walk_foresight(const World *world, int32_t actor);

/* It lives in the world's arena. NULL when memory runs out. */
Walk *walk_create(World *world, int32_t actor);

/* Called for every step in turn, from 0. */
BodyPose walk_step(Walk *walk, World *world, const RouteBuffer *route_buffer, int64_t step);

/* A leg's foot at a moment within the latest step. */
Foot walk_foot(const Walk *walk, int32_t leg, const RootState *root_state);

#endif
