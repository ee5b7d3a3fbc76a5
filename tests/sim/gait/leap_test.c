/* Jumps, in every kind of gait. */
#include "support/course.h"
#include "support/mistakes.h"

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

static void a_scuttler_that_lands_at_speed_steps_at_once(void **state) {
    (void)state;
    for (int late = 0; late < 12; late++) {
        Take *take = take_open("duration 4; fps 120; spider a { speed 2.15; jump { from %.2f } }",
                               2 + 0.03 * late);
        assert_string_equal(buffer_text(&take->warnings), "");
        take_close(take);
    }
}

typedef struct {
    double left_s, landed_s;
    Vec3 left, landed; /* the body */
    double top;
} Flown;

/* Watches the first joint through the flight that holds the given time. */
static Flown watch_flight(Take *take, double midair_s) {
    Flown flown = {0};
    for (int tick = 0; flown.landed_s == 0; tick++) {
        const double time_s = tick / 120.0;
        assert_true(time_s < midair_s + 3);
        take_seek(take, time_s);
        const Span joints = take->scene->actors.items[scene_find_actor(take->scene, "a")].joints;
        const Vec3 body = take->pose->joints[joints.first].origin;
        bool is_down = false;
        for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
            is_down = is_down || take->pose->contacts[i];
        }
        if (is_down && time_s < midair_s) {
            flown = (Flown){.left_s = time_s, .left = body};
        } else if (is_down) {
            flown.landed_s = time_s;
            flown.landed = body;
        }
        flown.top = greater(flown.top, body.y);
    }
    return flown;
}

static void every_gait_leaves_on_time_and_rises_as_asked(void **state) {
    (void)state;
    static const char *const ACTORS[] = {
        "humanoid a { speed 0",      "humanoid a { speed 1.3",    "humanoid a { speed 5",
        "humanoid a { treadmill on", "humanoid a { gait classic", "flamingo a { gait classic",
        "spider a { speed 1",        "dog a { speed 6",           "horse a { speed 4"};
    for (size_t i = 0; i < COUNT_OF(ACTORS); i++) {
        Take *take =
            take_open("duration 8; fps 1; %s; jump { from 4.3; height 0.45 } }", ACTORS[i]);
        const Flown flown = watch_flight(take, 4.5);
        assert_within(flown.left_s, 4.3, 0.03);
        assert_within(flown.top - flown.left.y, 0.45, 0.04);
        assert_within(flown.landed_s - flown.left_s, 2 * sqrt(2 * 0.45 / GRAVITY), 0.04);
        assert_int_equal(take->warnings.length, 0);
        take_close(take);
    }
}

static void a_jump_lands_on_what_is_there(void **state) {
    (void)state;
    static const struct {
        const char *surface;
        double rise;
    } CASES[] = {
        {"box 20 0.6 4 { translate 21.5 0.3 0; solid }", 0.6},
        {"box 20 1.2 4 { translate 1.3 0.6 0; solid }", -1.2},
        {"box 20 2 4 { translate 1.2 1 0; solid }; box 20 2 4 { translate 22.2 1 0; solid }", 0}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        static const char SCENE[] =
            "duration 7; fps 1; %s; humanoid a { speed 3; jump { from 4; height 0.8 } }";
        Take *take = take_open(SCENE, CASES[i].surface);
        const Flown flown = watch_flight(take, 4.2);
        assert_within(flown.landed.y - flown.left.y, CASES[i].rise, 0.08);
        assert_within((flown.landed.x - flown.left.x) / (flown.landed_s - flown.left_s), 3, 0.1);
        assert_string_equal(buffer_text(&take->warnings), "");
        take_close(take);

        take = take_open(SCENE, CASES[i].surface);
        const Audit seen = audit_legs(take, "a");
        assert_true(seen.slide_m < 1e-3 && seen.hover_m < 0.01 && seen.sink_m < 0.01);
        assert_true(seen.jolt_m_s < JUMP_POP_M_S);
        take_close(take);
    }
}

static void what_a_creature_cannot_do_gets_one_warning_with_its_cause(void **state) {
    (void)state;
    static const Mistake WARNINGS[] = {
        {"box 2 4 4 { translate 0 2 0; solid }; duration 4\n@humanoid { at -0.9 0 ; speed 1.3; "
         "jump { from 1.6 }; jump { from 2.3 } }",
         "still falling", "later `from`"},
        {"@flamingo { speed 3 }", "more speed", "`run`"},
        {"@humanoid { speed 20 }", "more speed", "lower `speed`"},
        {"@spider { speed 0; at (20 * t) 0 }", "cannot reach", "`at`"},
        {"@spider { speed 0; scuttle { ride_height 3 } }", "cannot reach", "higher than that leg"},
    };
    assert_warnings(WARNINGS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_before_and_after),
        cmocka_unit_test(a_scuttler_that_lands_at_speed_steps_at_once),
        cmocka_unit_test(every_gait_leaves_on_time_and_rises_as_asked),
        cmocka_unit_test(a_jump_lands_on_what_is_there),
        cmocka_unit_test(what_a_creature_cannot_do_gets_one_warning_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
