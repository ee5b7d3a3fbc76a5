/* Seekers and prey. */
#include "support/sampling.h"
#include "support/track.h"

#include <string.h>

static void seven_seekers_in_ten_notice_a_prey(void **state) {
    (void)state;
    Take *take =
        take_open("fps 2\nduration 2\nprey { at 0 3; appear 1 }\nrepeat i 600 { seeker s$i }");
    for (int has_appeared = 0; has_appeared <= 1; has_appeared++) {
        take_seek(take, 1 + 0.5 * has_appeared);
        int moved = 0;
        for (size_t i = 1; i < take->scene->actors.count; i++) {
            moved += vec3_length(take->pose->actors[i].origin) > 0;
        }
        assert_within(moved / 600.0, 0.7 * has_appeared, 0.06 * has_appeared);
    }
    take_close(take);
}

static void a_classic_seeker_goes_the_whole_way_to_each_waypoint(void **state) {
    (void)state;
    Take *take = take_open("duration 12\nprey p { at 2 1 }\nseeker s { notice 1; waypoint_distance "
                           "0.7; waypoint_time 0.5 }");
    for (int dash = 0; dash < 22; dash++) {
        const Vec2 start = place_of(take, "s");
        const Vec2 way = vec2_unit_or(vec2_sub(place_of(take, "p"), start), (Vec2){0, 0});
        for (int part = 1; part <= 4; part++) {
            take_seek(take, 0.5 * dash + 0.125 * part);
            assert_at_most(
                vec2_distance(place_of(take, "s"), vec2_add_scaled(start, way, 0.175 * part)),
                1e-9);
        }
    }
    take_close(take);
}

static void a_seeker_drops_its_target_for_a_newcomer(void **state) {
    (void)state;
    Take *take = take_open("duration 10\nprey { at 3 0; speed 0 }\nprey { at -3 0; speed 0; appear "
                           "3 }\nseeker s { notice 1 }");
    take_seek(take, 2.9);
    assert_within(place_of(take, "s").x, 3, 0.51);
    take_seek(take, 9.9);
    assert_within(place_of(take, "s").x, -3, 0.51);
    take_close(take);
}

static void prey_roam_the_arena_and_stay_in_it_even_when_hunted(void **state) {
    (void)state;
    for (int seed = 1; seed <= 4; seed++) {
        Take *take = take_open("seed %d\nduration 40\nfps 1\narena 6 4\nprey p\nrepeat i %d { "
                               "seeker s$i { at i -1; notice 1; steering smart } }",
                               seed, seed - 1);
        double furthest = 0;
        for (int tick = 0; tick < 390; tick++) {
            take_seek(take, tick / 10.0);
            const Vec2 place = place_of(take, "p");
            assert_at_most(fabs(place.x), 3);
            assert_at_most(fabs(place.y), 2);
            furthest = greater(furthest, vec2_length(place));
        }
        assert_at_most(1.5, furthest);
        take_close(take);
    }
}

static void smart_seekers_keep_apart(void **state) {
    (void)state;
    Take *take = take_open("duration 9\nprey { at 3 0; speed 0 }\nrepeat i 6 { seeker s$i { at -2 "
                           "0; notice 1; steering smart } }");
    for (int second = 2; second < 9; second++) {
        take_seek(take, second);
        for (int32_t i = 1; i <= 6; i++) {
            for (int32_t j = 1; j < i; j++) {
                assert_at_most(0.25, vec3_distance(take->pose->actors[i].origin,
                                                   take->pose->actors[j].origin));
            }
        }
    }
    take_close(take);
}

static void only_a_seeker_that_catches_removes_its_prey(void **state) {
    (void)state;
    for (int catches = 0; catches <= 1; catches++) {
        Take *take = take_open(
            "duration 30\nprey p { at 2 0 }\nseeker { notice 1; steering smart; catch %s }",
            catches ? "on" : "off");
        take_seek(take, 29);
        assert_int_equal(take->pose->exists[0], !catches);
        take_close(take);
    }
}

static void a_speed_that_dashes_ignore_is_warned_of(void **state) {
    (void)state;
    static const char *const SCENES[] = {"seeker { speed 3 }", "seeker { waypoint_time 0.7 }",
                                         "seeker { speed 3; path 0 0, 1 1 }"};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Take *take = take_open("%s", SCENES[i]);
        assert_int_equal(strstr(buffer_text(&take->warnings), "ignores its speed") != NULL, i == 0);
        take_close(take);
    }
}

static void each_actor_has_its_own_random_stream(void **state) {
    (void)state;
    static const char *const SCENES[] = {"prey p", "prey q\nprey p", "seed 2\nprey p"};
    Vec2 places[COUNT_OF(SCENES)];
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Take *take = take_open("%s", SCENES[i]);
        take_seek(take, 3.9);
        places[i] = place_of(take, "p");
        take_close(take);
    }
    assert_at_most(vec2_distance(places[0], places[1]), 0);
    assert_at_most(0.1, vec2_distance(places[0], places[2]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seven_seekers_in_ten_notice_a_prey),
        cmocka_unit_test(a_classic_seeker_goes_the_whole_way_to_each_waypoint),
        cmocka_unit_test(a_seeker_drops_its_target_for_a_newcomer),
        cmocka_unit_test(prey_roam_the_arena_and_stay_in_it_even_when_hunted),
        cmocka_unit_test(smart_seekers_keep_apart),
        cmocka_unit_test(only_a_seeker_that_catches_removes_its_prey),
        cmocka_unit_test(a_speed_that_dashes_ignore_is_warned_of),
        cmocka_unit_test(each_actor_has_its_own_random_stream),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
