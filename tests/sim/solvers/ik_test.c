/* The weights and limits of ik, aim and look_at. */
#include "support/sampling.h"
#include "support/take.h"

#include <string.h>

#define ARM                                                                                        \
    "joint a { rotate_z 30; joint b { translate 1 0 0; rotate_z -60; joint c { translate 1 0 0 } " \
    "} }\n"
#define BEADS "chain bead i 9 { translate 0.2 0 0 }\n"

static double sharpest_bend_deg(const Take *take, int32_t first, int32_t last) {
    const Affine *joints = take->pose->joints;
    double sharpest = 0;
    for (int32_t i = first; i <= last; i++) {
        const Vec3 above = vec3_sub(joints[i].origin, joints[i - 1].origin);
        const Vec3 below = vec3_sub(joints[i + 1].origin, joints[i].origin);
        sharpest =
            greater(sharpest,
                    degrees(atan2(vec3_length(vec3_cross(above, below)), vec3_dot(above, below))));
    }
    return sharpest;
}

static void an_ik_fades_from_the_pose_to_its_target_and_back(void **state) {
    (void)state;
    Take *take = take_open(ARM "ik c { target 0 1 0; pole 0 0 4; from 1; to 3; fade 0.5 }");
    const Affine posed = take->pose->joints[1];
    take_seek(take, 1.001);
    assert_at_most(frame_distance(take->pose->joints[1], posed), 1e-3);
    take_seek(take, 1.25);
    const double halfway = (sqrt(3) + 1) / 2 / sqrt(2);
    assert_at_most(vec3_distance(take_at(take, "scene.c"), (Vec3){halfway, halfway, 0}), 1e-9);
    take_seek(take, 2);
    assert_at_most(vec3_distance(take_at(take, "scene.c"), (Vec3){0, 1, 0}), 1e-9);
    assert_within(take_at(take, "scene.b").z, sqrt(0.75), 1e-9);
    take_seek(take, 3);
    assert_memory_equal(&take->pose->joints[1], &posed, sizeof posed);
    assert_string_equal(buffer_text(&take->warnings), "");
    take_close(take);
}

static void an_aim_turns_by_its_weight(void **state) {
    (void)state;
    Take *take = take_open("joint a\naim a { target 0 1 0; limit 80; weight (t / 4) }");
    take_seek(take, 1.5);
    assert_within(take->pose->joints[0].x.y, 0.5, 1e-9);
    take_close(take);
}

static void a_later_look_blends_over_an_earlier(void **state) {
    (void)state;
    Take *take = take_open("creature owl { gaze head { limit 60 }; joint head }\n"
                           "owl { look_at 0 0 -1; look_at 0 0 1 { from 1; to 3; weight 0.75 } }");
    assert_within(take->pose->joints[0].x.z, -sqrt(0.75), 1e-9);
    take_seek(take, 2);
    assert_within(take->pose->joints[0].x.z, 0.5, 1e-9);
    take_seek(take, 3);
    assert_within(take->pose->joints[0].x.z, -sqrt(0.75), 1e-9);
    take_close(take);
}

static void two_links_bend_no_further_than_their_limit(void **state) {
    (void)state;
    Take *take = take_open(ARM "ik c { target 0 0.5 0; limit 90 }");
    assert_within(sharpest_bend_deg(take, 1, 1), 90, 1e-6);
    assert_at_most(vec3_distance(take_at(take, "scene.c"), (Vec3){0, sqrt(2), 0}), 1e-9);
    assert_non_null(strstr(buffer_text(&take->warnings), "'limit'"));
    take_close(take);
}

/* Each target is the end of an arc within the limit, so it can be reached. */
static void a_limited_chain_reaches_what_it_can(void **state) {
    (void)state;
    Sampler sampler = {.stream = 8};
    for (int trial = 0; trial < 60; trial++) {
        const double limit_deg = sample_between(&sampler, 10, 35);
        const double bend = radians(limit_deg) * sample_between(&sampler, 0.1, 0.9);
        const double roll = sample_between(&sampler, 0, 2 * PI);
        const int links = 7 + trial % 2;
        Vec3 target = {1.8 - 0.2 * links, 0, 0};
        for (int i = 1; i <= links; i++) {
            const double out = sin(i * bend);
            target = vec3_add_scaled(target,
                                     (Vec3){cos(i * bend), out * cos(roll), out * sin(roll)}, 0.2);
        }
        Take *take = take_open("frames 1\n" BEADS
                               "ik bead8 { links %d; limit %.17g; target %.17g %.17g %.17g }",
                               links, limit_deg, target.x, target.y, target.z);
        assert_at_most(sharpest_bend_deg(take, 1, 7), limit_deg + 1e-6);
        assert_at_most(vec3_distance(take_at(take, "scene.bead8"), target), 1e-3);
        take_close(take);
    }
}

static void a_flat_chain_that_bulges_the_wrong_way_still_reaches(void **state) {
    (void)state;
    Take *take = take_open(BEADS "ik bead8 { links 7; limit 25; target 1.35 0.75 0 }");
    assert_at_most(sharpest_bend_deg(take, 1, 7), 25 + 1e-6);
    assert_at_most(vec3_distance(take_at(take, "scene.bead8"), (Vec3){1.35, 0.75, 0}), 1e-3);
    take_close(take);
}

static void a_limit_holds_and_stays_smooth_out_of_reach(void **state) {
    (void)state;
    Take *take =
        take_open(BEADS "ik bead8 { links 7; limit 20; target (1.2*cos(t)) (0.9*sin(t)) 0.1 }");
    Vec3 before = take_at(take, "scene.bead8");
    for (int frame = 0; frame < 780; frame++) {
        take_seek(take, frame / 120.0);
        assert_at_most(sharpest_bend_deg(take, 1, 7), 20 + 1e-6);
        assert_at_most(vec3_distance(take_at(take, "scene.bead8"), before), 0.08);
        before = take_at(take, "scene.bead8");
    }
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ik_fades_from_the_pose_to_its_target_and_back),
        cmocka_unit_test(an_aim_turns_by_its_weight),
        cmocka_unit_test(a_later_look_blends_over_an_earlier),
        cmocka_unit_test(two_links_bend_no_further_than_their_limit),
        cmocka_unit_test(a_limited_chain_reaches_what_it_can),
        cmocka_unit_test(a_flat_chain_that_bulges_the_wrong_way_still_reaches),
        cmocka_unit_test(a_limit_holds_and_stays_smooth_out_of_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
