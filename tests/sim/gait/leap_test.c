/* Jumps, in every kind of gait. */
#include "support/course.h"

static const double JUMP_POP_M_S = 8;

static const Walker JUMPERS[] = {
    {"humanoid", NULL, 0.3, 6, 0.12, 1},
    {"flamingo", NULL, 0.15, 0.8, 0.1, 1},
    {"spider", NULL, 0.1, 2.5, 0.12, 1},
    {"dog", NULL, 0.3, 6, 0.06, 1},
    {"horse", NULL, 0.5, 9, 0.15, 1},
    {"strider", "scenes/chicken_walker.txt", 0.4, 1.3, 0.12, 1.2},
};

static void feet_hold_before_and_after(void **state) {
    (void)state;
    static RouteWriter *const ROUTES[] = {route_straight, route_stop_and_go, route_on_the_spot,
                                          NULL};
    static const char JUMPS[] =
        "jump { from 2.4; height 0.25 }; jump { from 4; height 0.5 }; jump { from 5.1 }";
    course_try(&(Course){.write_ground = ground_flat, ROUTES, {.jolt_m_s = JUMP_POP_M_S}, JUMPS},
               JUMPERS, COUNT_OF(JUMPERS));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_before_and_after),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
