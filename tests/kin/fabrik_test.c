#include "kin/fabrik.h"

#include "base/elementary.h"
#include "support/sampling.h"

enum {
    MAX_LINKS = 19
};

typedef struct {
    Vec3 points[MAX_LINKS + 1];
    double lengths[MAX_LINKS];
    size_t count;
} TestChain;

/* One metre along +x, in an S of that depth. */
static TestChain wavy_chain(size_t count, double wave_rad) {
    TestChain chain = {.count = count};
    for (size_t i = 0; i < count; i++) {
        const SinCos angle = exact_sincos(wave_rad * exact_sin(0.3 * (double)i));
        chain.lengths[i] = 1 / (double)count;
        chain.points[i + 1] =
            vec3_add_scaled(chain.points[i], (Vec3){angle.cos, angle.sin, 0}, chain.lengths[i]);
    }
    return chain;
}

/* Solves from a root at the origin, and checks all that must hold for any chain and target. */
static TestChain solved(TestChain chain, Vec3 target) {
    const bool reached = fabrik_solve(chain.points, chain.lengths, chain.count, target);
    double reach = 0;
    double longest = 0;
    for (size_t i = 0; i < chain.count; i++) {
        assert_within(vec3_distance(chain.points[i], chain.points[i + 1]), chain.lengths[i], 1e-7);
        reach += chain.lengths[i];
        longest = greater(longest, chain.lengths[i]);
    }
    const double distance = vec3_length(target);
    const double least_miss = fabs(distance - clamp(distance, 2 * longest - reach, reach));
    assert_true(vec3_length(chain.points[0]) == 0);
    assert_within(vec3_distance(chain.points[chain.count], target), least_miss, 1e-6);
    assert_true(reached == (least_miss < 1e-12));
    return chain;
}

static void any_chain_ends_as_near_as_it_can(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (size_t i = 0; i < 5000; i++) {
        TestChain chain = {.count = i % 9};
        for (size_t k = 0; k < chain.count; k++) {
            chain.lengths[k] = greater(0, exact_pow(sample_between(&sampler, -0.2, 1.3), 3));
            const Vec3 direction =
                i % 4 ? sample_direction(&sampler) : (Vec3){0, k % 3 ? 1 : -1, 0};
            chain.points[k + 1] = vec3_add_scaled(chain.points[k], direction, chain.lengths[k]);
        }
        solved(chain, sample_point(&sampler, (double)(i % 5) * 0.5));
    }
}

static void a_straight_chain_reaches_along_its_own_line(void **state) {
    (void)state;
    const double distances[] = {-1.5, -0.5, 0, 1e-9, 0.01, 0.3, 0.9, 0.999, 1 - 1e-9, 1, 2};
    for (size_t count = 1; count <= MAX_LINKS; count++) {
        for (int i = 0; i < 11; i++) {
            solved(wavy_chain(count, 0), (Vec3){distances[i], 0, 0});
        }
    }
}

static void a_chain_on_target_keeps_its_pose(void **state) {
    (void)state;
    const TestChain posed = wavy_chain(MAX_LINKS, 0.9);
    const TestChain chain = solved(posed, posed.points[MAX_LINKS]);
    for (size_t i = 0; i <= MAX_LINKS; i++) {
        assert_at_most(vec3_distance(chain.points[i], posed.points[i]), 1e-9);
    }
}

static void the_bend_is_shared_evenly(void **state) {
    (void)state;
    const TestChain chain = solved(wavy_chain(MAX_LINKS, 0), (Vec3){0.3, 0.4, 0.2});
    for (size_t i = 2; i <= MAX_LINKS; i++) {
        assert_within(vec3_distance(chain.points[i], chain.points[i - 2]),
                      vec3_distance(chain.points[2], chain.points[0]), 1e-8);
    }
}

static void a_moving_target_causes_no_jump(void **state) {
    (void)state;
    for (int wave = 0; wave < 3; wave++) {
        const TestChain posed = wavy_chain(MAX_LINKS, 0.45 * wave);
        TestChain last = posed;
        for (int step = 0; step < 1500; step++) {
            const double time = step * 0.002;
            const Vec3 direction = {1, 2 * exact_sin(3 * time), wave * exact_sin(2 * time)};
            const TestChain chain =
                solved(posed, vec3_scale(direction, (0.02 + time / 3.1) / vec3_length(direction)));
            for (size_t i = 0; step > 0 && i <= MAX_LINKS; i++) {
                assert_at_most(vec3_distance(chain.points[i], last.points[i]), 0.02);
            }
            last = chain;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_chain_ends_as_near_as_it_can),
        cmocka_unit_test(a_straight_chain_reaches_along_its_own_line),
        cmocka_unit_test(a_chain_on_target_keeps_its_pose),
        cmocka_unit_test(the_bend_is_shared_evenly),
        cmocka_unit_test(a_moving_target_causes_no_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
