#include "paint/text_layout.h"
#include "support/program.h"
#include "support/still.h"

static void a_caption_wraps_only_if_it_would_cross_the_edge(void **state) {
    (void)state;
    const Rect fits = ink_at(0, STILL_VIEW "text \"HH HH\" { at 340 10; size 18 }");
    const Rect wraps = ink_at(0, STILL_VIEW "text \"HH HH\" { at 350 10; size 18 }");
    const Rect broken = ink_at(0, STILL_VIEW "text \"HH\\nHH\" { at 350 10; size 18 }");
    assert_at_most(fits.high.y, 26);
    assert_memory_equal(&wraps, &broken, sizeof wraps);
    assert_at_most(ink_at(0, STILL_VIEW "text \"HHHHHHHHHHHH\" { at 350 10; size 18 }").high.x,
                   390);
}

static void captions_stack_below_wrapped_lines_but_not_below_those_that_are_over(void **state) {
    (void)state;
    const Rect wrapped = ink_at(0, STILL_VIEW "text \"HHHH HHHH\" { size 80 }; text \"H\"");
    const Rect broken = ink_at(0, STILL_VIEW "text \"HHHH\\nHHHH\" { size 80 }; text \"H\"");
    assert_memory_equal(&wrapped, &broken, sizeof wrapped);
    const Rect second = ink_at(1, STILL_VIEW "text \"first\" { to 1 }; text \"H\" { from 1 }");
    const Rect alone = ink_at(1, STILL_VIEW "text \"H\"");
    assert_memory_equal(&second, &alone, sizeof second);
}

static void lines_are_aligned_to_their_place(void **state) {
    (void)state;
    const Rect centred = ink_at(0, STILL_VIEW "text \"HHHH\\nH\" { align center }");
    assert_within(centred.low.x + centred.high.x, 400, 2);
    assert_within(ink_at(0, STILL_VIEW "text \"HHHH\" { at 300 9; align right }").high.x, 298, 2);
}

static void a_caption_fades_by_its_timing_weight_and_opacity(void **state) {
    (void)state;
    Still still = still_at(1.5, STILL_VIEW "text \"|\" { at 187 50; size 100; color black; from 1; "
                                           "fade 1; weight 0.8; opacity 0.625 }");
    assert_true(still_shows(&still, 200, 100, 0xBFBFBF));
    still_free(&still);
}

static void a_label_rides_above_its_target_while_that_is_in_view(void **state) {
    (void)state;
#define BALL                                                                                       \
    STILL_VIEW "joint j { translate t 0 0; sphere 0.5 { color lime } }; text \"HHHH\" { follow "   \
               "scene.j; color black }"
    const Rect above = ink_at(1, BALL);
    assert_within(above.low.x + above.high.x, 600, 2);
    assert_within(above.high.y, 92, 4);
    const Rect at_edge = ink_at(1.95, BALL);
    assert_within(at_edge.high.x - at_edge.low.x, above.high.x - above.low.x, 1);
    assert_true(isinf(ink_at(3, BALL).low.x));
}

static void text_past_the_bottom_is_left_out_with_a_warning(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_print(&text, STILL_VIEW "text \"");
    for (int i = 0; i < 20000; i++) {
        buffer_print(&text, "word ");
    }
    buffer_print(&text, "\"");
    Still still = still_at(0, buffer_text(&text));
    assert_contains(buffer_text(&still.diags.items[0].cause), "past the bottom");
    assert_at_most((double)still.list.contours.count, 3000);
    still_free(&still);
    buffer_free(&text);
}

static void an_emoji_that_no_font_has_is_explained(void **state) {
    (void)state;
    Still still = still_at(0, STILL_VIEW "text \"\xF0\x9F\xAB\xBF\xF0\x9F\xAB\x8F\"");
    assert_contains(buffer_text(&still.diags.items[still.diags.count - 1].cause), "emoji U+1FA");
    still_free(&still);
}

/* Skips the test on a system with no font for the first character. */
static TextLayout shaped(FontLibrary *library, const uint32_t *characters, size_t count) {
    if (font_open_system(library, characters[0]) == NULL) {
        font_library_destroy(library);
        skip();
    }
    FontSet fonts = {.library = library};
    Diagnostics diags = {0};
    TextLayout layout = {0};
    assert_true(font_set_gather(&fonts, NULL, characters, count, (Place){0}, &diags));
    assert_true(text_layout_set(&layout, &fonts, characters, count, (TextLimits){99, 99, 99}));
    return layout;
}

static void hebrew_runs_from_right_to_left_and_its_numbers_do_not(void **state) {
    (void)state;
    static const uint32_t TEXT[] = {0x5D0, 0x5D1, ' ', '1', '2'};
    static const uint32_t ORDER[] = {3, 4, 2, 1, 0};
    FontLibrary *library = font_library_create();
    TextLayout layout = shaped(library, TEXT, COUNT_OF(TEXT));
    assert_int_equal(layout.glyphs.count, COUNT_OF(ORDER));
    for (size_t i = 0; i < layout.glyphs.count; i++) {
        assert_int_equal(layout.glyphs.items[i].source, ORDER[i]);
    }
    text_layout_free(&layout);
    font_library_destroy(library);
}

static void an_arabic_letter_takes_its_joined_forms(void **state) {
    (void)state;
    static const uint32_t TEXT[] = {0x647, 0x647, 0x647};
    FontLibrary *library = font_library_create();
    TextLayout layout = shaped(library, TEXT, COUNT_OF(TEXT));
    const SetGlyph *glyphs = layout.glyphs.items;
    assert_true(layout.glyphs.count == 3 && glyphs[0].number != glyphs[1].number &&
                glyphs[1].number != glyphs[2].number);
    text_layout_free(&layout);
    font_library_destroy(library);
}

static void a_devanagari_vowel_goes_before_its_consonant(void **state) {
    (void)state;
    static const uint32_t TEXT[] = {0x915, 0x93F};
    FontLibrary *library = font_library_create();
    TextLayout layout = shaped(library, TEXT, COUNT_OF(TEXT));
    const SetGlyph *glyphs = layout.glyphs.items;
    assert_true(layout.glyphs.count == 2 &&
                glyphs[1].number == font_glyph_number(glyphs[1].font, TEXT[0]));
    text_layout_free(&layout);
    font_library_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_caption_wraps_only_if_it_would_cross_the_edge),
        cmocka_unit_test(captions_stack_below_wrapped_lines_but_not_below_those_that_are_over),
        cmocka_unit_test(lines_are_aligned_to_their_place),
        cmocka_unit_test(a_caption_fades_by_its_timing_weight_and_opacity),
        cmocka_unit_test(a_label_rides_above_its_target_while_that_is_in_view),
        cmocka_unit_test(text_past_the_bottom_is_left_out_with_a_warning),
        cmocka_unit_test(an_emoji_that_no_font_has_is_explained),
        cmocka_unit_test(hebrew_runs_from_right_to_left_and_its_numbers_do_not),
        cmocka_unit_test(an_arabic_letter_takes_its_joined_forms),
        cmocka_unit_test(a_devanagari_vowel_goes_before_its_consonant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
