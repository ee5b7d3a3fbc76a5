/* `go`, `face` and `fly`. */
#include "sim/navigation/arrivals.h"
#include "support/mistakes.h"
#include "support/track.h"

#include <stdlib.h>

#define DART "creature dart { speed 4; sphere 0.1 }\n"

static void a_go_arrives_at_its_time_and_stands(void **state) {
    (void)state;
    static const char *const KINDS[] = {"humanoid", "flamingo", "spider", "prey"};
    Sampler sampler = {.stream = 3};
    for (size_t i = 0; i < 3 * COUNT_OF(KINDS); i++) {
        const double to_s = sample_between(&sampler, 10, 14);
        Take *take =
            take_open("fps 1; duration 17; %s a { heading %g; go 2 0, 2 2 { from 1; to %.17g } }",
                      KINDS[i % COUNT_OF(KINDS)], sample_between(&sampler, -180, 180), to_s);
        take_seek(take, to_s - 0.3);
        assert_true(distance_from(take, "a", 2, 2) > 0.005);
        take_seek(take, to_s + 0.02);
        assert_at_most(distance_from(take, "a", 2, 2), 1e-6);
        take_seek(take, 16);
        assert_at_most(distance_from(take, "a", 2, 2), 1e-6);
        take_close(take);
    }
}

static void a_runner_keeps_its_time_through_changes_of_gait(void **state) {
    (void)state;
    static const struct {
        const char *actor;
        double to_s;
    } RUNS[] = {{"dog a { go -4.4 3.6, 4.8 -3.3", 8.7},
                {"dog a { scale 0.6; go -5.3 5.4", 8.1},
                {"horse a { go 4.5 0.1, 3.5 5.8", 5.9},
                {"humanoid a { scale 1.5; go -3.7 -4.6, 1.8 -4.2, 4 -4", 7.3}};
    for (size_t i = 0; i < COUNT_OF(RUNS); i++) {
        Take *take = take_open("fps 1; duration 10; %s { to %g } }", RUNS[i].actor, RUNS[i].to_s);
        Arrivals arrivals;
        assert_true(arrivals_find(take->scene, &arrivals));
        assert_within(arrivals.last_s, RUNS[i].to_s, 0.05);
        assert_string_equal(buffer_text(&take->warnings), "");
        free(arrivals.list.items);
        take_close(take);
    }
}

static void each_arrival_is_found_even_after_the_end(void **state) {
    (void)state;
    Scene *scene = scene_from_text(DART "duration 1; dart a { go 8 0; go 8 8 { speed 1 }\n"
                                        "go 0 0 { from 20 }; go 0 9 { from 21; to 30 } }");
    Arrivals arrivals;
    assert_true(arrivals_find(scene, &arrivals));
    assert_int_equal(arrivals.list.count, 4);
    assert_within(arrivals.list.items[0].time_s, 2.8, 0.3);
    assert_within(arrivals.list.items[1].time_s - arrivals.list.items[0].time_s, 9, 0.4);
    assert_int_equal(arrivals.list.items[2].outcome, GO_CUT_SHORT);
    assert_within(arrivals.last_s, 30, 0.02);
    Buffer text = {0};
    arrival_describe(&(Arrival){0, GO_ARRIVED, 2.5, {-1e-16, 9}}, &text);
    assert_string_equal(buffer_text(&text), " arrives at 0 9 at 2.50 s\n");
    buffer_free(&text);
    free(arrivals.list.items);
    scene_destroy(scene);
}

static void a_go_that_interrupts_another_makes_no_jolt(void **state) {
    (void)state;
    Take *take = take_open("duration 10; humanoid a { go 9 0; go 0 1 { from 3 } }");
    Vec2 before = place_of(take, "a");
    Vec2 velocity = {0, 0};
    for (int step = 1; step < 1190; step++) {
        take_seek(take, step / 120.0);
        const Vec2 now = vec2_scale(vec2_sub(place_of(take, "a"), before), 120);
        assert_at_most(vec2_distance(now, velocity), 0.4);
        before = place_of(take, "a");
        velocity = now;
    }
    assert_at_most(distance_from(take, "a", 0, 1), 1e-6);
    take_close(take);
}

static void a_face_tracks_its_target_on_the_spot_until_the_next_go(void **state) {
    (void)state;
    Take *take = take_open("duration 14; marker m { position (2 + 3*cos(t/4)) 1 (3*sin(t/4)) }\n"
                           "humanoid a { go 2 0 { to 3 }; go 2 -2 { from 8 }; face m { from 1 } }");
    take_seek(take, 7.9);
    assert_at_most(distance_from(take, "a", 2, 0), 1e-6);
    assert_within(heading_of(map_point(frame_of(take, "a")->x)), -7.9 / 4, 0.02);
    take_seek(take, 13.9);
    assert_within(heading_of(map_point(frame_of(take, "a")->x)), PI / 2, 0.02);
    take_close(take);
}

static void a_path_that_doubles_back_reaches_its_point(void **state) {
    (void)state;
    for (int spread = 0; spread < 4; spread++) {
        Take *take = take_open("duration 8; humanoid a { path 0 0, 3 0, 0 %g }", 0.4 * spread);
        double nearest = INFINITY;
        for (int frame = 0; frame < 240; frame++) {
            take_seek(take, frame / 30.0);
            nearest = lesser(nearest, distance_from(take, "a", 3, 0));
        }
        assert_at_most(nearest, 0.15);
        take_close(take);
    }
}

static void a_flier_keeps_its_speed_and_its_lift_balances_the_turn(void **state) {
    (void)state;
    Take *take = take_open(DART "duration 20; dart a { fly 0 2 0, 9 2 0, 9 2 -9, 0 5 -9 closed }");
    double steepest = 0;
    for (int step = 1; step < 1900; step++) {
        const Vec3 before = frame_of(take, "a")->origin;
        take_seek(take, step / 100.0);
        const Affine *frame = frame_of(take, "a");
        const Vec3 velocity = vec3_scale(vec3_sub(frame->origin, before), 100);
        assert_within(vec3_length(velocity), 4, 0.01);
        assert_true(vec3_dot(velocity, frame->x) > 3.95);
        steepest = step < 300 ? greater(steepest, frame->z.y) : steepest;
    }
    assert_within(steepest, 0.6 / sqrt(1.36), 0.03);
    take_close(take);
}

static void a_flier_may_go_straight_up_and_back(void **state) {
    (void)state;
    Take *take = take_open(DART "duration 6; dart a { fly 0 1 0, 0 5 0, 0 2 0 }");
    take_seek(take, 1);
    assert_within(frame_of(take, "a")->origin.y, 5, 1e-6);
    take_seek(take, 5.9);
    assert_within(frame_of(take, "a")->origin.y, 2, 1e-6);
    assert_within(frame_of(take, "a")->y.y, 1, 1e-3);
    take_close(take);
}

static void what_cannot_be_done_gets_a_message(void **state) {
    (void)state;
    static const Mistake WARNINGS[] = {
        {"humanoid { @go 40 0 { to 2 } }", "cannot arrive by 2 s", "allow it until"},
        {"humanoid { speed 0; @go 4 0 }", "no speed", "'speed' or a 'to'"},
        {"humanoid { go 4 0 { speed 1; to @4 } }", "'speed' has no effect", ""},
        {"humanoid { stay; @go 4 0 }", "stays in place", ""},
        {"humanoid { @go 2 0 { to 3 }; go 0 0 { from 1 } }", "before this one's 'to'", "later"},
    };
    static const Mistake MISTAKES[] = {
        {"humanoid { go 1 0 { to 5 }; go 2 0 { to @3 } }", "cannot start before 5 s",
         "not a length"},
        {"humanoid { face @nobody }", "no marker, actor or joint", ""},
        {"humanoid a { face @a }", "cannot face itself", ""},
        {"prey { fly 0 1 0, 2 1 0; @go 1 1 }", "takes no 'go'", ""},
        {"prey { @fly 0 1 0, 0 1 0 }", "two different points", ""},
    };
    assert_warnings(WARNINGS);
    assert_mistakes(MISTAKES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_go_arrives_at_its_time_and_stands),
        cmocka_unit_test(a_runner_keeps_its_time_through_changes_of_gait),
        cmocka_unit_test(each_arrival_is_found_even_after_the_end),
        cmocka_unit_test(a_go_that_interrupts_another_makes_no_jolt),
        cmocka_unit_test(a_face_tracks_its_target_on_the_spot_until_the_next_go),
        cmocka_unit_test(a_path_that_doubles_back_reaches_its_point),
        cmocka_unit_test(a_flier_keeps_its_speed_and_its_lift_balances_the_turn),
        cmocka_unit_test(a_flier_may_go_straight_up_and_back),
        cmocka_unit_test(what_cannot_be_done_gets_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
