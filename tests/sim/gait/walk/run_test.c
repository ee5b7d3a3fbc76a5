/* Running: its promises on random ground and routes, its flight, and its changes of gait. */
#include "scene/gait.h"
#include "support/course.h"

static const Walker RUNNERS[] = {
    {"humanoid", NULL, 2.2, 8, 0.12, 1},
    {"dog", NULL, 1.4, 7, 0.06, 1},
    {"horse", NULL, 2.3, 10, 0.15, 1},
};

/* With a bare `run`. */
static const Walker WALKERS[] = {
    {"flamingo", NULL, 1.8, 3.5, 0.08, 1},
    {"dog", "scenes/dog.txt", 1.5, 3.5, 0.04, 1},
    {"strider", "scenes/chicken_walker.txt", 2.5, 5, 0.12, 1.2},
};

static void run_all_over(GroundWriter *write_ground) {
    static RouteWriter *const ROUTES[] = {route_straight, route_corners, route_stop_and_go,
                                          route_chasing, NULL};
    course_try(&(Course){.write_ground = write_ground, ROUTES, {.jolt_m_s = POP_M_S}}, RUNNERS,
               COUNT_OF(RUNNERS));
}

static void feet_hold_on_flat_ground(void **state) {
    (void)state;
    run_all_over(ground_flat);
}

static void feet_hold_on_slopes(void **state) {
    (void)state;
    run_all_over(ground_slope);
}

static void feet_hold_on_waves(void **state) {
    (void)state;
    run_all_over(ground_waves);
}

static void feet_hold_on_tiles(void **state) {
    (void)state;
    run_all_over(ground_tiles);
}

static void any_walker_runs(void **state) {
    (void)state;
    static RouteWriter *const ROUTES[] = {route_straight, route_corners, route_stop_and_go, NULL};
    course_try(&(Course){.write_ground = ground_flat, ROUTES, {.jolt_m_s = POP_M_S}, "run"},
               WALKERS, COUNT_OF(WALKERS));
}

static void feet_hold_through_swerves_and_sudden_stops(void **state) {
    (void)state;
    static const struct {
        const char *ground, *route;
        double speed;
    } RUNS[] = {
        {"", "speed 5.58; path 0 0, -0.35 -1.69, 0.64 -2.04, -2.84 9.17", 5.58},
        {"size 60 60; cell 2; height (0.277 * z - 0.233 * x)",
         "speed (7.94 * (t < 2.72)); heading (40 * sin(t))", 7.94},
        {"size 30 30; height (0.23 * sin(1.306 * x) * cos(0.7 * z))",
         "speed (7.63 * (t < 2.84)); heading (40 * sin(t))", 7.63},
    };
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        Take *take = take_open("duration 4; fps 1; ground { %s }; humanoid a { %s }",
                               RUNS[i].ground, RUNS[i].route);
        const Audit seen = audit_legs(take, "a");
        assert_true(seen.jolt_m_s < RUNS[i].speed && seen.flip_deg < 45);
        take_close(take);
    }
}

static void a_runner_brakes_without_a_crouch(void **state) {
    (void)state;
    Take *take = take_open("duration 6; humanoid a { speed (7 * (t < 4)) }");
    for (int frame = 120; frame < 180; frame++) {
        take_seek(take, frame / 30.0);
        assert_true(take_at(take, "a.hip_r").y > 0.75);
    }
    take_close(take);
}

static void a_long_body_sets_off_round_a_corner_at_its_full_height(void **state) {
    (void)state;
    static const char *const KINDS[] = {"horse a { speed 2.1", "dog a { speed 1.5"};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        Take *take = take_open("duration 3; %s; go 1.7 -3.7 }", KINDS[i]);
        const double standing = take_at(take, "a.body").y;
        for (int frame = 0; frame < 90; frame++) {
            take_seek(take, frame / 30.0);
            assert_true(take_at(take, "a.body").y > 0.88 * standing);
        }
        take_close(take);
    }
}

static const double TICK_S = 1.0 / 120;

static bool is_down(const Take *take, const char *joint) {
    return take->pose->contacts[take_joint(take, joint)];
}

static bool is_in_flight(const Take *take) {
    bool is_held = false;
    for (size_t i = 0; i < take->scene->joints.count; i++) {
        is_held = is_held || take->pose->contacts[i];
    }
    return !is_held;
}

static void a_body_in_flight_falls_at_g(void **state) {
    (void)state;
    static const char *const RUNS[][2] = {{"humanoid a { speed 3.5 }", "a.pelvis"},
                                          {"humanoid a { speed 7 }", "a.pelvis"},
                                          {"horse a { speed 10 }", "a.body"},
                                          {"dog a { speed 2.5 }", "a.body"}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        Take *take = take_open("duration 8; fps 1; %s", RUNS[i][0]);
        double heights[3] = {0};
        int in_flight = 0;
        int measured = 0;
        for (int tick = 720; tick < 840; tick++) {
            take_seek(take, tick * TICK_S);
            heights[tick % 3] = take_at(take, RUNS[i][1]).y;
            in_flight = is_in_flight(take) ? in_flight + 1 : 0;
            if (in_flight >= 3) {
                const double bend =
                    heights[tick % 3] - 2 * heights[(tick + 2) % 3] + heights[(tick + 1) % 3];
                assert_within(-bend / (TICK_S * TICK_S), GRAVITY, 0.3);
                measured++;
            }
        }
        assert_true(measured > 5);
        take_close(take);
    }
}

static void legs_land_in_the_order_of_their_phases(void **state) {
    (void)state;
    static const char *const FEET[] = {"a.foot_hl", "a.foot_fl", "a.foot_hr", "a.foot_fr"};
    static const double PHASES[] = {0, 0.4, 0.1, 0.65};
    Take *take =
        take_open("duration 8; fps 1; horse a { speed 10; run gallop { phases 0 0.4 0.1 0.65 } }");
    double landed_s[4] = {0};
    bool was_down[4] = {false};
    double stride_s = 0;
    for (int tick = 600; tick < 840; tick++) {
        take_seek(take, tick * TICK_S);
        for (int leg = 0; leg < 4; leg++) {
            if (is_down(take, FEET[leg]) && !was_down[leg]) {
                stride_s = tick * TICK_S - landed_s[leg];
                landed_s[leg] = tick * TICK_S;
            }
            was_down[leg] = is_down(take, FEET[leg]);
        }
    }
    assert_within(stride_s, 0.46, 0.01);
    for (int leg = 1; leg < 4; leg++) {
        const double error = (landed_s[leg] - landed_s[0]) / stride_s - PHASES[leg];
        assert_within(error, round(error), 0.03);
    }
    take_close(take);
}

/* A horse with a joint that shows its run index. */
static Take *open_gauged(const char *speed) {
    return take_open("duration 21; fps 1; horse a { speed (%s); attach body { joint gauge { "
                     "translate 0 0 run_index } } }",
                     speed);
}

static double run_index_at(Take *take, double time_s) {
    take_seek(take, time_s);
    return vec3_distance(take_at(take, "a.gauge"), take_at(take, "a.body"));
}

static void gaits_change_both_ways_within_two_strides(void **state) {
    (void)state;
    Take *take = open_gauged("if(t < 4, 2, if(t < 8, 2.6, if(t < 12, 7, if(t < 16, 4, 1.5))))");
    static const double SETTLED[] = {0, 1, 2, 1, 0};
    for (int i = 0; i < 5; i++) {
        assert_within(run_index_at(take, 4 * i + 2.4), SETTLED[i], 1e-9);
    }
    take_close(take);
}

static void a_gait_does_not_flicker_at_its_threshold(void **state) {
    (void)state;
    Take *take = open_gauged("2.2 + 0.15 * sin(2 * t)");
    for (int tick = 60; tick < 200; tick++) {
        assert_within(run_index_at(take, tick / 10.0), 1, 1e-9);
    }
    take_close(take);
}

/* Of the line from between the hips to the neck, over two seconds. */
static Vec2 mean_lean(const char *motion, double from_s) {
    Take *take = take_open("duration 9; fps 1; humanoid a { %s }", motion);
    Vec2 lean = {0, 0};
    for (int tick = 0; tick < 240; tick++) {
        take_seek(take, from_s + tick * TICK_S);
        const Affine *frame = &take->pose->actors[0];
        const Vec3 spine = vec3_sub(take_at(take, "a.neck"), take_at(take, "a.pelvis"));
        lean = vec2_add_scaled(lean, (Vec2){vec3_dot(spine, frame->x), vec3_dot(spine, frame->z)},
                               1.0 / 240);
    }
    take_close(take);
    return lean;
}

static void a_runner_leans_into_turns_and_changes_of_speed(void **state) {
    (void)state;
    assert_true(mean_lean("speed 4; heading (40 * t)", 5).y < -0.08);
    assert_true(mean_lean("speed 4; heading (-40 * t)", 5).y > 0.08);
    const double faster = mean_lean("speed (max(3 + 2 * (t - 5), 3))", 5.5).x;
    const double slower = mean_lean("speed (min(8 - 2 * (t - 5), 8))", 5.5).x;
    assert_true(faster > slower + 0.08);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_on_flat_ground),
        cmocka_unit_test(feet_hold_on_slopes),
        cmocka_unit_test(feet_hold_on_waves),
        cmocka_unit_test(feet_hold_on_tiles),
        cmocka_unit_test(any_walker_runs),
        cmocka_unit_test(feet_hold_through_swerves_and_sudden_stops),
        cmocka_unit_test(a_runner_brakes_without_a_crouch),
        cmocka_unit_test(a_long_body_sets_off_round_a_corner_at_its_full_height),
        cmocka_unit_test(a_body_in_flight_falls_at_g),
        cmocka_unit_test(legs_land_in_the_order_of_their_phases),
        cmocka_unit_test(gaits_change_both_ways_within_two_strides),
        cmocka_unit_test(a_gait_does_not_flicker_at_its_threshold),
        cmocka_unit_test(a_runner_leans_into_turns_and_changes_of_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
