#include "run/selection.h"

#include "support/program.h"

#include <stdio.h>

enum {
    TOTAL = 12
};

/* The frames as their digits in hexadecimal, or the message. */
static void assert_selects(SelectionText text, bool is_valid, const char *wanted) {
    Diagnostics diags = {0};
    Selection selection;
    Buffer got = {0};
    assert_int_equal(selection_parse(text, TOTAL, &selection, &diags), is_valid);
    if (is_valid) {
        for (int64_t n = selection_next(&selection, -1); n >= 0;
             n = selection_next(&selection, n)) {
            buffer_printf(&got, "%x", (unsigned)n);
        }
        assert_string_equal(buffer_text(&got), wanted);
        assert_int_equal(selection.count, got.length);
    } else {
        diag_format(&diags, false, false, &got);
        assert_contains(buffer_text(&got), wanted);
    }
    selection_free(&selection);
    buffer_free(&got);
    diag_free(&diags);
}

static void lists_give_each_frame_once_and_in_order(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"2-4", "234"}, {"9-", "9ab"}, {"0-11:5", "05a"},         {"1-:4", "159"},
        {"7,3", "37"},  {"4-4", "4"},  {"1-3, 2-4 ,011", "1234b"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_selects((SelectionText){.frames = cases[i][0]}, true, cases[i][1]);
    }
    assert_selects((SelectionText){0}, true, "0123456789ab");
    assert_selects((SelectionText){.frame = "11"}, true, "b");
    assert_selects((SelectionText){.frames = "0-:2", .shard = "2/2"}, true, "68a");
}

static void a_doubtful_list_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"5", "--frames 0-4"},    {"0-12", "frames 0 to 11"},
        {"12-", "past the end"},  {"5-2", "backwards"},
        {"0-5:0", "cannot read"}, {"-3", "cannot read"},
        {"1,", "cannot read"},    {"1.5-3", "cannot read"},
        {"1 2", "cannot read"},   {"0-99999999999999999999", "cannot read"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_selects((SelectionText){.frames = cases[i][0]}, false, cases[i][1]);
    }
    assert_selects((SelectionText){.frame = "1-2"}, false, "--frames 10-20");
    assert_selects((SelectionText){.frame = "1", .frames = "1-2"}, false, "not both");
    assert_selects((SelectionText){.shard = "0/3"}, false, "from 1 to N");
    assert_selects((SelectionText){.shard = "4/3"}, false, "from 1 to N");
}

static void shards_are_even_runs_that_join_end_to_end(void **state) {
    (void)state;
    for (int parts = 1; parts < 2 * TOTAL; parts++) {
        int64_t next = 0;
        for (int part = 1; part <= parts; part++) {
            char shard[32];
            snprintf(shard, sizeof shard, "%d/%d", part, parts);
            Diagnostics diags = {0};
            Selection selection;
            assert_true(
                selection_parse((SelectionText){.shard = shard}, TOTAL, &selection, &diags));
            assert_in_range(selection.count, TOTAL / parts, (TOTAL + parts - 1) / parts);
            for (int64_t n = -1; (n = selection_next(&selection, n)) >= 0;) {
                assert_int_equal(n, next++);
            }
            selection_free(&selection);
        }
        assert_int_equal(next, TOTAL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_give_each_frame_once_and_in_order),
        cmocka_unit_test(a_doubtful_list_is_refused_with_its_cause),
        cmocka_unit_test(shards_are_even_runs_that_join_end_to_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
