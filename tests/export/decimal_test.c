/* Numbers as the exports write them. */
#include "export/decimal.h"

#include "support/sampling.h"

#include <stdio.h>

static void assert_decimal(double value, int decimals, const char *expected) {
    Buffer out = {0};
    decimal_append(&out, value, decimals);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

static void decimals_are_what_printf_gives(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (int i = 0; i < 20000; i++) {
        const double size = ldexp(sample_between(&sampler, 1, 2), i % 70);
        /* Every other value is a multiple of 1/64, and so often a tie. */
        const double value = (i % 2 == 0 ? size : round(64 * size) / 64) * (i % 3 == 0 ? -1 : 1);
        char expected[64];
        snprintf(expected, sizeof expected, "%.*f", i % 9, value);
        assert_decimal(value, i % 9, expected);
    }
}

static void zero_has_no_sign(void **state) {
    (void)state;
    assert_decimal(-1e-9, 3, "0.000");
    assert_decimal(-0.5, 0, "0");
    assert_decimal(-0.0006, 3, "-0.001");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(decimals_are_what_printf_gives),
                                       cmocka_unit_test(zero_has_no_sign)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
