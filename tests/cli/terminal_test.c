/* What a person at a terminal sees. */
#include "cli/ball.h"

#include "base/buffer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The reader holds the first frame up for long enough that the bar is due. */
#define SLOW_RUN(options)                                                                          \
    "\"$0\" s.txt -o - --format raw --size 800x400 " options " 2> \"$1\" | "                       \
    "{ head -c 1; sleep 0.2; cat; } > /dev/null"

/* Runs a line of sh in which "$1" is a new terminal, and returns what that showed. */
static const char *shown_by(int status, const char *line) {
    const int screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (screen < 0) {
        skip();
    }
    assert_int_equal(grantpt(screen) | unlockpt(screen), 0);
    scratch_write("s.txt", BALL);
    TOOL(status, "env", "TERM=xterm", "NO_COLOR=", "sh", "-c", line, program_path(),
         ptsname(screen));
    Buffer shown = {0};
    char part[256];
    for (ssize_t count; (count = read(screen, part, sizeof part)) > 0;) {
        buffer_append(&shown, part, (size_t)count);
    }
    close(screen);
    scratch_write("shown", buffer_text(&shown));
    buffer_free(&shown);
    return scratch_read("shown").data;
}

static void a_bar_shows_progress_and_gives_way_to_the_summary(void **state) {
    (void)state;
    const char *shown = shown_by(0, SLOW_RUN(""));
    assert_contains(shown, "1/6 frames, ");
    assert_contains(shown, " frames/s, ");
    assert_contains(shown, " left\x1b[K\r\x1b[KRendered 6 frames");
    assert_string_equal(shown_by(0, SLOW_RUN("-q")), "");
}

static void colour_can_be_refused(void **state) {
    (void)state;
    assert_contains(shown_by(2, "\"$0\" none.txt 2> \"$1\""), "\x1b[1;31merror");
    assert_null(strchr(shown_by(2, "NO_COLOR=1 \"$0\" none.txt 2> \"$1\""), '\x1b'));
    assert_null(strchr(shown_by(0, "TERM=dumb " SLOW_RUN("")), '\x1b'));
}

static void binary_data_never_reaches_it(void **state) {
    (void)state;
    const char *shown = shown_by(2, "\"$0\" s.txt -o - > \"$1\" 2>&1");
    assert_contains(shown, "is a terminal");
    assert_null(strstr(shown, "PNG"));
}

static void control_characters_in_names_are_escaped(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    assert_null(strchr(KINRENDER(0, "s.txt", "-o", "\x1b[2J/").err, '\x1b'));
    assert_null(strchr(KINRENDER(2, "\x1b[2J.txt").err, '\x1b'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_bar_shows_progress_and_gives_way_to_the_summary),
        SCRATCH_TEST(colour_can_be_refused),
        SCRATCH_TEST(binary_data_never_reaches_it),
        SCRATCH_TEST(control_characters_in_names_are_escaped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
