#include "base/color.h"

#include "support/sampling.h"

static void assert_color(Color color, uint32_t rgba) {
    const Color expected = color_from_rgba(rgba);
    const double slack = 0.51 / 255;
    assert_within((double)color.red, (double)expected.red, slack);
    assert_within((double)color.green, (double)expected.green, slack);
    assert_within((double)color.blue, (double)expected.blue, slack);
    assert_within((double)color.alpha, (double)expected.alpha, slack);
}

static void every_css_name_is_found(void **state) {
    (void)state;
    Color color;
    size_t count = 0;
    for (; color_name(count) != NULL; count++) {
        assert_true(color_from_name(color_name(count), &color));
    }
    assert_int_equal(count, 148 + 1);
    assert_true(color_from_name("rebeccapurple", &color));
    assert_color(color, 0x663399FF);
    assert_true(color_from_name("transparent", &color));
    assert_color(color, 0);
    assert_false(color_from_name("blurple", &color));
}

static void hsl_goes_round_the_wheel(void **state) {
    (void)state;
    static const uint32_t wheel[] = {0xFF0000FF, 0xFFFF00FF, 0x00FF00FF,
                                     0x00FFFFFF, 0x0000FFFF, 0xFF00FFFF};
    for (int i = -12; i < 12; i++) {
        assert_color(color_from_hsl(60 * i, 1, 0.5), wheel[(i + 12) % 6]);
    }
    assert_color(color_from_hsl(270, 0.5, 0.4), 0x663399FF);
    assert_color(color_from_hsl(77, 0, 0.2), 0x333333FF);
    assert_color(color_from_hsl(77, 1, 1), 0xFFFFFFFF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_css_name_is_found),
        cmocka_unit_test(hsl_goes_round_the_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
