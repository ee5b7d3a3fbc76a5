/* Takes an actor through its `go`s and `face`s. A journey is planned as it sets off, from wherever
 * the actor is then. */
#ifndef KINRENDER_SIM_NAVIGATION_ITINERARY_H
#define KINRENDER_SIM_NAVIGATION_ITINERARY_H

#include "sim/navigation/journey.h"

typedef enum {
    GO_UNFINISHED,
    GO_ARRIVED,
    GO_STOPPED_SHORT, /* there is no way on */
    GO_CUT_SHORT      /* by a later `go` */
} GoOutcome;

typedef struct {
    const Cue *cue;
    int32_t next_timed_go; /* the first from here on that has a `from`; else the count */
    GoOutcome outcome;
    double end_s;
} CueState;

typedef struct {
    CueState *cues; /* in the order taken */
    int32_t count, next;
    CueState *going;   /* or NULL */
    const Cue *facing; /* or NULL */
    bool has_gos;
    Journey journey;
} Itinerary;

/* It lives in the world's arena. False when memory runs out. */
bool itinerary_init(Itinerary *itinerary, World *world, int32_t actor);

/* Ends and starts what is due, which may hand the mover a route. If the actor is now under
 * direction, sets what it wants, but for the direction in which `facing` lies. The evaluator stands
 * at that time. */
void itinerary_step(Itinerary *itinerary, const Traveller *traveller, DesiredVelocity *desired);

/* Whether no `go` is under way or still to come. */
bool itinerary_is_done(const Itinerary *itinerary);

#endif
