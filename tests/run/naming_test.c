#include "run/naming.h"

#include "support/program.h"

#include <stdlib.h>

static void only_a_number_is_a_format(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"%d.png", "37.png"},
                                           {"a/f%04d.png", "a/f0037.png"},
                                           {"%4d.png", "0037.png"},
                                           {"%s%n%x_%d.png", "%s%n%x_37.png"},
                                           {"100%%_%d.png", "100%_37.png"},
                                           {"%d/%01d%", "%d/37%"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Diagnostics diags = {0};
        Naming naming;
        Buffer path = {0};
        assert_true(naming_is_pattern(cases[i][0]));
        assert_true(naming_from_pattern(cases[i][0], &naming, &diags));
        assert_string_equal(naming_path(&naming, 37, &path), cases[i][1]);
        buffer_free(&path);
        naming_free(&naming);
    }
    assert_false(naming_is_pattern("my%20dog.png"));
    assert_false(naming_is_pattern("%%d.png"));
    assert_false(naming_is_pattern("%d/"));
}

static void only_names_that_the_naming_gives_are_listed(void **state) {
    (void)state;
    TOOL(0, "touch", "f007.png", "f1234.png", "f07.png", "f0008.png", "f00a.png", "f009.png.bak",
         "g010.png", "f.png", "f99999999999999999999.png");
    Diagnostics diags = {0};
    Naming naming;
    FrameNumbers numbers = {0};
    assert_true(naming_from_pattern("f%03d.png", &naming, &diags));
    assert_int_equal(naming_list(&naming, &numbers), 0);
    assert_int_equal(numbers.count, 2);
    assert_memory_equal(numbers.items, ((int64_t[]){7, 1234}), 2 * sizeof(int64_t));
    free(numbers.items);
    naming_free(&naming);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_number_is_a_format),
        SCRATCH_TEST(only_names_that_the_naming_gives_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
