#include "sim/gait/scuttle/stepping.h"

/* Shares of the leg's length. */
static const double USUAL_STEP_DISTANCE = 0.18;
static const double LONGEST_STEP_DISTANCE = 0.33;

/* The usual step's time on a leg of 1 m, and the quickest as a share of the usual. */
static const double USUAL_STEP_S = 0.3;
static const double QUICKEST_STEP = 0.36;

/* In radians a second on legs of 1 m, and as a share of the top speed at the outermost foot. */
static const double QUICKEST_TURN = 2.4;
static const double TURNING_SPEED = 0.7;

Stepping stepping_of(const Gait *gait, const Rig *rig) {
    const double time_s = gait->step_time > 0 ? gait->step_time * sqrt(rig->scale)
                                              : USUAL_STEP_S * sqrt(rig->leg_length);
    const double distance = gait->step_distance > 0 ? gait->step_distance * rig->scale
                                                    : USUAL_STEP_DISTANCE * rig->leg_length;
    return (Stepping){
        .distance = lesser(distance, LONGEST_STEP_DISTANCE * rig->leg_length),
        .height = rig->step_height,
        .time_s = time_s,
        .quickest_s = lesser(0.9 * time_s, QUICKEST_STEP * USUAL_STEP_S * sqrt(rig->leg_length))};
}

int32_t stepping_group(const Rig *rig, double phase) {
    int32_t rank = 0;
    for (double below = -1;; rank++) {
        double next = INFINITY;
        for (int32_t i = 0; i < rig->limb_count; i++) {
            next = rig->limbs[i].phase > below ? lesser(next, rig->limbs[i].phase) : next;
        }
        if (!(next < phase)) {
            return rank;
        }
        below = next;
    }
}

double stepping_turns_waited(int32_t group_count) {
    return group_count > 1 ? group_count - 1 : 1;
}

/* The greatest speed of a foot's home that the legs can keep up with. */
static double top_speed_of(const Gait *gait, const Rig *rig) {
    const double stance_s =
        stepping_turns_waited(stepping_group(rig, INFINITY)) * stepping_of(gait, rig).quickest_s;
    return 2 * LONGEST_HALF_STANCE * rig->leg_length / stance_s;
}

double stepping_span(const Rig *rig) {
    double span = rig->leg_length / 4;
    for (int32_t i = 0; i < rig->limb_count; i++) {
        span = greater(span,
                       rig->trails ? fabs(rig->limbs[i].home.y) : vec2_length(rig->limbs[i].home));
    }
    return span;
}

GaitLimits stepping_limits(const World *world, int32_t actor) {
    const Rig *rig = &world->rigs[actor];
    const double top_speed = top_speed_of(&world->scene->actors.items[actor].gait, rig);
    const double top_turn = lesser(QUICKEST_TURN / sqrt(rig->leg_length),
                                   top_speed / stepping_span(rig) * TURNING_SPEED);
    return (GaitLimits){.top_speed = top_speed, .top_turn = top_turn, .speed_lag_s = LEGGED_LAG_S};
}
