/* ik, aim and look_at on a scene's own joints. */
#include "sim/rig/root_state.h"
#include "support/sampling.h"
#include "support/take.h"

#include <string.h>

#define ARM                                                                                        \
    "joint a { rotate_z 20; joint b { translate 1 0 0; rotate_z -40; joint c { translate 0.8 0 "   \
    "0; joint d { translate 0.1 0 0 } } } }\n"

static void two_links_reach_and_bend_towards_the_pole(void **state) {
    (void)state;
    Sampler sampler = {.stream = 3};
    for (int trial = 0; trial < 30; trial++) {
        const Vec3 way = sample_direction(&sampler);
        const Vec3 target = vec3_scale(way, sample_between(&sampler, 0.3, 1.7));
        const Vec3 pole = sample_point(&sampler, 2);
        Take *take =
            take_open("frames 1\n" ARM "ik c { target %.17g %.17g %.17g; pole %.17g %.17g %.17g }",
                      target.x, target.y, target.z, pole.x, pole.y, pole.z);
        const Vec3 middle = take_at(take, "scene.b");
        assert_at_most(vec3_distance(take_at(take, "scene.c"), target), 1e-9);
        assert_within(vec3_length(middle), 1, 1e-9);
        assert_within(vec3_distance(take_at(take, "scene.d"), middle), 0.9, 1e-9);
        assert_at_most(vec3_distance(vec3_unit_or(vec3_across(middle, way), way),
                                     vec3_unit_or(vec3_across(pole, way), pole)),
                       1e-6);
        take_close(take);
    }
}

static void without_a_pole_the_bend_never_flips(void **state) {
    (void)state;
    Take *take =
        take_open("duration 8\n" ARM
                  "marker m { position (1.2 * cos(t)) (1.2 * sin(t)) 0 }\nik c { target m }");
    for (int frame = 0; frame < 240; frame++) {
        take_seek(take, frame / 30.0);
        assert_at_most(vec3_cross(take_at(take, "scene.b"), take_at(take, "scene.c")).z, -0.5);
    }
    take_close(take);
}

static void out_of_reach_a_limb_points_and_warns_once(void **state) {
    (void)state;
    Take *take = take_open(ARM "ik c { target 0 (1 + t) 0 }");
    take_seek(take, 3);
    assert_at_most(vec3_distance(take_at(take, "scene.c"), (Vec3){0, 1.8, 0}), 1e-9);
    const char *warning = strstr(buffer_text(&take->warnings), "cannot reach");
    assert_non_null(warning);
    assert_null(strstr(warning + 1, "cannot reach"));
    take_close(take);
}

static void a_straight_chain_curls_to_its_target(void **state) {
    (void)state;
    Take *take = take_open(
        "chain j i 9 { translate (0.25 * (i > 0)) 0 0 }\nik j8 { target 1 0 0; links 8 }");
    assert_at_most(vec3_distance(take_at(take, "scene.j8"), (Vec3){1, 0, 0}), 1e-3);
    assert_within(vec3_distance(take_at(take, "scene.j3"), take_at(take, "scene.j4")), 0.25, 1e-9);
    take_close(take);
}

static void aim_stops_at_its_limit(void **state) {
    (void)state;
    Take *take =
        take_open("joint a { joint b { translate 1 0 0 } }\naim a { target 0 0 5; limit 30 }");
    assert_at_most(vec3_distance(take_at(take, "scene.b"), (Vec3){sqrt(0.75), 0, 0.5}), 1e-9);
    take_close(take);
}

static void a_head_follows_a_circling_target_without_a_snap(void **state) {
    (void)state;
    Take *take = take_open("duration 7\nmarker m { position (4 * cos(t)) 1.6 (4 * sin(t)) "
                           "}\nhumanoid a { speed 0; look_at m }");
    const Affine *head = &take->pose->joints[take_joint(take, "a.head")];
    Vec3 last = head->x;
    for (int frame = 1; frame < 210; frame++) {
        take_seek(take, frame / 30.0);
        assert_at_most(vec3_distance(head->x, last), 0.1);
        if (frame == 30) {
            assert_within(heading_of(map_point(head->x)), -1, 0.01);
        }
        last = head->x;
    }
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_links_reach_and_bend_towards_the_pole),
        cmocka_unit_test(without_a_pole_the_bend_never_flips),
        cmocka_unit_test(out_of_reach_a_limb_points_and_warns_once),
        cmocka_unit_test(a_straight_chain_curls_to_its_target),
        cmocka_unit_test(aim_stops_at_its_limit),
        cmocka_unit_test(a_head_follows_a_circling_target_without_a_snap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
