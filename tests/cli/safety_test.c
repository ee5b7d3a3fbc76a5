/* Nothing is lost or left half done: errors, stale frames, full disks, closed pipes and signals. */
#include "cli/ball.h"

#include "base/file.h"

#include <signal.h>
#include <string.h>

#define LONG_RUN "s.txt", "--size", "1000x1000", "--duration", "10000"

static void a_late_error_leaves_the_folder_as_it_was(void **state) {
    (void)state;
    scratch_write("s.txt", BALL "joint late { translate (sqrt(0.35 - t)) 0 0 }");
    scratch_write("out/frame_00000.png", "mine");
    REFUSED("s.txt:5:", "s.txt", "--frame", "0");
    REFUSED("s.txt:5:", "s.txt", "-o", "new/");
    assert_string_equal(scratch_read("out/frame_00000.png").data, "mine");
    assert_string_equal(scratch_list("out"), "frame_00000.png");
    assert_false(file_exists("new"));
}

static void only_our_own_stale_frames_go_and_only_after_a_whole_render(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt");
    KINRENDER(0, "s.txt", "--duration", "0.2", "--shard", "1/2");
    assert_string_equal(scratch_list("out"), BALL_FRAMES);
    TOOL(0, "cp", "out/frame_00005.png", "out/frame_5.png");
    scratch_write("out/frame_00004.png", "another program's");
    const char *said = KINRENDER(0, "s.txt", "--duration", "0.2").err;
    assert_contains(said, "warning: 'out/frame_00004.png'");
    assert_contains(said, "removed 3 stale frames");
    assert_string_equal(scratch_list("out"),
                        "frame_00000.png frame_00001.png frame_00004.png frame_5.png");
}

static void the_scene_is_never_written_over(void **state) {
    (void)state;
    scratch_write("scene", BALL);
    scratch_write("scene.svg", BALL);
    REFUSED("not replaced", "scene", "--poses", "./scene");
    REFUSED("not replaced", "scene.svg", "-o", "scene.svg");
    REFUSED("not replaced", "check", "scene", "golden", "--update", "--junit", "scene");
    assert_string_equal(scratch_read("scene").data, BALL);
}

static void a_full_disk_keeps_the_old_file_and_leaves_no_other(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    scratch_write("out/frame_00000.png", "old");
    const char *said = SHELL(2, "ulimit -f 1; exec \"$0\" s.txt --size 1000x1000").err;
    assert_contains(said, "cannot write 'out/frame_0000");
    assert_string_equal(scratch_list("out"), "frame_00000.png");
    assert_string_equal(scratch_read("out/frame_00000.png").data, "old");
    assert_contains(SHELL(2, "\"$0\" s.txt -o - >&-").err, "standard output");
}

static void a_closed_pipe_stops_the_run(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
#define INTO_HEAD                                                                                  \
    "{ \"$0\" s.txt -o - --size 2000x2000 --duration 9000 --poses p.csv; echo $? > status; } | "   \
    "head -c 1"
    SHELL(0, INTO_HEAD);
    assert_string_equal(scratch_read("status").data, "141\n");
    SHELL(0, "trap '' PIPE; " INTO_HEAD);
    assert_string_equal(scratch_read("status").data, "2\n");
    assert_string_equal(scratch_list("."), "s.txt status");
}

/* Decodes each frame, and returns the count of other files. */
static size_t assert_whole_frames(const char *folder) {
    NameList names = {0};
    Buffer path = {0};
    size_t others = 0;
    assert_int_equal(folder_list(folder, &names), 0);
    for (size_t i = 0; i < names.count; i++) {
        if (strncmp(names.items[i], "frame_", strlen("frame_")) == 0) {
            assert_int_equal(scratch_image(path_join(&path, folder, names.items[i])).width, 1000);
        } else {
            others++;
        }
    }
    buffer_free(&path);
    name_list_free(&names);
    return others;
}

static void a_signal_ends_the_run_as_itself_with_whole_files(void **state) {
    (void)state;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGKILL};
    scratch_write("s.txt", BALL);
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const pid_t process = KINRENDER_START(LONG_RUN, "--poses", "out/p.csv");
        scratch_await("out/frame_00001.png", "");
        kill(process, signals[i]);
        assert_int_equal(process_wait(process).status, -signals[i]);
        const size_t others = assert_whole_frames("out");
        assert_true(others == 0 || signals[i] == SIGKILL);
        assert_false(file_exists("out/p.csv"));
        TOOL(0, "rm", "-r", "out");
    }
}

static void watching_follows_includes_and_outlives_errors(void **state) {
    (void)state;
    scratch_write("s.txt", "include \"part.txt\"");
    const pid_t process = SHELL_START("exec \"$0\" s.txt -o a.png --watch 2> log");
    scratch_await("log", "Watching");
    assert_contains(scratch_read("log").data, "error");
    scratch_write("part.txt", BALL);
    scratch_await("log", "of 80x40");
    assert_ball_frame("a.png", 0, 0);
    scratch_write("part.txt", "spheer 1");
    scratch_await("log", "part.txt:1:1: error");
    assert_ball_frame("a.png", 0, 0);
    scratch_write("s.txt", "size 7 7; sphere 1");
    scratch_await("log", "of 7x7");
    kill(process, SIGINT);
    assert_int_equal(process_wait(process).status, -SIGINT);
    REFUSED("standard input", "-", "--watch");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_late_error_leaves_the_folder_as_it_was),
        SCRATCH_TEST(only_our_own_stale_frames_go_and_only_after_a_whole_render),
        SCRATCH_TEST(the_scene_is_never_written_over),
        SCRATCH_TEST(a_full_disk_keeps_the_old_file_and_leaves_no_other),
        SCRATCH_TEST(a_closed_pipe_stops_the_run),
        SCRATCH_TEST(a_signal_ends_the_run_as_itself_with_whole_files),
        SCRATCH_TEST(watching_follows_includes_and_outlives_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
