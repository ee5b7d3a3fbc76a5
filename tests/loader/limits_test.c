/* Each limit refuses what is past it, and what is large but within them loads for little work. */
#include "support/mistakes.h"

/* BEFORE, then OPENING that many times, MIDDLE, and CLOSING as often. The caller frees it. */
static Buffer nested(const char *before, const char *opening, const char *middle,
                     const char *closing, size_t count) {
    Buffer text = {0};
    buffer_print(&text, before);
    for (size_t i = 0; i < 2 * count + 1; i++) {
        buffer_print(&text, i < count ? opening : i == count ? middle : closing);
    }
    return text;
}

static void assert_loads(Buffer text) {
    scene_destroy(scene_from_text(buffer_text(&text)));
    buffer_free(&text);
}

static void assert_past(Buffer text, const char *cause) {
    assert_refused_with(buffer_text(&text), &(Overrides){.most_work = 1000000}, cause);
    buffer_free(&text);
}

static void a_number_past_its_limit_is_refused(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"size 16384 @16385", "to 16384", ""},
        {"frames @10000001", "to 10000000", ""},
        {"duration @1e9", "10 million", ""},
        {"duration @1e308", "10 million", ""},
        {"timestep @1e-12", "100 million steps", ""},
        {"fps @1e-9; frames 2", "100 million steps", ""},
        {"spider { stay @-1e308 }", "from -1000000", ""},
        {"humanoid { walk { stride_time @1e308 1 } }", "at most 1000000", ""},
        {"repeat i @2000001 { }", "2 million", ""},
        {"repeat i 9 { repeat j @1999999 { } }", "2 million", ""},
        {"chain c i @1e300 { }", "2 million", ""},
        {"@ground { size 1024.25 1024; height x }", "4096 by 4096", "'cell'"},
        {"@ground { size 1e300 1; height x }", "4096 by 4096", "'cell'"},
    };
    assert_mistakes(mistakes);
}

static void nesting_stops_at_256_levels(void **state) {
    (void)state;
    assert_loads(nested("", "if 1 {", "sphere 1", "}", 256));
    assert_past(nested("", "if 1 {", "sphere 1", "}", 257), "256 levels");
    assert_loads(nested("sphere ", "abs(", "1", ")", 256));
    assert_past(nested("sphere ", "abs(", "1", ")", 257), "256 levels");
    assert_past(nested("sphere ", "-", "1", "", 100000), "256 levels");
    assert_past(nested("sphere ", "1^", "1", "", 100000), "256 levels");
    assert_past(nested("joint ", "a$(", "1", ")", 100000), "256 levels");
}

static void length_is_not_depth(void **state) {
    (void)state;
    assert_loads(nested("joint a { rotate_x ", "t+", "1 }", "", 100000));
    Scene *scene = scene_from_text("chain c i 10000 { translate 0.001 0 0; capsule 0.001 0.01 }");
    assert_int_equal(scene->joints.items[0].descendant_count, 9999);
    scene_destroy(scene);
}

static void work_that_makes_no_parts_is_limited_too(void **state) {
    (void)state;
    assert_past(nested("repeat i 100000 {", "if 0 { };", "}", "", 100), "past the limit");
    assert_past(nested("repeat i 1000 { let a ", "t+", "1 }", "", 10000), "past the limit");
    assert_past(nested("chain ", "a", " i 1000 { }", "", 100000), "past the limit");
    assert_past(nested("repeat i 1000 { text \"", "a", "\" }", "", 100000), "past the limit");
    assert_past(nested("ground { height ", "x+", "1 }", "", 1000), "too long a formula");
}

static void the_work_grows_in_line_with_the_actors(void **state) {
    (void)state;
    const size_t work_per_actor = 6000;
    Scene *scene =
        scene_from_text_with("repeat i 2000 { humanoid h$i { at i 0; look_at h0.head } }",
                             &(Overrides){.most_work = 2000 * work_per_actor});
    assert_int_equal(scene->actors.count, 2000);
    scene_destroy(scene);
}

static void a_flood_of_errors_is_cut_short(void **state) {
    (void)state;
    assert_past(nested("", "sphere -1\n", "", "", 100000), "further errors are not shown");
    assert_past(nested("", "sphere 1m\n", "", "", 100000), "further errors are not shown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_past_its_limit_is_refused),
        cmocka_unit_test(nesting_stops_at_256_levels),
        cmocka_unit_test(length_is_not_depth),
        cmocka_unit_test(work_that_makes_no_parts_is_limited_too),
        cmocka_unit_test(the_work_grows_in_line_with_the_actors),
        cmocka_unit_test(a_flood_of_errors_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
