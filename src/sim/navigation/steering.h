/* Where an actor wants to go: after a target, after its quarry, or about the arena. */
#ifndef KINRENDER_SIM_NAVIGATION_STEERING_H
#define KINRENDER_SIM_NAVIGATION_STEERING_H

#include "sim/navigation/detour.h"
#include "sim/navigation/perception.h"

/* What one actor remembers from step to step. A zeroed SteeringMemory has seen nothing. */
typedef struct {
    bool has_sighting;
    int32_t sighted; /* the quarry, or NONE for a chase's target */
    Vec2 last_seen;
    Spring drift_x, drift_z; /* the velocity of what it follows */
    Vec2 waypoint;
    double waypoint_until_s;
    int64_t waypoints; /* drawn so far */
    Detour detour;
} SteeringMemory;

/* The start of a step, as every actor sees it. */
typedef struct {
    World *world;
    const Perception *perception;
    Pathfinder *pathfinder;
    const RootState *root_states;
    double time_s;
} SteeringContext;

/* `own` holds the actor's own speed and heading, and `target` is where its chase's target is; NULL
 * for none there. */
DesiredVelocity steering_desired(SteeringMemory *memory, const SteeringContext *context,
                                 const Mover *mover, const DesiredVelocity *own,
                                 const Vec3 *target);

#endif
