#include "paint/text.h"

#include "paint/font.h"
#include "support/program.h"
#include "support/sampling.h"

static const TextStyle PLAIN = {.size_px = 100, .color = {0, 0, 0, 1}};

typedef struct {
    double width_px, top, bottom;
    size_t point_count;
    Diagnostics diags;
} TextSetting;

static TextSetting set_text(const char *text, TextStyle style) {
    DrawList list = {.width = 1000, .height = 1000};
    TextSetting setting = {.top = INFINITY, .bottom = -INFINITY};
    setting.width_px = text_append(&list, text, (Vec2){0, 200}, style, &setting.diags);
    setting.point_count = list.points.count;
    const double pen_px = list.items.count > 0 ? list.items.items[0].style.width_px / 2 : 0;
    for (size_t i = 0; i < list.points.count; i++) {
        setting.top = lesser(setting.top, list.points.items[i].y - pen_px);
        setting.bottom = greater(setting.bottom, list.points.items[i].y + pen_px);
    }
    drawlist_free(&list);
    return setting;
}

static void capitals_stand_on_the_baseline_under_the_corner(void **state) {
    (void)state;
    const TextSetting one = set_text("HH", PLAIN);
    const TextSetting two = set_text("H\nHH", PLAIN);
    assert_int_equal(one.diags.count, 0);
    assert_within(one.top, 205, 5);
    assert_within(one.bottom, 280, 1);
    assert_within(two.bottom, one.bottom + 125, 1e-9);
    assert_within(two.width_px, one.width_px, 1e-9);
    assert_within(one.width_px, 2 * set_text("H", PLAIN).width_px, 1e-9);
}

static void the_built_in_font_draws_all_of_ascii(void **state) {
    (void)state;
    for (char text[] = "!"; text[0] <= '~'; text[0]++) {
        const TextSetting setting = set_text(text, PLAIN);
        assert_true(setting.point_count > 0 && setting.width_px > 0);
        assert_true(setting.top >= 200 && setting.bottom <= 300 + 1);
        assert_int_equal(setting.diags.count, 0);
    }
}

static void huge_text_stays_within_what_cairo_can_draw(void **state) {
    (void)state;
    assert_at_most(set_text("H", (TextStyle){.size_px = 1e9}).bottom, 1000 + 2 * DRAW_REACH_PX);
}

static void a_character_that_no_font_has_is_a_question_mark(void **state) {
    (void)state;
    TextSetting setting = set_text("\xF4\x8F\xBF\xBE", PLAIN);
    assert_within(setting.width_px, set_text("?", PLAIN).width_px, 0);
    assert_contains(buffer_text(&setting.diags.items[0].cause), "U+10FFFE");
    assert_int_equal(setting.diags.error_count, 0);
    diag_free(&setting.diags);
}

static void other_letters_are_borrowed_with_a_warning(void **state) {
    (void)state;
    FontLibrary *library = font_library_create();
    const bool has_font = font_open_system(library, 0xC9) != NULL;
    font_library_destroy(library);
    if (!has_font) {
        skip();
    }
    TextSetting setting = set_text("H\xC3\x89", PLAIN);
    assert_contains(buffer_text(&setting.diags.items[0].cause), "system's fonts for U+00C9");
    assert_within(setting.bottom, 280, 1);
    assert_at_most(setting.top, 200);
    diag_free(&setting.diags);
}

static void a_file_that_is_no_font_is_an_error(void **state) {
    (void)state;
    TextSetting setting = set_text("H", (TextStyle){.size_px = 10, .font_path = "Makefile"});
    assert_true(setting.width_px < 0);
    assert_contains(buffer_text(&setting.diags.items[0].cause), "'Makefile' as a font");
    diag_free(&setting.diags);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(capitals_stand_on_the_baseline_under_the_corner),
        cmocka_unit_test(the_built_in_font_draws_all_of_ascii),
        cmocka_unit_test(huge_text_stays_within_what_cairo_can_draw),
        cmocka_unit_test(a_character_that_no_font_has_is_a_question_mark),
        cmocka_unit_test(other_letters_are_borrowed_with_a_warning),
        cmocka_unit_test(a_file_that_is_no_font_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
