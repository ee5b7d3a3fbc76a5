#include "base/random.h"

#include "support/sampling.h"

enum {
    SAMPLES = 50000,
    BINS = 20
};

static void neighbouring_draws_are_even_and_unrelated(void **state) {
    (void)state;
    const uint64_t stream = random_stream(1, "prey");
    const uint64_t others[] = {random_stream(2, "prey"), random_stream(1, "prey2"),
                               random_substream(stream, 0)};
    int counts[BINS] = {0};
    double covariances[4] = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double value = random_at(stream, i);
        assert_true(value >= 0 && value < 1);
        counts[(int)(value * BINS)]++;
        for (int k = 0; k < 4; k++) {
            const double other = k < 3 ? random_at(others[k], i) : random_at(stream, i + 1);
            covariances[k] += (value - 0.5) * (other - 0.5) / SAMPLES;
        }
    }
    for (int bin = 0; bin < BINS; bin++) {
        assert_within(counts[bin], (double)SAMPLES / BINS, 200);
    }
    for (int k = 0; k < 4; k++) {
        assert_within(covariances[k], 0, 0.0015);
    }
    assert_true(random_at(stream, 0) == random_at(stream, -0.0));
}

static void noise_is_smooth_and_fills_its_range(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    double widest = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec3 at = sample_point(&sampler, 50);
        const double a = i % 2 ? at.x : round(at.x) - 5e-5;
        const double value = random_noise(7, a, at.y);
        widest = greater(widest, fabs(value));
        assert_within(random_noise(7, a + 1e-4, at.y + 1e-4), value, 6e-4);
    }
    assert_within(widest, 0.85, 0.15);
    assert_at_most(fabs(random_noise(7, 1e300, -1e300)), 1);
}

static void values_never_change(void **state) {
    (void)state;
    const uint64_t stream = random_stream(1, "scene");
    assert_within(random_at(stream, 3), 0x1.57fb908d51a44p-3, 0);
    assert_within(random_noise(stream, 1.25, -2.5), -0x1.275ac00ccccccp-4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbouring_draws_are_even_and_unrelated),
        cmocka_unit_test(noise_is_smooth_and_fills_its_range),
        cmocka_unit_test(values_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
