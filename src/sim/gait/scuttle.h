/* The `scuttle` gait: feet stay where they are until the body has left them behind, and legs of
 * one phase step together, each group in its turn. The body rides and tilts on the feet. */
#ifndef KINRENDER_SIM_GAIT_SCUTTLE_H
#define KINRENDER_SIM_GAIT_SCUTTLE_H

#include "sim/gait/body_pose.h"
#include "sim/rig/route_buffer.h"

typedef struct Scuttle Scuttle;

/* The greatest speed of a foot's home that the legs can keep up with. */
double scuttle_top_speed(const Gait *gait, const Rig *rig);

/* How far the outermost foot's home is from the middle. */
double scuttle_span(const Rig *rig);

/* How many steps of its route it must know beyond the present one. */
int64_t scuttle_foresight(const World *world, int32_t actor);

/* It lives in the world's arena, standing at that bearing. NULL when memory runs out. */
Scuttle *scuttle_create(World *world, int32_t actor, const RootState *root_state);

/* Called for every step in turn, from 0. */
BodyPose scuttle_step(Scuttle *scuttle, const World *world, const RouteBuffer *route_buffer,
                      int64_t step);

/* The whole and part strides made by the end of the latest step. */
double scuttle_strides(const Scuttle *scuttle);

/* A leg's foot at a moment within the latest step. */
Foot scuttle_foot(const Scuttle *scuttle, int32_t leg, const RootState *root_state, double time_s);

#endif
