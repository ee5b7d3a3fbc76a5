#include "kin/curve.h"

#include "support/sampling.h"

static const CurveKey KEYS[] = {{1, 0}, {1.1, 5}, {3, 5.5}, {4, 5.5}, {4.5, -2}, {5, 0}};

static void every_blend_meets_its_keys_and_holds_its_ends(void **state) {
    (void)state;
    for (CurveBlend blend = CURVE_LINEAR; blend <= CURVE_SMOOTH; blend++) {
        const Curve curve = {KEYS, 5, blend, false};
        for (int i = 0; i < 5; i++) {
            assert_true(curve_at(&curve, KEYS[i].time) == KEYS[i].value);
        }
        assert_true(curve_at(&curve, -7) == 0 && curve_at(&curve, 70) == -2);
        assert_true(curve_at(&(Curve){KEYS + 1, 1, blend, true}, 3) == 5);
    }
    assert_within(curve_at(&(Curve){KEYS, 6, CURVE_LINEAR, false}, 4.875), -0.5, 1e-12);
}

static void a_smooth_curve_never_overshoots(void **state) {
    (void)state;
    const Curve curve = {KEYS, 6, CURVE_SMOOTH, true};
    for (int i = 0; i < 5; i++) {
        const CurveKey from = KEYS[i];
        const CurveKey to = KEYS[i + 1];
        for (int step = 0; step < 100; step++) {
            assert_within(curve_at(&curve, mix(from.time, to.time, step / 100.0)),
                          mix(from.value, to.value, 0.5), fabs(to.value - from.value) / 2 + 1e-12);
        }
    }
}

static void a_smooth_curve_has_no_corner_even_at_its_seam(void **state) {
    (void)state;
    for (int loops = 0; loops < 2; loops++) {
        const Curve curve = {KEYS, 6, CURVE_SMOOTH, loops == 1};
        for (int i = 0; i < 6; i++) {
            const double before = KEYS[i].value - curve_at(&curve, KEYS[i].time - 1e-7);
            assert_within(curve_at(&curve, KEYS[i].time + 1e-7) - KEYS[i].value, before, 1e-10);
        }
    }
}

static void looped_steps_change_on_the_very_frame(void **state) {
    (void)state;
    const CurveKey keys[] = {{0, 0}, {0.1, 1}, {0.2, 0}};
    for (int frame = -60; frame < 600; frame++) {
        assert_true(curve_at(&(Curve){keys, 3, CURVE_STEP, true}, frame / 30.0) ==
                    ((frame + 60) % 6 >= 3));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_blend_meets_its_keys_and_holds_its_ends),
        cmocka_unit_test(a_smooth_curve_never_overshoots),
        cmocka_unit_test(a_smooth_curve_has_no_corner_even_at_its_seam),
        cmocka_unit_test(looped_steps_change_on_the_very_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
