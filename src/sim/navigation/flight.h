/* A `fly`: straight pieces through the air, joined by arcs, and the attitude of a body on them. */
#ifndef KINRENDER_SIM_NAVIGATION_FLIGHT_H
#define KINRENDER_SIM_NAVIGATION_FLIGHT_H

#include "sim/rig/world.h"

typedef struct Flight Flight;

/* Puts the actor at its first point. The evaluator stands at the time when it appears. It lives in
 * the world's arena; NULL when memory runs out. */
Flight *flight_create(World *world, int32_t actor, RootState *start);

/* Steps the position, height, speed and attitude. Returns its velocity over the map. */
Vec2 flight_step(Flight *flight, double speed, double timestep_s, RootState *state);

#endif
