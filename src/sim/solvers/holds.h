/* `hold`: where each held actor was picked up, how it sits in the hand, and where it was left. */
#ifndef KINRENDER_SIM_SOLVERS_HOLDS_H
#define KINRENDER_SIM_SOLVERS_HOLDS_H

#include "sim/rig/world.h"

typedef struct HoldState HoldState;

typedef struct {
    double time_s;
    int32_t hold;
    bool is_end;
} HoldEvent;

typedef struct {
    const Scene *scene;
    HoldState *states; /* beside the scene's holds */
    HoldEvent *events; /* in the order of their times */
    size_t next_event;
    int32_t *latest; /* for each actor, the latest hold of it that has begun, or NONE */
} Holds;

/* They live in the arena. False when memory runs out. */
bool holds_init(Holds *holds, Arena *arena, const Scene *scene);

/* The next pick-up or release, if it is due by that time; else NULL. */
const HoldEvent *holds_next_event(const Holds *holds, double time_s);

/* Passes that event, given the pose at its time. */
void holds_pass_event(Holds *holds, const Pose *pose);

/* The hold that carries an actor at that time, or NULL. */
const Hold *holds_carrier(const Holds *holds, int32_t actor, double time_s);

/* Puts a posed actor where it was last left; or, while it is carried, where it was picked up. */
void holds_put_down(const Holds *holds, int32_t actor, Pose *pose);

/* Takes a carried actor from there to its holder's joint. */
void holds_carry(const Holds *holds, const Hold *hold, Pose *pose);

#endif
