/* Who knows of whom: hunters that notice and catch their quarry, threats, and near neighbours. */
#ifndef KINRENDER_SIM_NAVIGATION_PERCEPTION_H
#define KINRENDER_SIM_NAVIGATION_PERCEPTION_H

#include "sim/navigation/neighbour_grid.h"
#include "sim/rig/world.h"

typedef struct {
    int32_t *quarry; /* for each actor: the one that it hunts now, or NONE */
    double *gone_s;  /* for each actor: when it was caught, or infinity */
    int32_t *hunters, *tagged,
        *spaced; /* lists of actors: the tagged in order of appearance, and those that keep apart */
    size_t hunter_count, tagged_count, spaced_count;
    size_t appeared; /* how many of the tagged have */
    bool has_threats;
    NeighbourGrid threats, neighbours;
} Perception;

/* It lives in the world's arena. False when memory runs out. */
bool perception_init(Perception *perception, World *world);

bool perception_is_present(const Perception *perception, const Scene *scene, int32_t actor,
                           double time_s);

/* Takes in the positions at the start of a step. */
void perception_look(Perception *perception, const World *world, const RootState *root_states,
                     double time_s);

/* The way from the hunters that threaten an actor, longer the nearer they are; 0 for none. */
Vec2 perception_alarm(const Perception *perception, const World *world,
                      const RootState *root_states, int32_t actor);

/* Likewise from the neighbours that crowd it. */
Vec2 perception_crowding(const Perception *perception, const World *world,
                         const RootState *root_states, int32_t actor);

#endif
