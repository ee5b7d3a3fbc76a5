#include "base/number.h"

#include "base/buffer.h"
#include "base/random.h"
#include "support/sampling.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_reads(const char *text, size_t length, double expected) {
    double value = 1;
    assert_int_equal(number_read(text, SIZE_MAX, &value), length);
    assert_memory_equal(&value, &expected, sizeof value);
}

static void it_takes_only_what_belongs_to_the_number(void **state) {
    (void)state;
    assert_reads("1.5e0,", 5, 1.5);
    assert_reads("+.25", 4, 0.25);
    assert_reads("-0", 2, -0.0);
    assert_reads("7.e2", 4, 700);
    assert_reads("2e", 1, 2);
    assert_reads("2e-x", 1, 2);
    assert_reads("1.2.3", 3, 1.2);
    assert_reads("0x10", 1, 0);
    assert_reads("1e99999999999999999999999", 25, INFINITY);
    assert_reads("1e-99999999999999999999999", 26, 0);
    assert_reads("-.", 0, 0);
    assert_reads("nan", 0, 0);
    double value = 0;
    assert_true(number_parse("12e3", 2, &value) && value == 12);
    assert_false(number_parse("12e3", 3, &value));
}

static void it_rounds_as_the_c_library_does(void **state) {
    (void)state;
    for (int i = 0; i < 20000; i++) {
        char text[80];
        const double number = ldexp(random_at(1, i) - 0.5, (int)(random_at(2, i) * 200) - 100);
        (void)snprintf(text, sizeof text, i % 2 ? "%.*g" : "%.*f", i % 23, number);
        assert_reads(text, strlen(text), strtod(text, NULL));
    }
}

static void a_far_digit_breaks_a_tie(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_printf(&text, "9007199254740993.%02000d", 0);
    assert_reads(buffer_text(&text), text.length, 9007199254740992.0);
    buffer_print(&text, "10");
    assert_reads(buffer_text(&text), text.length, 9007199254740994.0);
    buffer_free(&text);
}

static void a_locale_with_a_decimal_comma_changes_nothing(void **state) {
    (void)state;
    if (setlocale(LC_NUMERIC, "de_DE.UTF-8") == NULL) {
        skip();
    }
    assert_reads("1.5e0", 5, 1.5);
    assert_reads("0.12345678901234567e-30", 23, 0.12345678901234567e-30);
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_only_what_belongs_to_the_number),
        cmocka_unit_test(it_rounds_as_the_c_library_does),
        cmocka_unit_test(a_far_digit_breaks_a_tie),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
