/* Running: its promises on random ground and routes, its flight, and its changes of gait. */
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_on_flat_ground), cmocka_unit_test(feet_hold_on_slopes),
        cmocka_unit_test(feet_hold_on_waves),       cmocka_unit_test(feet_hold_on_tiles),
        cmocka_unit_test(any_walker_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
