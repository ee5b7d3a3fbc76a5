#include "compare/comparison.h"

#include "compare/markup.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 10
};

typedef struct {
    uint8_t pixels[SIDE][SIDE][4];
} Square;

static Square gray_square(void) {
    Square square;
    memset(&square, 200, sizeof square);
    return square;
}

static RgbaImage image_of(Square *square) {
    return (RgbaImage){SIDE, SIDE, (uint8_t *)square};
}

static void assert_verdict(Comparison rules, const RgbaImage *expected, const RgbaImage *actual,
                           VerdictKind kind, const char *cause) {
    Diagnostics diags = {0};
    rules.expected_name = "old";
    rules.actual_name = "new";
    Verdict *verdict = comparison_add(&rules, 1, &diags);
    assert_true(comparison_judge(&rules, expected, actual, verdict, &diags));
    assert_int_equal(verdict->kind, kind);
    assert_string_equal(buffer_text(&verdict->cause), cause);
    comparison_free(&rules);
}

static void limits_are_inclusive(void **state) {
    (void)state;
    Square before = gray_square();
    Square after = gray_square();
    after.pixels[2][7][0] += 5;
    after.pixels[6][3][3] -= 4;
    after.pixels[9][9][1] += 2;
    const RgbaImage old = image_of(&before);
    const RgbaImage new = image_of(&after);
    const char *two = "2 pixels differ by up to 5 levels, within 3,2 to 7,6";
    assert_verdict((Comparison){.tolerance_levels = 2}, &old, &new, VERDICT_DIFFERENT, two);
    assert_verdict((Comparison){.tolerance_levels = 5}, &old, &new, VERDICT_SAME, "");
    assert_verdict((Comparison){.max_pixels = 3}, &old, &new, VERDICT_SAME, "");
    assert_verdict((Comparison){.max_pixels = 3, .is_percentage = true}, &old, &new, VERDICT_SAME,
                   "");
    assert_verdict((Comparison){.tolerance_levels = 2, .max_pixels = 1.99, .is_percentage = true},
                   &old, &new, VERDICT_DIFFERENT, two);
}

static void a_clear_pixel_has_no_colour(void **state) {
    (void)state;
    const RgbaImage red = {1, 1, (uint8_t[]){255, 0, 0, 0}};
    const RgbaImage blue = {1, 1, (uint8_t[]){0, 0, 255, 0}};
    assert_verdict((Comparison){0}, &red, &blue, VERDICT_SAME, "");
}

static void no_allowance_covers_another_size_or_a_missing_frame(void **state) {
    (void)state;
    Square square = gray_square();
    const RgbaImage whole = image_of(&square);
    const RgbaImage wide = {2 * SIDE, SIDE / 2, whole.pixels};
    const Comparison lax = {.tolerance_levels = 255, .max_pixels = 1e9};
    assert_verdict(lax, &whole, &wide, VERDICT_DIFFERENT,
                   "sizes differ: 10x10 in old, 20x5 in new");
    assert_verdict(lax, NULL, &whole, VERDICT_ONLY_ACTUAL, "missing from old");
    assert_verdict(lax, &whole, NULL, VERDICT_ONLY_EXPECTED, "extra in old, missing from new");
}

static void the_highlight_marks_only_what_differs(void **state) {
    (void)state;
    const RgbaImage before = {2, 1, (uint8_t[]){0, 0, 0, 255, 0, 0, 0, 255}};
    const RgbaImage after = {2, 1, (uint8_t[]){2, 0, 0, 255, 3, 0, 0, 255}};
    RgbaImage highlighted;
    assert_true(difference_highlight(&before, &after, 2, &highlighted));
    assert_pixel(highlighted, 0, 0, 0xc0c0c0ff, 0);
    assert_pixel(highlighted, 1, 0, 0xe6007eff, 0);
    free(highlighted.pixels);
}

static void text_stays_text_in_markup(void **state) {
    (void)state;
    static const char text[] = "<a b='\"'>&\xEF\xBF\xBF \xC3\xA9\x1b\xff";
    Buffer out = {0};
    markup_text(&out, text, strlen(text));
    assert_contains(buffer_text(&out), "&#60;a b=&#39;&#34;&#39;&#62;&#38;&#xFFFD; \xC3\xA9");
    assert_null(strpbrk(out.data, "\x1b\xff"));
    buffer_clear(&out);
    markup_address(&out, "a:b #1?.png");
    assert_string_equal(buffer_text(&out), "a%3Ab%20%231%3F.png");
    buffer_free(&out);
}

static void base64_pads_each_length(void **state) {
    (void)state;
    static const char *const wanted[] = {"+w==", "++8=", "++//"};
    Buffer bytes = {0};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        Buffer out = {0};
        buffer_append(&bytes, &"\xfb\xef\xff"[i], 1);
        markup_base64(&out, &bytes);
        assert_string_equal(buffer_text(&out), wanted[i]);
        buffer_free(&out);
    }
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_are_inclusive),
        cmocka_unit_test(a_clear_pixel_has_no_colour),
        cmocka_unit_test(no_allowance_covers_another_size_or_a_missing_frame),
        cmocka_unit_test(the_highlight_marks_only_what_differs),
        cmocka_unit_test(text_stays_text_in_markup),
        cmocka_unit_test(base64_pads_each_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
