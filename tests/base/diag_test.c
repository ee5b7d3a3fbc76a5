#include "base/diag.h"

#include "support/sampling.h"

#include <string.h>

static Source source_of(const char *text) {
    return (Source){"walk.txt", text, strlen(text)};
}

/* Frees the messages. */
static void assert_shown(Diagnostics *diags, const char *expected) {
    Buffer out = {0};
    diag_format(diags, true, false, &out);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
    diag_free(diags);
}

static void repeat(Buffer *out, const char *text, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_print(out, text);
    }
}

static void a_message_has_place_cause_line_caret_and_hint(void **state) {
    (void)state;
    const Source source = source_of("fps 30\nspider { leggs 8 }\nprey");
    Diagnostics diags = {0};
    assert_false(diag_error(&diags, (Place){&source, 16}, "no '%s'", "leggs"));
    diag_hint(&diags, "did you mean 'legs'?");
    diag_warning(&diags, NOWHERE, "mind");
    assert_shown(&diags, "walk.txt:2:10: error: no 'leggs'\n"
                         "    spider { leggs 8 }\n"
                         "             ^ did you mean 'legs'?\n"
                         "kinrender: warning: mind\n");
}

static void the_caret_stays_under_its_character(void **state) {
    (void)state;
    const Source source = source_of("\t蜘ż\033x");
    Diagnostics diags = {0};
    diag_error(&diags, (Place){&source, (uint32_t)source.length - 1}, "here");
    assert_shown(&diags, "walk.txt:1:5: error: here\n"
                         "     蜘ż\\x1bx\n"
                         "            ^\n");
}

static void what_a_terminal_obeys_is_escaped(void **state) {
    (void)state;
    Diagnostics diags = {0};
    diag_error(&diags, NOWHERE, "%s", "\033]0;\a \xC2\x9B \xE2\x80\xA8 \xFF é");
    assert_shown(&diags, "kinrender: error: \\x1b]0;\\x07 \\x9b \\u2028 \\xff é\n");
}

static void a_long_line_is_cut_around_the_caret(void **state) {
    (void)state;
    static const size_t sides[][2] = {{0, 900}, {900, 0}, {900, 900}, {150, 30}};
    for (size_t i = 0; i < 4; i++) {
        Buffer text = {0};
        repeat(&text, "a", sides[i][0]);
        buffer_print(&text, "X");
        repeat(&text, "b", sides[i][1]);
        const Source source = source_of(buffer_text(&text));
        Diagnostics diags = {0};
        diag_error(&diags, (Place){&source, (uint32_t)sides[i][0]}, "here");
        const char *line = buffer_text(&diags.items[0].excerpt);
        const char *under = strchr(line, '\n') + 1;
        assert_in_range(strcspn(line, "\n") - strlen("    "), 100, 200);
        assert_int_equal(strcspn(line, "X"), strcspn(under, "^"));
        assert_int_equal(strstr(line, "...") != NULL, text.length > 200);
        diag_free(&diags);
        buffer_free(&text);
    }
}

static void a_long_name_keeps_only_its_ends(void **state) {
    (void)state;
    Buffer name = {0};
    repeat(&name, "ż", 50000);
    Diagnostics diags = {0};
    diag_error(&diags, NOWHERE, "unknown 'a%sz' here", buffer_text(&name));
    const char *cause = buffer_text(&diags.items[0].cause);
    assert_in_range(strlen(cause), 50, 200);
    assert_non_null(strstr(cause, "ż...ż"));
    assert_non_null(strstr(cause, "żz' here"));
    diag_free(&diags);
    buffer_free(&name);
}

static void one_place_gets_one_error_and_places_are_sorted(void **state) {
    (void)state;
    const Source source = source_of("ab");
    Diagnostics diags = {0};
    diag_error(&diags, (Place){&source, 1}, "second");
    diag_error(&diags, (Place){&source, 1}, "follows from it");
    diag_hint(&diags, "not for the one before");
    diag_error(&diags, (Place){&source, 0}, "first");
    diag_sort(&diags);
    assert_shown(&diags, "walk.txt:1:1: error: first\n    ab\n    ^\n"
                         "walk.txt:1:2: error: second\n    ab\n     ^\n");
}

static void two_files_at_one_address_stay_apart(void **state) {
    (void)state;
    Source source = source_of("");
    Diagnostics diags = {0};
    diag_error(&diags, (Place){&source, 0}, "empty");
    source.name = "run.txt";
    diag_error(&diags, (Place){&source, 0}, "empty");
    assert_shown(&diags, "walk.txt:1:1: error: empty\nrun.txt:1:1: error: empty\n");
}

static void warnings_never_crowd_out_an_error(void **state) {
    (void)state;
    Diagnostics diags = {0};
    for (int i = 0; i < 2 * DIAG_MAX_KEPT; i++) {
        diag_warning(&diags, NOWHERE, "warning %d", i);
    }
    diag_error(&diags, NOWHERE, "fatal");
    Buffer quiet = {0};
    diag_format(&diags, false, false, &quiet);
    assert_string_equal(buffer_text(&quiet), "kinrender: error: fatal\n");
    for (int i = 0; i < DIAG_MAX_KEPT; i++) {
        assert_false(diags.has_more_errors);
        diag_error(&diags, NOWHERE, "error %d", i);
    }
    diag_format(&diags, false, false, &quiet);
    assert_non_null(strstr(buffer_text(&quiet), "further errors are not shown"));
    buffer_free(&quiet);
    diag_free(&diags);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_has_place_cause_line_caret_and_hint),
        cmocka_unit_test(the_caret_stays_under_its_character),
        cmocka_unit_test(what_a_terminal_obeys_is_escaped),
        cmocka_unit_test(a_long_line_is_cut_around_the_caret),
        cmocka_unit_test(a_long_name_keeps_only_its_ends),
        cmocka_unit_test(one_place_gets_one_error_and_places_are_sorted),
        cmocka_unit_test(two_files_at_one_address_stay_apart),
        cmocka_unit_test(warnings_never_crowd_out_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
