/* Steps every actor's route and every clock, ahead of the picture, into a timeline. */
#ifndef KINRENDER_SIM_NAVIGATION_TRAFFIC_H
#define KINRENDER_SIM_NAVIGATION_TRAFFIC_H

#include "sim/navigation/steering.h"
#include "sim/rig/route_buffer.h"

typedef struct {
    RouteBuffer route_buffer;
    Perception perception;
    int32_t *moving; /* the actors whose bearing or clocks can change */
    size_t moving_count;
    Mover *movers; /* these three run beside that list */
    SteeringMemory *memories;
    DesiredVelocity *desired_velocities;
} Traffic;

/* Fills step 0, and keeps `lead` steps beyond the latest two. It lives in the world's arena. False
 * when memory runs out. */
bool traffic_init(Traffic *traffic, World *world, int64_t lead);

void traffic_step(Traffic *traffic, World *world);

/* The ground under an actor, or its exact place. A clip carries its figure away from its bearing.
 * The evaluator stands at that time. */
Vec3 traffic_whereabouts(World *world, int32_t index, const RootState *root_state, double time_s);

/* An actor's frame, standing on the ground itself. The evaluator stands at the bearing's time. */
Affine traffic_frame(World *world, int32_t index, const RootState *root_state);

#endif
