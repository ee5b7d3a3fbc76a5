#include "base/elementary.h"

#include "support/sampling.h"

enum {
    SAMPLES = 40000
};

static double ulps_off(double got, long double want) {
    const double size = fabs((double)want);
    return (double)fabsl(got - want) / (nextafter(size, INFINITY) - size);
}

static double worst_ulps(double (*ours)(double), long double (*theirs)(long double), double low,
                         double high) {
    Sampler sampler = {.stream = 1};
    double worst = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const double x = sample_between(&sampler, low, high);
        const double off = ulps_off(ours(x), theirs(x));
        assert_true(off >= 0);
        worst = greater(worst, off);
    }
    return worst;
}

static void trigonometry_is_within_two_ulp(void **state) {
    (void)state;
    const double extents[] = {1e-9, 0.8, 7, 1000, 1e6};
    for (int i = 0; i < 5; i++) {
        assert_at_most(worst_ulps(exact_sin, sinl, -extents[i], extents[i]), 2);
        assert_at_most(worst_ulps(exact_cos, cosl, -extents[i], extents[i]), 2);
        assert_at_most(worst_ulps(exact_tan, tanl, -extents[i], extents[i]), 2);
    }
    for (int k = 1; k < SAMPLES; k++) {
        const double x = k * (PI / 2);
        const SinCos both = exact_sincos(x);
        assert_at_most(ulps_off(both.sin, sinl(x)), 2);
        assert_at_most(ulps_off(both.cos, cosl(x)), 2);
    }
}

static void inverse_trigonometry_is_within_two_ulp(void **state) {
    (void)state;
    const double ranges[][2] = {{-1, 1}, {-1e-7, 1e-7}, {0.1, 0.3}, {1 - 1e-9, 1}, {-1, -0.999}};
    for (int i = 0; i < 5; i++) {
        assert_at_most(worst_ulps(exact_asin, asinl, ranges[i][0], ranges[i][1]), 2);
        assert_at_most(worst_ulps(exact_acos, acosl, ranges[i][0], ranges[i][1]), 2);
    }
    Sampler sampler = {.stream = 2};
    for (int i = 0; i < 5 * SAMPLES; i++) {
        const Vec3 p = sample_point(&sampler, 10);
        assert_at_most(ulps_off(exact_atan2(p.y, p.x), atan2l(p.y, p.x)), 2);
    }
}

static void growth_is_within_two_ulp(void **state) {
    (void)state;
    assert_at_most(worst_ulps(exact_exp, expl, -1, 1), 2);
    assert_at_most(worst_ulps(exact_exp, expl, -745, 709), 2);
    assert_at_most(worst_ulps(exact_log, logl, 0.999, 1.001), 2);
    assert_at_most(worst_ulps(exact_log, logl, 0, 3), 2);
    assert_at_most(worst_ulps(exact_log, logl, 0, 1e300), 2);
    assert_at_most(worst_ulps(exact_log, logl, 0, 1e-310), 2);
    Sampler sampler = {.stream = 3};
    for (int i = 0; i < SAMPLES; i++) {
        const double base = sample_between(&sampler, 0.01, i % 2 ? 3 : 1000);
        const double power = sample_between(&sampler, -100, 100);
        assert_at_most(ulps_off(exact_pow(base, power), powl(base, power)), 2);
        assert_at_most(ulps_off(exact_pow(-base, round(power)), powl(-base, round(power))), 2);
    }
}

static void whole_powers_are_exact(void **state) {
    (void)state;
    for (int base = -12; base <= 12; base++) {
        double want = 1;
        for (int power = 0; power <= 14; power++) {
            assert_true(exact_pow(base, power) == want);
            assert_true(exact_pow(base, -power) == 1 / want);
            want *= base;
        }
    }
    assert_true(exact_pow(2, 100) == 0x1p100);
    assert_true(exact_pow(49, 0.5) == 7);
}

static void right_angles_in_degrees_are_exact(void **state) {
    (void)state;
    const double sines[] = {0, 1, 0, -1};
    for (int k = -400; k < 400; k++) {
        const SinCos angle = exact_sincos_deg(90.0 * k + (k > 0 ? 360e9 : 0));
        assert_true(angle.sin == sines[(k + 400) % 4] && angle.cos == sines[(k + 401) % 4]);
        assert_within(exact_sincos_deg(1.7 * k).sin, sin(radians(1.7 * k)), 1e-14);
    }
}

static void assert_like_libm(double got, double want) {
    if (isfinite(want)) {
        assert_at_most(ulps_off(got, want), 2);
    } else {
        assert_true(isnan(want) ? isnan(got) : got == want);
    }
}

static void special_arguments_act_as_in_libm(void **state) {
    (void)state;
    const double values[] = {0,   -0.0, 1,     -1,     0.5,    -0.5,     2,         3,  -3,
                             800, -800, 1e300, -1e300, 5e-324, INFINITY, -INFINITY, NAN};
    const size_t count = sizeof values / sizeof *values;
    for (size_t i = 0; i < count; i++) {
        const double x = values[i];
        assert_like_libm(exact_exp(x), exp(x));
        assert_like_libm(exact_log(x), log(x));
        assert_like_libm(exact_asin(x), asin(x));
        assert_like_libm(exact_acos(x), acos(x));
        const SinCos angle = exact_sincos(x);
        assert_like_libm(angle.sin * angle.sin + angle.cos * angle.cos, isfinite(x) ? 1 : NAN);
        for (size_t j = 0; j < count; j++) {
            assert_like_libm(exact_atan2(x, values[j]), atan2(x, values[j]));
            assert_like_libm(exact_pow(x, values[j]), pow(x, values[j]));
        }
    }
    assert_within(exact_sin(1e9), sin(1e9), 1e-7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_within_two_ulp),
        cmocka_unit_test(inverse_trigonometry_is_within_two_ulp),
        cmocka_unit_test(growth_is_within_two_ulp),
        cmocka_unit_test(whole_powers_are_exact),
        cmocka_unit_test(right_angles_in_degrees_are_exact),
        cmocka_unit_test(special_arguments_act_as_in_libm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
