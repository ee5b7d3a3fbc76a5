/* The promises of a planted gait, for every walker, on seeded random ground and routes. */
#include "support/course.h"

static const Walker WALKERS[] = {
    {"humanoid", NULL, 0.3, 1.8, 0.17, 0.5},
    {"flamingo", NULL, 0.15, 0.8, 0.12, 0.5},
    {"spider", NULL, 0.1, 2.5, 0.15, 0.5},
    {"dog", NULL, 0.3, 1.2, 0.08, 0.5},
    {"horse", NULL, 0.5, 2, 0.2, 0.5},
    {"dog", "scenes/dog.txt", 0.3, 1, 0.05, 0.5},
    {"strider", "scenes/chicken_walker.txt", 0.4, 1.3, 0.15, 0.85},
};

static void walk_all_over(GroundWriter *write_ground, double most_jolt_m_s) {
    static RouteWriter *const ROUTES[] = {
        route_straight, route_corners, route_stop_and_go, route_backwards, route_on_the_spot,
        route_chasing,  NULL};
    const Course course = {
        .write_ground = write_ground, ROUTES, {.jolt_m_s = most_jolt_m_s, .stays_down = true}};
    course_try(&course, WALKERS, COUNT_OF(WALKERS));
}

static void feet_hold_on_flat_ground(void **state) {
    (void)state;
    walk_all_over(ground_flat, POP_M_S);
}

static void feet_hold_on_slopes(void **state) {
    (void)state;
    walk_all_over(ground_slope, POP_M_S);
}

static void feet_hold_on_waves(void **state) {
    (void)state;
    walk_all_over(ground_waves, POP_M_S);
}

static void feet_hold_on_tiles(void **state) {
    (void)state;
    walk_all_over(ground_tiles, POP_M_S);
}

/* With an edge beside every foothold, a foot has to snatch itself up. */
static void feet_hold_on_tiles_no_wider_than_a_stride(void **state) {
    (void)state;
    walk_all_over(ground_cobbles, 1.5 * POP_M_S);
}

static void feet_hold_on_stairs_and_logs(void **state) {
    (void)state;
    static RouteWriter *const ROUTES[] = {route_across, NULL};
    course_try(
        &(Course){.write_ground = ground_stairs, ROUTES, {.jolt_m_s = POP_M_S, .stays_down = true}},
        WALKERS, COUNT_OF(WALKERS));
    course_try(
        &(Course){.write_ground = ground_logs, ROUTES, {.jolt_m_s = POP_M_S, .stays_down = true}},
        WALKERS, COUNT_OF(WALKERS));
}

static void a_person_takes_the_stairs_of_a_house(void **state) {
    (void)state;
    static const Walker PERSON = {"humanoid", NULL, 0.3, 1.5, 0.18, 0.27};
    static RouteWriter *const ROUTES[] = {route_across, route_across, route_across, NULL};
    course_try(
        &(Course){.write_ground = ground_stairs, ROUTES, {.jolt_m_s = POP_M_S, .stays_down = true}},
        &PERSON, 1);
}

/* Whichever foot would have come down on it. */
static void a_person_steps_over_a_log_without_a_lunge(void **state) {
    (void)state;
    for (int place = 0; place < 10; place++) {
        Take *take = take_open(
            "duration 4; cylinder 4 0.14 { translate %.2f 0.03 2; rotate_y 90; solid }; humanoid a",
            2.5 + 0.07 * place);
        for (int frame = 0; frame < 120; frame++) {
            take_seek(take, frame / 30.0);
            assert_true(take_at(take, "a.hip_r").y > 0.72);
        }
        take_close(take);
    }
}

static void a_body_may_bob_by_a_clock_of_the_top_level(void **state) {
    (void)state;
    static const char BIPED[] =
        "duration 4; %s; creature c { %s; speed 1; walk; joint body {\n"
        "  translate 0 (0.8 + 0.1 * sin(beat)) 0; repeat n 2 { leg foot$n { phase (n / 2) }\n"
        "    joint hip$n { translate 0 0 (0.2 * n); joint knee$n { translate 0.1 -0.4 0\n"
        "      joint foot$n { translate -0.1 -0.4 0 } } } } } }; c a";
    Take *shared = take_open(BIPED, "clock beat 9", "");
    Take *own = take_open(BIPED, "", "clock beat 9");
    for (int frame = 0; frame < 120; frame++) {
        take_seek(shared, frame / 30.0);
        take_seek(own, frame / 30.0);
        assert_true(vec3_distance(take_at(shared, "a.body"), take_at(own, "a.body")) == 0);
    }
    take_close(shared);
    take_close(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_on_flat_ground),
        cmocka_unit_test(feet_hold_on_slopes),
        cmocka_unit_test(feet_hold_on_waves),
        cmocka_unit_test(feet_hold_on_tiles),
        cmocka_unit_test(feet_hold_on_stairs_and_logs),
        cmocka_unit_test(feet_hold_on_tiles_no_wider_than_a_stride),
        cmocka_unit_test(a_person_takes_the_stairs_of_a_house),
        cmocka_unit_test(a_person_steps_over_a_log_without_a_lunge),
        cmocka_unit_test(a_body_may_bob_by_a_clock_of_the_top_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
