/* When each `go` ends, found by stepping the routes alone, however long the scene is. */
#ifndef KINRENDER_SIM_NAVIGATION_ARRIVALS_H
#define KINRENDER_SIM_NAVIGATION_ARRIVALS_H

#include "sim/navigation/itinerary.h"

/* A `go` that has not ended this long after the last `from` or `to` counts as unfinished. */
#define ARRIVALS_PATIENCE_S 600.0

typedef struct {
    int32_t actor;
    GoOutcome outcome;
    double time_s;
    Vec2 goal; /* its last point */
} Arrival;

/* Its owner frees the list's `items`. */
typedef struct {
    ARRAY(Arrival) list; /* in the order of the actors, and then of time */
    double last_s;       /* the latest end, or 0 */
} Arrivals;

/* Takes no time for a scene with no `go`. False when memory runs out. */
bool arrivals_find(const Scene *scene, Arrivals *arrivals);

/* The rest of a line that begins with the actor's name. */
void arrival_describe(const Arrival *arrival, Buffer *out);

#endif
