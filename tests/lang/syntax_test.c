#include "lang/syntax.h"

#include "support/mistakes.h"

#include <stdio.h>
#include <stdlib.h>

/* Each statement's word and count of values, with its block in braces. */
static void outline(const Tree *tree, size_t first, size_t end, Buffer *out) {
    for (size_t at = first; at < end; at = tree->statements.items[at].end) {
        const Statement *statement = &tree->statements.items[at];
        buffer_printf(out, "%s%s/%u%s", at > first ? " " : "", statement->word->text,
                      (unsigned)statement->phrase_count, statement->has_block ? "{" : "");
        outline(tree, at + 1, statement->end, out);
        buffer_print(out, statement->has_block ? "}" : "");
    }
}

/* Returns the text's first term, if it has one. */
static Term assert_outline(const char *text, const char *expected) {
    const Source source = {"scene.txt", text, strlen(text)};
    Arena arena = {0};
    Symbols symbols = {.arena = &arena};
    Diagnostics diags = {0};
    Tree tree;
    Buffer out = {0};
    assert_true(syntax_parse(&tree, &source, &symbols, &diags));
    diag_format(&diags, true, false, &out);
    outline(&tree, 0, tree.statements.count, &out);
    assert_string_equal(buffer_text(&out), expected);
    const Term first = tree.terms.count > 0 ? tree.terms.items[0] : (Term){0};
    buffer_free(&out);
    tree_free(&tree);
    symbols_free(&symbols);
    arena_free(&arena);
    return first;
}

static void statements_end_at_line_ends_semicolons_and_braces(void **state) {
    (void)state;
    assert_outline("a 1\n\n b;;c 1 2;", "a/1 b/0 c/2");
    assert_outline("a{b 1}c x {d{}}", "a/0{b/1} c/1{d/0{}}");
    assert_outline("a 1 # why\n\n// so\n{ b }", "a/1{b/0}");
    assert_outline("a 1, # first\n 2,\n\n 3\nb", "a/3 b/0");
    assert_outline("a (1 + # one\n 2) 3\nb", "a/2 b/0");
    assert_outline("a \"; { # }\" 'b'", "a/2");
    assert_outline("if a == b { c } else if d < 1 { } else { }", "if/1{c/0} else/1{} else/0{}");
}

static void spaces_part_values_except_in_parentheses(void **state) {
    (void)state;
    assert_outline("translate 1/3 -2 (a + b)", "translate/3");
    assert_outline("a 1-2 1 -2 f(1, 2)*3 f (1)", "a/6");
    assert_outline("a (2 * sin (t))", "a/1");
    assert_outline("at 1,5", "at/2");
    assert_outline("polygon 0,0,0, 1,0,0, 1,1,0", "polygon/9");
    assert_outline("at x1,2 3", "at/3");
    assert_outline("joint leg$i; joint leg$(i + 1)_tip; chase a$i.b$j", "joint/1 joint/1 chase/1");
}

static void a_hash_starts_a_colour_only_where_one_may_stand(void **state) {
    (void)state;
    assert_outline("color #abc #def", "color/1");
    assert_outline("background #abc #def # sky", "background/2");
    assert_outline("let c #abc #def\nparam d = #123456", "let/2 param/2");
    assert_outline("fps 24 #add more\n#fade in\nspider #adder", "fps/1 spider/0");
    assert_outline("color mix(#000, #fff, 0.5)", "color/1");
    assert_int_equal(assert_outline("color #1aF", "color/1").rgba, 0x11AAFFFF);
    assert_int_equal(assert_outline("color #1aF8", "color/1").rgba, 0x11AAFF88);
    assert_int_equal(assert_outline("color #12aB56", "color/1").rgba, 0x12AB56FF);
    assert_int_equal(assert_outline("color #12aB5600", "color/1").rgba, 0x12AB5600);
}

static void a_number_is_the_nearest_double(void **state) {
    (void)state;
    Sampler sampler = {.stream = 5};
    for (int i = 0; i < 2000; i++) {
        char text[64];
        const double number = sample_between(&sampler, 0, i % 3 == 0 ? 1 : 1e5);
        (void)snprintf(text, sizeof text, i % 7 == 0 ? "a %.*e" : "a %.*f", i % 20, number);
        assert_true(assert_outline(text, "a/1").number == strtod(text + 2, NULL));
    }
}

static void a_slip_in_a_value_is_named(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"spider { at 1@,5 2 }", "decimal comma", "1.5"},
        {"spider { speed 1@,5 }", "decimal comma", "1.5"},
        {"spider { at 1@,5, 2,5 }", "decimal comma", "1.5"},
        {"spider { at 1@,5, 2 }", "decimal comma", "1.5"},
        {"frames 1@,000", "decimal comma", "thousands"},
        {"let a 0@,25", "decimal comma", "0.25"},
        {"sphere (2 * 1@,5)", "decimal comma", "1.5"},
        {"sphere @sin(1,5)", "too many arguments", "point"},
        {"duration 4@s", "no unit", "seconds"},
        {"duration 4 @seconds", "no unit", "seconds"},
        {"capsule 1 0.2 @m", "no unit", "metres"},
        {"spider { heading 90@° }", "no unit", "degrees"},
        {"spider { heading 90 @° }", "unexpected", "degrees"},
        {"seeker { notice @70% }", "no unit", "0.5"},
        {"sphere 2@pi", "no unit", "*"},
        {"sphere @1.2.3", "one decimal point", ""},
        {"sphere @1e999", "too large", ""},
        {"sphere 1 @+ 2", "a space splits", "parentheses"},
        {"sphere 1 @*2", "unexpected '*'", "parentheses"},
        {"sphere 2*@*3", "unexpected '*'", "a^b"},
        {"sphere (t @% 2)", "unexpected '%'", "mod"},
        {"sphere (1 < 2 @< 3)", "chained", ""},
        {"sphere (1 @= 2)", "unexpected '='", "=="},
        {"sphere 2@×3", "unexpected", "U+00D7"},
        {"box (1@, 2, 3)", "expected an operator", "one value"},
        {"box @[1, 2, 3]", "unexpected '['", "no brackets"},
        {"sphere 1 @/* note */", "unexpected '/'", "comment"},
        {"joint a@$", "'$' needs a name", ""},
        {"background #fff @#00f0f", "hex digits, not 5", ""},
        {"background @00ff00", "starts with '#'", ""},
        {"@background #ff", "takes 1 or 2 values", "comment"},
        {"spider @#add", "expected a name", "comment"},
        {"spider @#add more", "only a name", "comment"},
        {"include @../parts.txt", "unexpected '.'", "quotes"},
        {"include @lib/parts.txt", "in quotes", ""},
    };
    assert_mistakes(mistakes);
}

static void what_is_left_open_is_reported_where_it_opens(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"fps 30\njoint a @{\n  sphere 1\n", "never closed", ""},
        {"joint a @{\n  joint b {\n    sphere 1\n}\nspider", "never closed", "block on line 2"},
        {"sphere 1 @{ color #ff }", "never closed", "comment"},
        {"sphere @(1 + 2\nfps 30", "never closed", ""},
        {"text @\"oops\nfps 30", "no closing quote", ""},
        {"spider { }\n@}", "closes no block", ""},
        {"spider;@{ }", "follows no statement", ""},
        {"line 0 0 0, 1 1 1\n@2 2 2", "starts with a word", "comma"},
        {"@# only a comment\n", "empty", "flamingo"},
    };
    assert_mistakes(mistakes);
}

static void a_second_colour_with_a_slip_gets_a_warning(void **state) {
    (void)state;
    static const Mistake warnings[] = {{"background #fff @#ff88zz", "is a comment", "hex digits"}};
    assert_warnings(warnings);
}

static void another_kind_of_file_gets_one_message(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"\n@<sdf>\n<model/>\n</sdf>", "XML", ".urdf"},
        {"@time,knee\n0,1\n0.1,2", "a table", "--motion"},
        {"@-1e-3,2\n-2e-3,2\n0,2", "a table", "--motion"},
    };
    assert_mistakes(mistakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements_end_at_line_ends_semicolons_and_braces),
        cmocka_unit_test(spaces_part_values_except_in_parentheses),
        cmocka_unit_test(a_hash_starts_a_colour_only_where_one_may_stand),
        cmocka_unit_test(a_number_is_the_nearest_double),
        cmocka_unit_test(a_slip_in_a_value_is_named),
        cmocka_unit_test(what_is_left_open_is_reported_where_it_opens),
        cmocka_unit_test(a_second_colour_with_a_slip_gets_a_warning),
        cmocka_unit_test(another_kind_of_file_gets_one_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
