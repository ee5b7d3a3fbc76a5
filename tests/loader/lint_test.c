/* Scenes that are valid but likely misread, and their near neighbours that are not. */
#include "support/mistakes.h"
#include "support/program.h"

#include <png.h>
#include <string.h>

static void assert_no_warning(const char *text) {
    Diagnostics diags = {0};
    Scene *scene = scene_load_bytes("scene.txt", text, strlen(text), NULL, &diags);
    assert_non_null(scene);
    assert_int_equal(diags.count, 0);
    scene_destroy(scene);
}

static void an_indent_makes_no_block(void **state) {
    (void)state;
    static const Mistake cases[] = {
        {"humanoid\n  @color red", "does not belong to the 'humanoid'", "{ color ... }"},
        {"sphere 1\n\t@color red", "'sphere'", "braces"},
        {"joint j {\n  box 1 1 1\n    @color red\n}", "'box'", "braces"},
        {"text \"Hi\"\n  @color red", "'text'", "braces"},
        {"joint j\n  @sphere 1", "'joint'", "braces"},
    };
    assert_warnings(cases);
    assert_no_warning("humanoid\ncolor red");
    assert_no_warning("fps 24\n    color red\n    humanoid\n      flamingo");
    assert_no_warning("joint j {\n  sphere 1 }\n    color red");
}

static void a_let_ends_with_its_block(void **state) {
    (void)state;
    static const Mistake cases[] = {
        {"let h 1\nif 1 { let @h 2 }\nbox h h h", "nothing uses this 'h'", "if(COND, A, B)"},
        {"let h 1\nif 1 { box h h h } else { let @h 2 }", "'else' block", ""},
        {"let sum 1\nrepeat i 3 { let @sum (sum + i) }\nsphere sum", "'repeat' block", ""},
    };
    assert_warnings(cases);
    assert_no_warning("if 1 { let h 2; if 0 { box h h h } }; sphere 1");
    assert_no_warning("repeat i 1 { let r0 2; sphere r$i }");
    assert_no_warning("let unused 1; sphere 1");
}

static void a_comma_that_could_be_a_decimal_mark_is_pointed_out(void **state) {
    (void)state;
    static const Mistake cases[] = {{"capsule 1@,5", "no decimal mark", "with a point"},
                                    {"cylinder 2@,25", "no decimal mark", ""}};
    assert_warnings(cases);
    assert_no_warning("capsule 1, 5");
    assert_no_warning("box 1,5,2; prey { at 1,5 }");
}

static void text_in_an_old_code_page_is_pointed_out(void **state) {
    (void)state;
    static const Mistake cases[] = {{"sphere 1 # @\xC2\xF1\xE5\xEC", "neither UTF-8", "as UTF-8"}};
    assert_warnings(cases);
}

static void a_windows_path_is_explained(void **state) {
    (void)state;
    static const Mistake cases[] = {
        {"include @\"parts\\new.txt\"", "line break", "write '/'"},
        {"ground { heightmap @\"maps\\north.png\" 2 }", "line break", "write '/'"},
        {"mocap { file @\"C:\\clips\\walk.bvh\" }", "No such file", "write '/'"},
    };
    assert_mistakes(cases);
}

static void write_two_pixels(const char *path, const uint8_t rgb[6]) {
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_file(&image, path, 0, rgb, 0, NULL));
}

static void a_heightmap_in_colour_is_pointed_out(void **state) {
    (void)state;
    write_two_pixels("packed.png", (const uint8_t[]){128, 3, 200, 128, 4, 10});
    write_two_pixels("grey.png", (const uint8_t[]){20, 21, 19, 200, 200, 200});
    static const Mistake cases[] = {
        {"ground { heightmap @\"packed.png\" 2 }", "only its brightness", "red, green and blue"}};
    assert_warnings(cases);
    assert_no_warning("ground { heightmap \"grey.png\" 2 }");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_indent_makes_no_block),
        cmocka_unit_test(a_let_ends_with_its_block),
        cmocka_unit_test(a_comma_that_could_be_a_decimal_mark_is_pointed_out),
        cmocka_unit_test(text_in_an_old_code_page_is_pointed_out),
        cmocka_unit_test(a_windows_path_is_explained),
        SCRATCH_TEST(a_heightmap_in_colour_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
