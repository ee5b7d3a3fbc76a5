#include "sim/navigation/route_follower.h"

enum {
    MOST_TRIALS = 16
};

static const double CORNER_RADIUS_M = 0.8;
static const double HAIRPIN_SPEED = 0.08;

/* Below this speed it takes a sideways step without turning much. */
static const double LEAST_FACING_SPEED = 0.5;

/* A trial is given up after this many times the time allowed, and this much more. */
static const double PATIENCE = 4;
static const double LONGEST_WAIT_S = 60;

/* A long journey is tried in no more steps than this. */
static const double MOST_TRIAL_STEPS = 20000;

double route_follower_radius(const Motor *motor, double speed, double scale) {
    return greater(CORNER_RADIUS_M * scale, motor_cornering_radius(motor, speed));
}

RouteFollower route_follower_start(Route route, const Motor *motor, double speed, double scale,
                                   bool is_eased) {
    route_plan_speeds(&route,
                      &(RouteLimits){.top_turn = MOTOR_CORNERING * motor->limits.top_turn,
                                     .top_sideways = MOTOR_CORNERING * motor->limits.top_sideways,
                                     .crawl = HAIRPIN_SPEED * sqrt(scale),
                                     .braking = motor_braking(speed, scale)});
    return (RouteFollower){.route = route, .is_eased = is_eased};
}

Vec2 route_follower_step(RouteFollower *follower, Motor *motor, double wanted_speed, Vec2 sideways,
                         RootState *state) {
    const double timestep_s = motor->timestep_s;
    const double way = follower->backs ? -1 : 1;
    const double left = route_left(&follower->route, follower->along);
    double speed = way * wanted_speed;
    if (follower->is_eased) {
        const double readiness = motor_readiness(motor, state->heading, motor->limits.turns_first);
        speed = motor_speed(motor, speed * readiness);
        const double limit = route_speed_at(&follower->route, follower->along);
        if (speed > limit && !motor->is_keyed) {
            motor->speed = (Spring){.value = limit};
            speed = limit;
        }
    }
    const double advance = clamp(speed * timestep_s, -follower->along, left);
    follower->along = advance == left ? follower->route.length : follower->along + advance;
    const RoutePiece place = route_at(&follower->route, follower->along);
    const Vec2 ahead = heading_direction(place.heading);
    double aim = place.heading + (follower->backs ? PI : 0);
    if (sideways.x != 0 || sideways.y != 0) {
        aim -= exact_atan2(vec2_cross(ahead, sideways), greater(speed, LEAST_FACING_SPEED));
    }
    state->position = place.start;
    state->speed = way * advance / timestep_s;
    state->heading = follower->is_eased ? motor_turn(motor, state->heading, aim)
                                        : state->heading + heading_wrapped(aim - state->heading);
    return vec2_scale(ahead, advance / timestep_s);
}

static double time_taken(RouteFollower follower, Motor motor, RootState state, double speed,
                         double longest_s) {
    motor.is_airborne = false;
    motor.timestep_s = greater(motor.timestep_s, longest_s / PATIENCE / MOST_TRIAL_STEPS);
    for (int64_t steps = 0; (double)steps * motor.timestep_s < longest_s; steps++) {
        if (route_follower_has_arrived(&follower)) {
            return (double)steps * motor.timestep_s;
        }
        motor_foresee_gait(&motor);
        route_follower_step(&follower, &motor, speed, (Vec2){0, 0}, &state);
    }
    return INFINITY;
}

/* The time taken is nearly a line in 1 / speed, so each trial corrects that by the time that it was
 * out, within the bracket found so far. */
double route_follower_speed_for(const RouteFollower *follower, const Motor *motor,
                                const RootState *state, double time_s, double *taken_s) {
    const double left = greater(route_left(&follower->route, follower->along), 1e-9);
    const double longest_s = PATIENCE * time_s + LONGEST_WAIT_S;
    const double fastest = lesser(motor->limits.top_speed, left / motor->timestep_s);
    double too_quick = 1 / fastest;
    double too_slow = INFINITY;
    *taken_s = time_taken(*follower, *motor, *state, fastest, longest_s);
    if (*taken_s >= time_s) {
        return fastest;
    }
    double slowness = greater(time_s / left, too_quick);
    for (int trial = 0; trial < MOST_TRIALS; trial++) {
        const double spare_s =
            time_s - time_taken(*follower, *motor, *state, 1 / slowness, longest_s);
        if (spare_s > -1e-9 && spare_s < 1.5 * motor->timestep_s) {
            return lesser(1 / slowness, fastest);
        }
        *(spare_s > 0 ? &too_quick : &too_slow) = slowness;
        slowness += (spare_s - motor->timestep_s / 2) / left;
        if (!(slowness > too_quick && slowness < too_slow)) {
            slowness = (too_quick + too_slow) / 2;
        }
    }
    return lesser(1 / too_quick, fastest);
}
