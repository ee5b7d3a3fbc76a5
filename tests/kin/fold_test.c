#include "kin/fold.h"

#include "base/elementary.h"
#include "support/sampling.h"

enum {
    LINKS = 4
};

static double turn_at(const Vec3 *points, int joint) {
    const Vec3 above = vec3_sub(points[joint], points[joint - 1]);
    const Vec3 below = vec3_sub(points[joint + 1], points[joint]);
    return exact_atan2(vec3_length(vec3_cross(above, below)), vec3_dot(above, below));
}

static void it_reaches_its_target_with_folds_in_proportion(void **state) {
    (void)state;
    Sampler sampler = {.stream = random_stream(1, "fold")};
    for (int trial = 0; trial < 500; trial++) {
        double bones[LINKS];
        double folds[LINKS];
        for (int i = 0; i < LINKS; i++) {
            bones[i] = sample_between(&sampler, 0.2, 0.6);
            folds[i] = i == 0 ? 0 : sample_between(&sampler, 0.2, 0.8) * (i % 2 == 1 ? -1 : 1);
        }
        const FoldingChain chain = {LINKS, bones, folds};
        const double factor = sample_between(&sampler, 0.1, 1.5);
        Vec3 points[LINKS + 1] = {sample_point(&sampler, 3)};
        const Vec3 way = vec3_unit_or(sample_point(&sampler, 1), (Vec3){0, -1, 0});
        const Vec3 target = vec3_add_scaled(points[0], way, fold_span(&chain, factor));
        fold_solve(&chain, target, sample_point(&sampler, 3), points);
        assert_true(vec3_distance(points[LINKS], target) < 1e-8);
        for (int i = 0; i < LINKS; i++) {
            assert_true(fabs(vec3_distance(points[i], points[i + 1]) - bones[i]) < 1e-9);
            assert_true(i == 0 || fabs(turn_at(points, i) - factor * fabs(folds[i])) < 1e-6);
        }
    }
}

static void out_of_reach_it_keeps_its_bones(void **state) {
    (void)state;
    const FoldingChain chain = {3, (double[]){0.5, 0, 0.25}, (double[]){0, -1, 0.5}};
    Vec3 points[4] = {{0, 0, 0}};
    fold_solve(&chain, (Vec3){0, -5, 0}, (Vec3){0, -1, 0}, points);
    assert_true(vec3_distance(points[3], (Vec3){0, -0.75, 0}) < 1e-12);
    fold_solve(&chain, points[0], points[0], points);
    assert_true(fabs(vec3_length(points[1]) - 0.5) < 1e-12);
    assert_true(fabs(vec3_distance(points[2], points[3]) - 0.25) < 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reaches_its_target_with_folds_in_proportion),
        cmocka_unit_test(out_of_reach_it_keeps_its_bones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
