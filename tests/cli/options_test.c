/* The command line itself: options, help, and the commands that only print. */
#include "cli/ball.h"

#include "base/array.h"

#include <stdio.h>
#include <string.h>

static void options_stand_anywhere_in_either_form(void **state) {
    (void)state;
    scratch_write("-odd.txt", BALL);
    const Outcome run =
        KINRENDER(0, "--frame=2", "-qj2", "--size", "160x80", "-o=a.png", "--", "-odd.txt");
    assert_string_equal(run.err, "");
    assert_pixel(scratch_image("a.png"), 60, 40, BALL_RED, 0);
    scratch_write("check", BALL);
    KINRENDER(0, "-o", "b.png", "--", "check");
    assert_ball_frame("b.png", 0, 0);
}

static void a_mistake_is_named_and_nothing_is_written(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"--sede", "1", "did you mean '--seed'"},
        {"--dur", "1", "did you mean '--duration'"},
        {"-size", "8x8", "two dashes"},
        {"-o", "--watch", "--output needs a value"},
        {"-q", "-o", "--output needs a value"},
        {"--watch=yes", "-q", "takes no value"},
        {"--update", "-q", "has no option --update"},
        {"out/", "-q", "unexpected argument 'out/'"},
        {"-j", "0", "from 1 to 1024"},
        {"--compression", "best", "fast or small"},
        {"--format", "y4m", "stream of -o -"},
        {"--frames", "5", "--frame 5"},
        {"--frame", "6", "past the end"},
        {"--set", "left=1", "'left'"},
        {"--duration", "4s", "unit"},
        {"--poses", "walk.glb", ".csv"},
        {"-o", "walk.jpg", "'.jpg'"},
        {"-o", "walk.csv", "kinrender export"},
        {"-o", "%d_%d.png", "more than one"},
    };
    scratch_write("s.txt", BALL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome run = KINRENDER(2, "s.txt", cases[i][0], cases[i][1]);
        assert_contains(run.err, cases[i][2]);
        assert_int_equal(run.out.length, 0);
    }
    REFUSED("did you mean 'check'", "chek", "s.txt", "golden");
    REFUSED("usage: kinrender diff", "diff", "a.png");
    REFUSED("missing.txt", "missing.txt");
    assert_string_equal(scratch_list("."), "s.txt");
}

static void every_help_leads_with_examples(void **state) {
    (void)state;
    static const char *const commands[] = {"check", "diff", "export", "sheet",
                                           "plot",  "info", "show"};
    const char *overview = KINRENDER(0, "--help").out.data;
    assert_ptr_equal(strstr(overview, "Examples:\n"), overview);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const Bytes help = KINRENDER(0, commands[i], "-h").out;
        assert_ptr_equal(strstr(help.data, "Examples:\n"), help.data);
        assert_contains(help.data, commands[i]);
        assert_contains(overview, commands[i]);
        assert_true(bytes_equal(help, KINRENDER(0, "help", commands[i]).out));
    }
    const char *version = KINRENDER(0, "--version").out.data;
    assert_contains(version, "kinrender " KINRENDER_VERSION "\ncairo 1.");
    assert_contains(version, "libpng 1.");
}

static void the_manual_names_every_option(void **state) {
    (void)state;
    const char *manual = scratch_read(repository_path("docs/cli.md")).data;
    const char *options =
        SHELL(0, "for c in render check sheet plot export; do \"$0\" $c --help; done | "
                 "grep -oE -- '--[a-z-]+' | sort -u")
            .out.data;
    assert_contains(options, "--max-pixels\n");
    for (const char *line = options; *line != '\0'; line += strcspn(line, "\n") + 1) {
        char option[32];
        snprintf(option, sizeof option, "%.*s", (int)strcspn(line, "\n"), line);
        assert_contains(manual, option);
    }
}

static void info_reports_the_overrides(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    const char *info = KINRENDER(0, "info", "s.txt", "--fps", "25", "--duration", "2", "--seed",
                                 "7", "--shard", "1/5")
                           .out.data;
    assert_contains(info, "size      80x40\nframes    50\nselected  10\nfps       25\n");
    assert_contains(info, "seed      7\n");
    assert_contains(info, "\n  ball\n");
}

static void show_lists_the_creatures_and_prints_their_source(void **state) {
    (void)state;
    assert_contains(KINRENDER(0, "show").out.data, "\nspider ");
    assert_true(bytes_equal(KINRENDER(0, "show", "spider").out,
                            scratch_read(repository_path("src/creatures/spider.txt"))));
    REFUSED("did you mean 'spider'", "show", "spidr");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(options_stand_anywhere_in_either_form),
        SCRATCH_TEST(a_mistake_is_named_and_nothing_is_written),
        SCRATCH_TEST(every_help_leads_with_examples),
        SCRATCH_TEST(the_manual_names_every_option),
        SCRATCH_TEST(info_reports_the_overrides),
        SCRATCH_TEST(show_lists_the_creatures_and_prints_their_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
