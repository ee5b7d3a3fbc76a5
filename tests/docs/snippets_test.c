/* Runs every scene that the manual fences as ```kinrender. */
#include "base/file.h"

#include "support/model_files.h"
#include "support/program.h"

#include <string.h>

static const char OPENING[] = "```kinrender\n";

/* The files that a snippet may name. */
static void provide_files(void) {
    const Bytes clip = scratch_read(repository_path("tests/fuzz/bvh/person.bvh"));
    scratch_write_bytes("walk.bvh", clip.data, clip.length);
    write_model_files();
}

/* Blank lines stand for the text above, so that a message gives the page's own line. */
static void write_snippet(const char *name, const char *page, const char *start, const char *end) {
    Buffer text = {0};
    for (const char *at = page; at < start; at++) {
        buffer_print(&text, *at == '\n' ? "\n" : "");
    }
    buffer_append(&text, start, (size_t)(end - start));
    scratch_write(name, buffer_text(&text));
    buffer_free(&text);
}

/* Returns how many it ran. The whole duration is stepped, and not even a warning may come of it. */
static size_t run_snippets(const char *path) {
    const char *name = path_name(path);
    const char *page = scratch_read(repository_path(path)).data;
    size_t count = 0;
    for (const char *at = page; (at = strstr(at, OPENING)) != NULL; count++) {
        at += strlen(OPENING);
        const char *end = strstr(at, "```");
        assert_non_null(end);
        write_snippet(name, page, at, end);
        const Outcome outcome = KINRENDER(0, name, "--size", "96x54", "--frame", "0", "-o", "-");
        if (strstr(outcome.err, "warning:") != NULL) {
            fail_msg("%s", outcome.err);
        }
        assert_memory_equal(outcome.out.data, "\x89PNG", 4);
    }
    return count;
}

static void every_snippet_loads_steps_and_draws(void **state) {
    (void)state;
    provide_files();
    NameList pages = {0};
    Buffer path = {0};
    assert_int_equal(folder_list(repository_path("docs"), &pages), 0);
    size_t count = run_snippets("README.md");
    for (size_t i = 0; i < pages.count; i++) {
        if (strcmp(path_extension(pages.items[i]), ".md") == 0) {
            count += run_snippets(path_join(&path, "docs", pages.items[i]));
        }
    }
    assert_true(count >= 10);
    buffer_free(&path);
    name_list_free(&pages);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_snippet_loads_steps_and_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
