#include "kin/two_link.h"

#include "support/sampling.h"

static void assert_solves(Vec3 root, Vec3 target, Vec3 pole, double upper, double lower) {
    const TwoLinkPose pose = two_link_solve(root, target, pole, upper, lower);
    const double distance = vec3_distance(root, target);
    const double least_miss = fabs(distance - clamp(distance, fabs(upper - lower), upper + lower));
    assert_within(vec3_distance(root, pose.middle), upper, 1e-9);
    assert_within(vec3_distance(pose.middle, pose.end), lower, 1e-9);
    assert_within(vec3_distance(pose.end, target), least_miss, 1e-9);
    assert_true(pose.reached == (least_miss < 1e-9));
}

static void the_end_comes_nearest_and_the_middle_faces_the_pole(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (int i = 0; i < 5000; i++) {
        const Vec3 root = sample_point(&sampler, 1);
        const Vec3 target = sample_point(&sampler, 1);
        const Vec3 pole = sample_point(&sampler, 3);
        const double upper = sample_between(&sampler, 0, 1.5);
        assert_solves(root, target, pole, upper, 0.7);

        const Vec3 axis = vec3_unit_or(vec3_sub(target, root), root);
        const Vec3 bend = vec3_across(
            vec3_sub(two_link_solve(root, target, pole, upper, 0.7).middle, root), axis);
        const Vec3 side = vec3_unit_or(vec3_across(vec3_sub(pole, root), axis), root);
        assert_within(vec3_dot(bend, side), vec3_length(bend), 1e-9);
    }
}

static void degenerate_limbs_keep_their_lengths(void **state) {
    (void)state;
    const Vec3 points[] = {{0, 0, 0},       {1e-200, 0, 0},  {0, 1, 0},
                           {0.1, 0.2, 0.3}, {0.3, 0.6, 0.9}, {0.3, 0.6, 0.9 + 1e-11}};
    const double lengths[] = {0, 0.4, 0.6};
    for (int i = 0; i < 6 * 6 * 3 * 3; i++) {
        assert_solves(points[0], points[i % 6], points[i / 6 % 6], lengths[i / 36 % 3],
                      lengths[i / 108]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_end_comes_nearest_and_the_middle_faces_the_pole),
        cmocka_unit_test(degenerate_limbs_keep_their_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
