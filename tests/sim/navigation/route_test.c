/* Where actors go: speed, heading, paths and chases, and what happens when that is too much. */
#include "sim/rig/root_state.h"
#include "support/audit.h"
#include "support/sampling.h"

#include <string.h>

static const char *const WALKERS[] = {"humanoid", "flamingo", "spider"};
static const double BRISK[] = {1.6, 0.7, 2.5};

static Vec2 place_at(Take *take, double time_s) {
    take_seek(take, time_s);
    return map_point(take->pose->actors[scene_find_actor(take->scene, "a")].origin);
}

static Vec2 facing(const Take *take) {
    const Affine *frame = &take->pose->actors[scene_find_actor(take->scene, "a")];
    return vec2_unit_or(map_point(frame->x), (Vec2){0, 0});
}

static int count_of(Take *take, const char *fragment) {
    int count = 0;
    for (const char *at = buffer_text(&take->warnings); (at = strstr(at, fragment)) != NULL; at++) {
        count++;
    }
    return count;
}

static void assert_holds_speed_facing_ahead(Take *take, double speed) {
    Vec2 last = place_at(take, 2);
    for (int tick = 1; tick <= 160; tick++) {
        const Vec2 place = place_at(take, 2 + tick / 20.0);
        const Vec2 velocity = vec2_scale(vec2_sub(place, last), 20);
        assert_within(vec2_length(velocity), speed, 0.03 * speed);
        assert_at_most(0.96 * speed, vec2_dot(velocity, facing(take)));
        last = place;
    }
    assert_int_equal(count_of(take, "warning"), 0);
    take_close(take);
}

static void speed_holds_through_turns(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(WALKERS); i++) {
        assert_holds_speed_facing_ahead(
            take_open("duration 11\n%s a { speed %g; heading (50 * sin(t)) }", WALKERS[i],
                      BRISK[i]),
            BRISK[i]);
        assert_holds_speed_facing_ahead(
            take_open("duration 11\n%s a { speed %g; path 0 0, 4 0, 4 4, 0 4; closed }", WALKERS[i],
                      BRISK[i]),
            BRISK[i]);
    }
}

static void a_walker_comes_to_rest_at_the_end_of_its_path(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(WALKERS); i++) {
        Take *take = take_open("duration 16\n%s a { path 1 1, 3 1, 3 -1 }", WALKERS[i]);
        assert_at_most(vec2_distance(place_at(take, 0), (Vec2){1, 1}), 1e-9);
        assert_at_most(vec2_distance(place_at(take, 13), (Vec2){3, -1}), 1e-6);
        const int32_t foot = take->scene->legs.items[0].end;
        const Vec3 rested = take->pose->joints[foot].origin;
        take_seek(take, 15.5);
        assert_at_most(vec3_distance(take->pose->joints[foot].origin, rested), 1e-6);
        assert_within(facing(take).y, -1, 1e-3);
        take_close(take);
    }
}

static void a_walker_brakes_for_a_hairpin(void **state) {
    (void)state;
    for (int width_cm = 0; width_cm <= 20; width_cm += 10) {
        Take *take = take_open("duration 9\nhumanoid a { path 0 0, 3 0, 0 %g }", width_cm / 100.0);
        Vec2 last = place_at(take, 0);
        Vec2 last_velocity = {0, 0};
        for (int tick = 1; tick < 9 * 30; tick++) {
            const Vec2 place = place_at(take, tick / 30.0);
            const Vec2 velocity = vec2_scale(vec2_sub(place, last), 30);
            assert_at_most(vec2_distance(velocity, last_velocity), 0.25);
            last = place;
            last_velocity = velocity;
        }
        assert_at_most(fabs(last.x), 0.01);
        take_close(take);
    }
}

static void an_actor_without_legs_obeys_at_once(void **state) {
    (void)state;
    Take *take = take_open(
        "creature ball { joint b { sphere 1 } }\nball a { speed (2 * t); heading 90; appear 1 }");
    assert_false(take->pose->exists[0]);
    assert_at_most(vec2_distance(place_at(take, 3), (Vec2){0, -8}), 1e-9);
    take_close(take);
}

static void a_chaser_arrives_and_stops(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(WALKERS); i++) {
        Take *take =
            take_open("duration 20\nprey p { at -3 2; speed 0 }\n%s a { chase p }", WALKERS[i]);
        const Vec2 arrived = place_at(take, 17);
        assert_within(vec2_distance(arrived, (Vec2){-3, 2}), 0.6, 0.4);
        assert_at_most(vec2_distance(place_at(take, 19.5), arrived), 1e-6);
        take_close(take);
    }
}

static void a_speed_out_of_reach_warns_once_and_feet_still_hold(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(WALKERS); i++) {
        Take *take = take_open("duration 5\n%s a { speed (if(t < 1, 0.5, 40)) }", WALKERS[i]);
        const Audit seen = audit_legs(take, "a");
        assert_int_equal(count_of(take, "warning"), 1);
        assert_int_equal(
            count_of(take, "'a' is asked for more speed than its legs can reach at 1 s"), 1);
        assert_at_most(seen.stretch_m, 1e-9);
        assert_at_most(seen.slide_m, 1e-3);
        assert_at_most(seen.sink_m, 0.01);
        take_close(take);
    }
}

static void a_cliff_warns_once_and_stretches_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(WALKERS); i++) {
        const int rise_m = i % 2 == 0 ? 3 : -3;
        Take *take = take_open(
            "duration 8\nground { cell 12; tiles { row 0 %d; row 0 %d } }\n%s a { at -1.5 0 }",
            rise_m, rise_m, WALKERS[i / 2]);
        const Audit seen = audit_legs(take, "a");
        assert_int_equal(count_of(take, "warning"), 1);
        assert_int_equal(count_of(take, "warning: 'a' "), 1);
        assert_at_most(seen.stretch_m, 1e-9);
        assert_at_most(seen.slide_m, 1e-3);
        take_close(take);
    }
}

static void a_gait_keeps_its_proportions_at_any_scale(void **state) {
    (void)state;
    static const double SCALES[] = {0.1, 6};
    for (size_t i = 0; i < COUNT_OF(SCALES) * COUNT_OF(WALKERS); i++) {
        const double scale = SCALES[i % 2];
        Take *take = take_open("duration 8\n%s a { scale %g; speed %g }", WALKERS[i / 2], scale,
                               0.7 * BRISK[i / 2] * sqrt(scale));
        const Audit seen = audit_legs(take, "a");
        assert_int_equal(count_of(take, "warning"), 0);
        assert_at_most(seen.slide_m + seen.sink_m + seen.airborne_s, 1e-3 * scale);
        assert_at_most(0.03 * scale, seen.lift_m);
        take_close(take);
    }
}

static void feet_hold_at_any_timestep(void **state) {
    (void)state;
    static const double TIMESTEPS_S[] = {0.002, 0.013, 1 / 30.0, 0.1};
    for (size_t i = 0; i < COUNT_OF(TIMESTEPS_S) * COUNT_OF(WALKERS); i++) {
        Take *take = take_open("timestep %g\n%s a", TIMESTEPS_S[i / COUNT_OF(WALKERS)],
                               WALKERS[i % COUNT_OF(WALKERS)]);
        const Audit seen = audit_legs(take, "a");
        assert_at_most(seen.slide_m + seen.sink_m + seen.airborne_s, 1e-3);
        assert_int_equal(count_of(take, "warning"), 0);
        take_close(take);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_holds_through_turns),
        cmocka_unit_test(a_walker_comes_to_rest_at_the_end_of_its_path),
        cmocka_unit_test(a_walker_brakes_for_a_hairpin),
        cmocka_unit_test(an_actor_without_legs_obeys_at_once),
        cmocka_unit_test(a_chaser_arrives_and_stops),
        cmocka_unit_test(a_speed_out_of_reach_warns_once_and_feet_still_hold),
        cmocka_unit_test(a_cliff_warns_once_and_stretches_nothing),
        cmocka_unit_test(a_gait_keeps_its_proportions_at_any_scale),
        cmocka_unit_test(feet_hold_at_any_timestep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
