#include "sim/solvers/continuity.h"

#include "base/affine.h"
#include "base/elementary.h"

/* A joint may turn or roll this many times as fast as its target goes round it. */
static const double TURN_GAIN = 4;
static const double ROLL_GAIN = 3;

/* How it catches up with a target that has gone ahead or stopped, in radians and seconds. */
static const double TURN_ACCELERATION = 14;
static const double TOP_TURN_SPEED = 4;
static const double ROLL_SPEED = 2;

/* The shortest swing through an angle a rolls tan(a / 2) times as fast as its target moves round.
 * That passes the gain at 143 degrees, and beyond 160 it says nothing of use about the roll. */
static const double ROLL_BEGINS_COSINE = -0.8;
static const double ROLL_IS_LOST_COSINE = -0.94;

static const double NEGLIGIBLE_RAD = 1e-9;

/* More than two steps in a row can differ from the plain answer between them. */
static const double STRAY_ROLL_RAD = 0.5;

static Vec3 rewound(Vec3 turn, const TurnGoal *goal) {
    if (goal->wraps) {
        turn.x -= 2 * PI * round((turn.x - goal->turn.x) / (2 * PI));
    }
    return turn;
}

/* It gathers speed, and brakes so as to join the goal's own motion. */
static void step_turn(TurnMemory *memory, double timestep_s, const TurnGoal *goal) {
    const double moved =
        vec3_distance(goal->sight, memory->sight) + vec3_distance(goal->ahead, memory->ahead);
    memory->before = rewound(memory->after, goal);
    memory->after = goal->turn;
    memory->lagged = memory->lags;
    const double gap = vec3_distance(goal->turn, memory->before);
    if (!memory->lags && (!goal->may_jump || gap <= TURN_GAIN * moved + NEGLIGIBLE_RAD)) {
        memory->speed = gap / timestep_s;
        return;
    }
    const double keeping_up = TURN_GAIN * moved / timestep_s;
    const double braking = greater(sqrt(2 * TURN_ACCELERATION * gap), keeping_up);
    const double gathering =
        memory->speed + TURN_ACCELERATION * timestep_s * greater(1, keeping_up / TOP_TURN_SPEED);
    memory->speed = lesser(lesser(gathering, braking), greater(TOP_TURN_SPEED, keeping_up));
    memory->lags = gap > memory->speed * timestep_s;
    if (memory->lags) {
        memory->after = vec3_mix(memory->before, goal->turn, memory->speed * timestep_s / gap);
    }
}

Vec3 turn_follow(TurnMemory *memory, const SolverMoment *moment, const TurnGoal *goal) {
    if (moment->is_stepping) {
        if (moment->step > 0 && memory->next_step == moment->step) {
            step_turn(memory, moment->timestep_s, goal);
        } else {
            *memory = (TurnMemory){.before = goal->turn, .after = goal->turn};
        }
        memory->next_step = moment->step + 1;
        memory->sight = goal->sight;
        memory->ahead = goal->ahead;
    }
    return memory->next_step > moment->step && (memory->lags || memory->lagged)
               ? vec3_mix(memory->before, memory->after, moment->share)
               : goal->turn;
}

double angle_about(Vec3 axis, Vec3 from, Vec3 to) {
    return exact_atan2(vec3_dot(vec3_cross(from, to), axis), vec3_dot(from, to));
}

RollGoal swing_roll_goal(Vec3 from, Vec3 to, Vec3 side, double weight) {
    const double cosine = vec3_dot(from, to);
    return (RollGoal){.axis = to,
                      .side = side,
                      .guide = from,
                      .freedom = smoothstep(ROLL_IS_LOST_COSINE, ROLL_BEGINS_COSINE, cosine),
                      .weight = weight,
                      .may_jump = cosine < ROLL_BEGINS_COSINE};
}

/* The last side is carried to the new axis with no twist, and then rolls towards the plain one. */
static void step_roll(RollMemory *memory, double timestep_s, const RollGoal *goal) {
    memory->before = memory->after;
    memory->after = goal->side;
    memory->was_held = memory->is_held;
    if (!memory->is_held && !goal->may_jump) {
        return;
    }
    const Affine carry = affine_rotation_between(memory->axis, goal->axis);
    const double roll = angle_about(goal->axis, goal->side, affine_vector(&carry, memory->before));
    const double moved =
        vec3_distance(goal->axis, memory->axis) + vec3_distance(goal->guide, memory->guide);
    const double allowed =
        goal->freedom * (ROLL_GAIN * moved + (memory->is_held ? ROLL_SPEED * timestep_s : 0) +
                         PI * fabs(goal->weight - memory->weight));
    /* A solver that fades out leaves no roll behind. */
    const double left = clamp(fabs(roll) - allowed, 0, 2 * PI * goal->weight);
    memory->is_held = left > NEGLIGIBLE_RAD;
    memory->unwound = memory->is_held ? memory->unwound + fabs(roll) - left : 0;
    if (memory->is_held) {
        const Affine kept = affine_rotation(goal->axis, copysign(left, roll));
        memory->after = affine_vector(&kept, goal->side);
    }
}

double roll_follow(RollMemory *memory, const SolverMoment *moment, const RollGoal *goal) {
    if (moment->is_stepping) {
        if (moment->step > 0 && memory->next_step == moment->step) {
            step_roll(memory, moment->timestep_s, goal);
        } else {
            *memory = (RollMemory){.before = goal->side, .after = goal->side};
        }
        memory->next_step = moment->step + 1;
        memory->axis = goal->axis;
        memory->guide = goal->guide;
        memory->weight = goal->weight;
    }
    if (memory->next_step <= moment->step) {
        return 0;
    }
    const double roll =
        angle_about(goal->axis, goal->side, vec3_mix(memory->before, memory->after, moment->share));
    const bool strays = goal->may_jump && fabs(roll) > STRAY_ROLL_RAD;
    return memory->is_held || memory->was_held || strays ? roll : 0;
}
