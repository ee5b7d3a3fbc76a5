#include "base/file.h"

#include "support/program.h"

#include <errno.h>
#include <unistd.h>

#define TEXT(text) (&(Buffer){.data = (char[]){text}, .length = sizeof(text) - 1})

static void a_file_is_replaced_only_by_the_commit(void **state) {
    (void)state;
    Diagnostics diags = {0};
    scratch_write("a", "old");
    OutputFile *abandoned = output_open("a", &diags);
    OutputFile *kept = output_open("a", &diags);
    assert_true(output_write(abandoned, TEXT("lost"), &diags));
    assert_true(output_write(kept, TEXT("new"), &diags));
    output_abandon(abandoned);
    assert_string_equal(scratch_read("a").data, "old");
    assert_true(output_commit(kept, &diags));
    assert_string_equal(scratch_read("a").data, "new");
    assert_string_equal(scratch_list("."), "a");
}

static void missing_folders_are_made_and_a_link_stays_a_link(void **state) {
    (void)state;
    scratch_write("x//y/a", "old");
    assert_int_equal(symlink("x/y/a", "link"), 0);
    scratch_write("link", "new");
    assert_string_equal(scratch_read("x/y/a").data, "new");
    assert_true(file_is_same("link", "x/y/a"));
}

static void a_named_pipe_is_written_in_place(void **state) {
    (void)state;
    TOOL(0, "mkfifo", "pipe");
    const pid_t reader = SHELL_START("cat pipe");
    scratch_write("pipe", "through");
    assert_string_equal(process_wait(reader).out.data, "through");
    assert_false(file_is_regular("pipe"));
}

static void a_failure_names_the_path_and_leaves_nothing(void **state) {
    (void)state;
    Diagnostics diags = {0};
    scratch_write("folder/file", "");
    assert_false(file_write("folder", TEXT("x"), &diags));
    assert_false(file_write("folder/file/under", TEXT("x"), &diags));
    assert_contains(buffer_text(&diags.items[0].cause), "'folder'");
    assert_contains(buffer_text(&diags.items[1].cause), "'folder/file/under'");
    assert_string_equal(scratch_list("."), "folder");
    diag_free(&diags);
}

static void reading_stops_at_the_limit_even_with_no_end(void **state) {
    (void)state;
    Buffer bytes = {0};
    scratch_write("a", "four");
    assert_int_equal(file_read("a", 4, &bytes), 0);
    assert_int_equal(file_read("a", 3, &bytes), EFBIG);
    assert_int_equal(file_read("/dev/zero", 100000, &bytes), EFBIG);
    assert_int_equal(file_read("none", 4, &bytes), ENOENT);
    buffer_free(&bytes);
}

static void an_extension_belongs_to_the_last_name(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a/b.tar.gz", ".gz"}, {"a.d/b", ""}, {"a.d/", ""},
                                           {".hidden", ""},       {"../..", ""}, {".", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(path_extension(cases[i][0]), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_is_replaced_only_by_the_commit),
        SCRATCH_TEST(missing_folders_are_made_and_a_link_stays_a_link),
        SCRATCH_TEST(a_named_pipe_is_written_in_place),
        SCRATCH_TEST(a_failure_names_the_path_and_leaves_nothing),
        SCRATCH_TEST(reading_stops_at_the_limit_even_with_no_end),
        cmocka_unit_test(an_extension_belongs_to_the_last_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
