#include "paint/vector.h"
#include "support/still.h"

#include <string.h>

/* A black slab, with a red one inside it and a blue one in front of its right edge. */
#define SLAB                                                                                       \
    STILL_VIEW "creature slab { box 1 1 0.2 { color black }; box 0.5 0.5 0.1 { color red }; box "  \
               "0.4 0.4 0.1 { translate 0.5 0 0.3; color blue } }\n"

static void an_actor_fades_as_one_body(void **state) {
    (void)state;
    Still still = still_at(1, SLAB "slab { opacity (1 - t / 2) }");
    assert_true(still_shows(&still, 200, 150, 0x808080));
    assert_true(still_shows(&still, 240, 150, 0x8080FF));
    assert_true(still_shows(&still, 260, 150, 0x8080FF));
    still_free(&still);
    const Rect gone = ink_at(3, SLAB "slab { opacity (1 - t / 2) }");
    assert_true(gone.low.x > gone.high.x);
}

static void a_fading_actor_is_hidden_by_what_is_in_front_and_shows_what_is_behind(void **state) {
    (void)state;
    Still still =
        still_at(0, SLAB "slab { opacity 0.5 }; box 3 0.2 0.05 { rotate_y -45; color lime }");
    assert_true(still_shows(&still, 165, 150, 0x008000));
    assert_true(still_shows(&still, 220, 150, 0x00FF00));
    still_free(&still);
}

static void glass_is_ordered_against_a_fading_actor(void **state) {
    (void)state;
    Still still = still_at(
        0, SLAB "slab { opacity 0.5 }; box 0.2 0.2 0.1 { translate -0.3 0 1; color lime; opacity "
                "0.5 }; box 0.2 0.2 0.1 { translate 0 0 -1; color lime; opacity 0.5 }");
    assert_true(still_shows(&still, 170, 150, 0x40BF40));
    assert_true(still_shows(&still, 200, 150, 0x408040));
    still_free(&still);
}

static void of_two_fading_actors_the_nearer_covers_the_other(void **state) {
    (void)state;
    Still still = still_at(
        0, SLAB "slab { at 0 0 2; opacity 0.5; tint red }; slab { opacity 0.5; tint blue }");
    assert_true(still_shows(&still, 200, 150, 0xBF4080));
    still_free(&still);

    /* These two pass through each other, and so nearly opaque each hides half of the other. */
    still = still_at(0, SLAB "slab { heading 30; opacity 0.997; tint red }; slab { heading -30; "
                             "opacity 0.997; tint blue }");
    assert_true(still_shows(&still, 170, 120, 0xFF0000));
    assert_true(still_shows(&still, 230, 120, 0x0000FF));
    still_free(&still);
}

static void the_ground_hides_what_a_fading_actor_sinks_into_it(void **state) {
    (void)state;
    Still still = still_at(0, "size 400 300; shading flat; background lime; ground { color lime }\n"
                              "camera { ortho 4; position 0 3 9; target 0 0 0 }; creature ball { "
                              "sphere 1 }; ball { opacity 0.5; tint black }");
    assert_true(still_shows(&still, 200, 100, 0x008000));
    assert_true(still_shows(&still, 200, 220, 0x00FF00));
    still_free(&still);
}

static void an_outline_runs_round_each_actor_and_not_inside_it(void **state) {
    (void)state;
    Still still = still_at(0, SLAB "outline 4 lime; slab; slab { at -0.6 -0.3 1 }");
    assert_true(still_shows(&still, 200, 97, 0x00FF00));
    assert_true(still_shows(&still, 200, 95, 0xFFFFFF));
    assert_true(still_shows(&still, 200, 101, 0x000000));
    assert_true(still_shows(&still, 228, 140, 0x000000));
    assert_true(still_shows(&still, 192, 140, 0x00FF00));
    still_free(&still);
}

static void colours_change_with_time(void **state) {
    (void)state;
    static const struct {
        const char *color;
        uint32_t at_one_second;
    } CASES[] = {{"rgb(128 * t, 0, 400 * t)", 0x8000FF},
                 {"mix(red, blue, t / 2)", 0x800080},
                 {"mix(red, blue, 9 * t)", 0x0000FF},
                 {"if(t > 0.5, lime, red)", 0x00FF00},
                 {"hsl(-150 * t, 100%, 50%)", 0x0080FF},
                 {"hsl(30, 1, t / 4)", 0x804000},
                 {"hsl(30, 100, 25 * t)", 0x804000},
                 {"mix(hsl(120 * t, 1, 0.5), black, 0.5)", 0x008000}};
    static const char *const USES[] = {
        "sphere 1 { color c }", "joint j { color c; sphere 1 }",
        "creature b { sphere 1 }; b { color c }",
        "creature b { sphere 1 { color tan } }; b { tint c }",
        "creature b { param k red; sphere 1 { color k } }; b { k c }"};
    for (size_t i = 0; i < COUNT_OF(CASES) * COUNT_OF(USES); i++) {
        Buffer text = {0};
        buffer_printf(&text, STILL_VIEW "let c %s\n%s", CASES[i % COUNT_OF(CASES)].color,
                      USES[i / COUNT_OF(CASES)]);
        Still still = still_at(1, buffer_text(&text));
        assert_true(still_shows(&still, 200, 150, CASES[i % COUNT_OF(CASES)].at_one_second));
        still_free(&still);
        buffer_free(&text);
    }
}

static void the_background_and_the_ground_change_too(void **state) {
    (void)state;
    Still still =
        still_at(1, "size 400 300; shading flat; camera { position 0 1 9; target 0 1 0 }\n"
                    "background mix(black, red, t); ground { color mix(black, blue, t) }");
    assert_true(still_shows(&still, 200, 5, 0xFF0000));
    assert_true(still_shows(&still, 200, 295, 0x0000FF));
    still_free(&still);
}

/* cairo 1.16's SVG backend never frees its snapshot of a group. */
/* NOLINTBEGIN(bugprone-reserved-identifier): it is how LeakSanitizer is told. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libcairo.so";
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void a_fading_actor_gives_the_same_svg_each_time_with_no_bitmap(void **state) {
    (void)state;
    Still still = still_at(0, SLAB "slab { opacity 0.5 }");
    Buffer files[2] = {{0}};
    vector_encode(&still.list, VECTOR_SVG, &files[0]);
    vector_encode(&still.list, VECTOR_SVG, &files[1]);
    assert_string_equal(buffer_text(&files[0]), buffer_text(&files[1]));
    assert_non_null(strstr(buffer_text(&files[0]), "<mask"));
    assert_null(strstr(buffer_text(&files[0]), "<image"));
    buffer_free(&files[0]);
    buffer_free(&files[1]);
    still_free(&still);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_actor_fades_as_one_body),
        cmocka_unit_test(a_fading_actor_is_hidden_by_what_is_in_front_and_shows_what_is_behind),
        cmocka_unit_test(glass_is_ordered_against_a_fading_actor),
        cmocka_unit_test(of_two_fading_actors_the_nearer_covers_the_other),
        cmocka_unit_test(the_ground_hides_what_a_fading_actor_sinks_into_it),
        cmocka_unit_test(an_outline_runs_round_each_actor_and_not_inside_it),
        cmocka_unit_test(colours_change_with_time),
        cmocka_unit_test(the_background_and_the_ground_change_too),
        cmocka_unit_test(a_fading_actor_gives_the_same_svg_each_time_with_no_bitmap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
