/* One `go`: its route through the points and round obstacles, and the speed that keeps its time. */
#ifndef KINRENDER_SIM_NAVIGATION_JOURNEY_H
#define KINRENDER_SIM_NAVIGATION_JOURNEY_H

#include "sim/navigation/mover.h"
#include "sim/navigation/pathfinder.h"

/* An actor at the start of a step. */
typedef struct {
    World *world;
    Pathfinder *pathfinder;
    Mover *mover;
    const RootState *state;
    double time_s;
} Traveller;

typedef struct {
    const Cue *cue;
    bool stops_short;
    double speed;         /* that arrives at its `to` */
    double next_review_s; /* of that speed */
} Journey;

/* Hands the mover its route. */
void journey_start(Journey *journey, const Traveller *traveller, const Cue *cue);

/* The speed that it now wants. The evaluator stands at that time. */
double journey_speed(Journey *journey, const Traveller *traveller);

/* Says "NAME does this" at the cue. */
void journey_warn(const Traveller *traveller, const Cue *cue, const char *does, const char *hint);

#endif
