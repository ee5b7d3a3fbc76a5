/* What keeps a solver from snapping. No rule that looks only at the present can turn a joint to
 * every direction without a jump somewhere: for a swing, that is straight behind it. So near such a
 * place a solver is stepped at the fixed timestep, remembers its last answer, and leaves it no
 * faster than its target moves. Elsewhere, and for a target that stands still, it gives the plain
 * answer. A zeroed memory holds nothing.
 *
 * Vectors are in the axes of the posed joint, so that its own motion does not count. */
#ifndef KINRENDER_SIM_SOLVERS_CONTINUITY_H
#define KINRENDER_SIM_SOLVERS_CONTINUITY_H

#include "base/vec.h"

#include <stdint.h>

typedef struct {
    int64_t step; /* the latest */
    double share; /* of the way from the step before */
    double timestep_s;
    bool is_stepping; /* the pose is the step's own, and memories move on to it */
} SolverMoment;

/* A turn, as an axis times an angle, that cannot pass behind the joint and so comes back by the
 * front. */
typedef struct {
    int64_t next_step; /* the one after that which it holds */
    Vec3 before, after;
    Vec3 sight, ahead;
    double speed;
    bool lagged, lags; /* at those two steps */
} TurnMemory;

typedef struct {
    Vec3 turn;
    Vec3 sight, ahead; /* unit vectors: to the target, and the one that is turned to it */
    bool may_jump;
    bool wraps; /* turns whose x differs by a whole circle are the same */
} TurnGoal;

/* The turn to show. */
Vec3 turn_follow(TurnMemory *memory, const SolverMoment *moment, const TurnGoal *goal);

static inline bool turn_is_lagging(const TurnMemory *memory, const SolverMoment *moment) {
    return memory->next_step >= moment->step && (memory->lags || memory->lagged);
}

/* The roll of a bone or a limb about the direction in which it points. */
typedef struct {
    int64_t next_step;
    Vec3 before, after; /* its side, at the latest two steps */
    Vec3 axis, guide;
    double weight;
    double unwound; /* radians, since it last had the plain answer */
    bool was_held, is_held;
} RollMemory;

typedef struct {
    Vec3 axis, side; /* unit vectors at right angles: the plain answer */
    Vec3 guide;     /* the unit vector that the side is taken from: the rest direction, or a pole */
    double freedom; /* to go back to the plain answer, from 0 to 1 */
    double weight;  /* of the solver */
    bool may_jump;
} RollGoal;

/* The radians to add to the plain answer, about the axis. */
double roll_follow(RollMemory *memory, const SolverMoment *moment, const RollGoal *goal);

static inline bool roll_is_held(const RollMemory *memory, const SolverMoment *moment) {
    return memory->next_step >= moment->step && (memory->is_held || memory->was_held);
}

/* A swing through an angle with this cosine is far enough round to be stepped. */
static inline bool swing_is_wide(double cosine) {
    return cosine < -0.17;
}

/* The goal for a side that the shortest swing carries from one unit vector to another. */
RollGoal swing_roll_goal(Vec3 from, Vec3 to, Vec3 side, double weight);

/* From one vector to another about a unit axis, between minus and plus half a turn. */
double angle_about(Vec3 axis, Vec3 from, Vec3 to);

#endif
