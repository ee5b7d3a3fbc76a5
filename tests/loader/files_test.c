/* The files that a scene names. */
#include "support/program.h"
#include "support/scene_text.h"

#include <sys/stat.h>
#include <unistd.h>

static void an_include_splices_in_a_file_relative_to_its_holder(void **state) {
    (void)state;
    assert_int_equal(mkdir("lib", 0777), 0);
    scratch_write("lib/kinds.txt", "include \"sizes.txt\"\r\ncreature ball { sphere r*grow(0) }");
    scratch_write("lib/sizes.txt", "\xEF\xBB\xBFlet r 2; curve grow { key 0 3 }");
    scratch_write("lib/bead.txt", "sphere i");
    Scene *scene = scene_from_text("sphere grow(0); ball; include \"lib/kinds.txt\"; sphere r\n"
                                   "joint a { repeat i 2 { include \"lib/bead.txt\" } }");
    static const double radii[] = {3, 2, 0, 1, 6};
    assert_int_equal(scene->shapes.count, COUNT_OF(radii));
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        assert_true(scene->shapes.items[i].solid.size.x == radii[i]);
    }
    scene_destroy(scene);
}

static void a_name_in_a_param_is_relative_to_where_it_is_written(void **state) {
    (void)state;
    assert_int_equal(mkdir("lib", 0777), 0);
    scratch_write("lib/kind.txt", "creature k { param hat \"hat.txt\"; include hat }");
    scratch_write("lib/hat.txt", "sphere 1");
    scratch_write("hat.txt", "sphere 2");
    Scene *scene = scene_from_text("include \"lib/kind.txt\"; k; k { hat \"hat.txt\" }");
    assert_true(scene->shapes.items[0].solid.size.x == 1 &&
                scene->shapes.items[1].solid.size.x == 2);
    scene_destroy(scene);
}

static void an_error_names_the_file_that_holds_it(void **state) {
    (void)state;
    scratch_write("part.txt", "\nfps 0\nprey a");
    assert_refused("include \"part.txt\"", "part.txt:2:5: error");
    assert_refused("include \"part.txt\"\nprey a", "the first is on line 3 of part.txt");
    assert_refused("\ninclude \"gone.txt\"", "scene.txt:2:9: error: cannot read gone.txt");
    assert_refused("include \".\"", "cannot read .");
    assert_refused("include \"lib\\new.txt\"", "write '/' between folders");
}

static void a_cycle_is_found_by_any_name(void **state) {
    (void)state;
    scratch_write("a.txt", "include \"b.txt\"");
    scratch_write("b.txt", "include \"./link.txt\"");
    assert_int_equal(symlink("a.txt", "link.txt"), 0);
    assert_refused("include \"a.txt\"",
                   "b.txt:1:9: error: an include cycle: a.txt includes itself");
}

static void every_file_looked_for_is_listed_even_after_an_error(void **state) {
    (void)state;
    static const char expected[] = "scene.txt\0a.txt\0gone.txt\0gone.bvh";
    scratch_write("scene.txt", "include \"a.txt\"; include \"a.txt\"; mocap { file \"gone.bvh\" }");
    scratch_write("a.txt", "include \"gone.txt\"");
    Buffer used = {0};
    Diagnostics diags = {0};
    assert_null(scene_load("scene.txt", NULL, &used, &diags));
    assert_int_equal(used.length, sizeof expected);
    assert_memory_equal(used.data, expected, sizeof expected);
    diag_free(&diags);
    buffer_free(&used);
}

static void a_heightmap_has_its_top_row_at_the_least_z(void **state) {
    (void)state;
    scratch_write("map.txt", "size 2 64; ground none; background white black");
    KINRENDER(0, "map.txt", "-o", "map.png");
    Scene *scene = scene_from_text("ground { heightmap \"map.png\" 5; size 2 6; cell 1 }");
    assert_true(scene->ground.columns == 2 && scene->ground.rows == 6);
    for (size_t row = 0; row <= 6; row++) {
        assert_float_equal((float)scene->ground.heights[3 * row], 5 - 5 * (float)row / 6, 0.1F);
    }
    scene_destroy(scene);
}

static void includes_cannot_multiply_or_nest_without_end(void **state) {
    (void)state;
    Buffer name = {0};
    Buffer text = {0};
    for (int i = 0; i <= 300; i++) {
        buffer_clear(&name);
        buffer_clear(&text);
        buffer_printf(&name, "%d.txt", i);
        for (int copy = 0; i < 300 && copy < (i >= 260 ? 2 : 1); copy++) {
            buffer_printf(&text, "include \"%d.txt\"\n", i + 1);
        }
        scratch_write(buffer_text(&name), buffer_text(&text));
    }
    assert_refused("include \"0.txt\"", "nested too deeply");
    assert_refused_with("include \"260.txt\"", &(Overrides){.most_work = 100000}, "past the limit");
    buffer_free(&name);
    buffer_free(&text);
}

static void a_file_past_64_megabytes_is_refused(void **state) {
    (void)state;
    scratch_write("huge.txt", "spider");
    assert_int_equal(truncate("huge.txt", 64 * 1024 * 1024 + 1), 0);
    assert_contains(KINRENDER(2, "info", "huge.txt").err, "limit of 64 MB");
    assert_refused("include \"huge.txt\"", "limit of 64 MB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_include_splices_in_a_file_relative_to_its_holder),
        SCRATCH_TEST(a_name_in_a_param_is_relative_to_where_it_is_written),
        SCRATCH_TEST(an_error_names_the_file_that_holds_it),
        SCRATCH_TEST(a_cycle_is_found_by_any_name),
        SCRATCH_TEST(every_file_looked_for_is_listed_even_after_an_error),
        SCRATCH_TEST(a_heightmap_has_its_top_row_at_the_least_z),
        SCRATCH_TEST(includes_cannot_multiply_or_nest_without_end),
        SCRATCH_TEST(a_file_past_64_megabytes_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
