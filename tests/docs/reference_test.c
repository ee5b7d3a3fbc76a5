/* Holds the manual to the tables that the language is checked by. */
#include "loader/values.h"

#include "support/program.h"

#include <glob.h>
#include <stdio.h>

static const char PAGE[] = "docs/scene-language.md";
static const char HEADER[] = "\n| Statement | Meaning |";

static void add_cell(Buffer *out, const char *text) {
    buffer_printf(out, " %s%s|", text, text[0] != '\0' ? " " : "");
}

static void add_row(Buffer *out, const Word *word, bool has_defaults, bool has_ranges) {
    const char *block = (word->traits & NEEDS_BLOCK) != 0      ? " { … }"
                        : (word->traits & MAY_HAVE_BLOCK) != 0 ? " [{ … }]"
                                                               : "";
    buffer_printf(out, "\n| `%s%s%s%s` |", word->name, word->values[0] != '\0' ? " " : "",
                  word->values, block);
    add_cell(out, word->help);
    if (has_defaults) {
        add_cell(out, word->fallback);
    }
    if (has_ranges) {
        Buffer range = {0};
        if (word->range != NULL) {
            range_describe(word->range, &range);
        }
        add_cell(out, buffer_text(&range));
        buffer_free(&range);
    }
}

/* A column that would be empty is left out. */
static void add_table(Buffer *out, const WordTable *table) {
    bool has_defaults = false;
    bool has_ranges = false;
    for (size_t i = 0; i < table->count; i++) {
        has_defaults |= table->words[i].fallback[0] != '\0';
        has_ranges |= table->words[i].range != NULL;
    }
    buffer_printf(out, "%s%s%s\n|---|---|%s%s", HEADER, has_defaults ? " Default |" : "",
                  has_ranges ? " Range |" : "", has_defaults ? "---|" : "",
                  has_ranges ? "---|" : "");
    for (size_t i = 0; i < table->count; i++) {
        add_row(out, &table->words[i], has_defaults, has_ranges);
    }
    buffer_print(out, "\n\n");
}

/* A table stands on the page of its topic. */
static Buffer read_manual(void) {
    glob_t pages;
    assert_int_equal(glob(repository_path("docs/*.md"), 0, NULL, &pages), 0);
    Buffer manual = {0};
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        buffer_printf(&manual, "%s\n", scratch_read(pages.gl_pathv[i]).data);
    }
    globfree(&pages);
    return manual;
}

static void the_manual_has_each_table_of_words_and_no_other(void **state) {
    (void)state;
    Buffer manual = read_manual();
    const char *page = buffer_text(&manual);
    size_t missing = 0;
    for (size_t i = 0; i < WORDS_TABLE_COUNT; i++) {
        Buffer table = {0};
        add_table(&table, word_tables[i]);
        if (strstr(page, buffer_text(&table)) == NULL) {
            printf("The manual lacks this table, of the words %s:\n%s", word_tables[i]->home,
                   table.data);
            missing++;
        }
        buffer_free(&table);
    }
    assert_int_equal(missing, 0);

    size_t count = 0;
    for (const char *at = page; (at = strstr(at, HEADER)) != NULL; at++) {
        count++;
    }
    assert_int_equal(count, WORDS_TABLE_COUNT);
    buffer_free(&manual);
}

static void the_page_names_every_function(void **state) {
    (void)state;
    const char *page = scratch_read(repository_path(PAGE)).data;
    for (size_t i = 0; function_name(i) != NULL; i++) {
        char call[40];
        (void)snprintf(call, sizeof call, "`%s(", function_name(i));
        assert_contains(page, call);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_manual_has_each_table_of_words_and_no_other),
        SCRATCH_TEST(the_page_names_every_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
