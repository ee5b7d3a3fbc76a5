/* Steps every actor's route and every clock, ahead of the picture, into a buffer. */
#ifndef KINRENDER_SIM_NAVIGATION_TRAFFIC_H
#define KINRENDER_SIM_NAVIGATION_TRAFFIC_H

#include "sim/navigation/avoidance.h"
#include "sim/navigation/itinerary.h"
#include "sim/navigation/steering.h"
#include "sim/rig/route_buffer.h"

typedef struct {
    RouteBuffer route_buffer;
    Perception perception;
    Avoidance avoidance;
    Pathfinder pathfinder;
    int32_t *moving; /* the actors whose root state or clocks can change */
    size_t moving_count;
    Mover *movers; /* these four run beside that list */
    SteeringMemory *memories;
    Itinerary **itineraries; /* NULL for an actor with no cues */
    DesiredVelocity *desired_velocities;
} Traffic;

/* Fills step 0, and keeps `span` steps besides the newest two. It lives in the world's arena. False
 * when memory runs out. */
bool traffic_init(Traffic *traffic, World *world, int64_t span);

/* Frees what is not in the arena. A zeroed one holds nothing. */
void traffic_free(Traffic *traffic);

void traffic_step(Traffic *traffic, World *world);

/* The ground under an actor, or its exact place. A clip carries its figure away from its root
 * state. The evaluator stands at that time. */
Vec3 traffic_whereabouts(World *world, int32_t index, const RootState *root_state, double time_s);

/* An actor's frame, on the surface under it or in flight. The evaluator stands at the root state's
 * time. */
Affine traffic_frame(World *world, int32_t index, const RootState *root_state);

#endif
