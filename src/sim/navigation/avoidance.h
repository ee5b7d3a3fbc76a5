/* `keep_apart`: actors foresee where they would pass too close, and step aside in good time. */
#ifndef KINRENDER_SIM_NAVIGATION_AVOIDANCE_H
#define KINRENDER_SIM_NAVIGATION_AVOIDANCE_H

#include "sim/navigation/mover.h"
#include "sim/navigation/perception.h"

typedef struct {
    Vec2 course;   /* its velocity, were nobody in its way */
    Vec2 sidestep; /* the velocity that it last chose to add */
    double wariness;
    bool has_fixed_goal, stands; /* as it last wanted */
    Vec2 goal;
    bool is_held_up; /* by others who have reached the same goal */
} Passer;

typedef struct {
    Passer *passers; /* for each actor */
    NeighbourGrid oncoming;
    double next_look_s;
} Avoidance;

/* It lives in the world's arena. False when memory runs out. */
bool avoidance_init(Avoidance *avoidance, World *world, const Perception *perception);

/* Takes in the positions at the start of a step, and now and then chooses each sidestep anew. */
void avoidance_look(Avoidance *avoidance, const World *world, const Perception *perception,
                    const RootState *root_states, double time_s);

/* Adds the way round its neighbours to what an actor wants. One that stands is left where it is. */
void avoidance_apply(Avoidance *avoidance, const World *world, const Perception *perception,
                     const RootState *root_states, const Mover *mover, DesiredVelocity *desired);

#endif
