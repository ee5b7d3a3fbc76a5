#include "base/lanes.h"

#include "base/array.h"
#include "support/sampling.h"

static void assert_same_bits(double got, double want) {
    assert_true(isnan(want) ? isnan(got) : got == want && signbit(got) == signbit(want));
}

static void each_lane_has_the_bits_of_the_scalar_also_for_zeros_and_nan(void **state) {
    (void)state;
    const double values[] = {0.0, -0.0, 1.5, -2, 1e-320, INFINITY, -INFINITY, NAN};
    for (size_t i = 0; i < COUNT_OF(values) * COUNT_OF(values); i++) {
        const Lanes a = {values[i % COUNT_OF(values)], values[i / COUNT_OF(values)]};
        const Lanes b = {a[1], a[0]};
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            assert_same_bits(lanes_lesser(a, b)[lane], lesser(a[lane], b[lane]));
            assert_same_bits(lanes_greater(a, b)[lane], greater(a[lane], b[lane]));
            assert_same_bits(lanes_clamp(a, 0, 1)[lane], clamp(a[lane], 0, 1));
            assert_same_bits(lanes_abs(a)[lane], fabs(a[lane]));
            assert_same_bits(lanes_sqrt(a)[lane], sqrt(a[lane]));
            assert_same_bits(lanes_choose(a < b, a, b)[lane],
                             a[lane] < b[lane] ? a[lane] : b[lane]);
            assert_int_equal(lanes_bits(a < b) >> lane & 1U, a[lane] < b[lane]);
        }
    }
}

static void a_frame_moves_each_lane_as_it_moves_one_point(void **state) {
    (void)state;
    Sampler sampler = {.stream = 3};
    for (int trial = 0; trial < 200; trial++) {
        Affine frame = sample_rotation(&sampler);
        frame.origin = sample_point(&sampler, 9);
        const Vec3 a = sample_point(&sampler, 9);
        const Vec3 b = sample_point(&sampler, 9);
        const Vec3Lanes both = {{a.x, b.x}, {a.y, b.y}, {a.z, b.z}};
        const Vec3Lanes moved = lanes_affine_point(&frame, both);
        const Vec3Lanes turned = lanes_affine_transposed_vector(&frame, both);
        for (size_t lane = 0; lane < LANE_COUNT; lane++) {
            const Vec3 one = lane == 0 ? a : b;
            assert_at_most(vec3_distance(lanes3_at(&moved, lane), affine_point(&frame, one)), 0);
            assert_at_most(
                vec3_distance(lanes3_at(&turned, lane), affine_transposed_vector(&frame, one)), 0);
            assert_same_bits(lanes3_length(both)[lane], vec3_length(one));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lane_has_the_bits_of_the_scalar_also_for_zeros_and_nan),
        cmocka_unit_test(a_frame_moves_each_lane_as_it_moves_one_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
