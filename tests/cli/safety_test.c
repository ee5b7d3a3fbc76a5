/* Nothing is lost or left half done: errors, stale frames, full disks, closed pipes and signals. */
#include "cli/ball.h"

#include "base/file_attribute.h"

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

static void a_still_or_another_sequence_is_not_stale(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "-o", "a/shot2.png");
    KINRENDER(0, "s.txt", "-o", "a/shot%d.png", "--duration", "0.2");
    assert_string_equal(scratch_list("a"), "shot0.png shot1.png shot2.png");
    TOOL(0, "touch", "-t", "202001010000", "a/shot2.png");
    KINRENDER(0, "s.txt", "-o", "a/shot%d.png", "--duration", "0.2");
    assert_string_equal(scratch_list("a"), "shot0.png shot1.png shot2.png");
    KINRENDER(0, "s.txt", "-o", "b/walk2%d.png", "--duration", "0.2");
    KINRENDER(0, "s.txt", "-o", "b/walk%d.png", "--duration", "0.2");
    KINRENDER(0, "s.txt", "-o", "b/walk2.png", "--size", "8x4");
    KINRENDER(0, "s.txt", "-o", "b/walk%d.png", "--duration", "0.1");
    assert_string_equal(scratch_list("b"), "walk0.png walk2.png walk20.png walk21.png");
}

static void require_attributes(void) {
    file_attribute_set("s.txt", "user.test", 7);
    if (file_attribute("s.txt", "user.test") != 7) {
        skip();
    }
}

static void what_carries_on_a_sequence_is_stale_only_if_written_as_part_of_it(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    require_attributes();
    KINRENDER(0, "s.txt", "-o", "a/shot%d.png", "--duration", "0.2");
    KINRENDER(0, "s.txt", "-o", "a/shot2.png");
    KINRENDER(0, "s.txt", "-o", "a/shot%d.png", "--frame", "4", "--size", "8x4");
    TOOL(0, "touch", "-t", "202001010000", "a/shot4.png");
    assert_contains(KINRENDER(0, "s.txt", "-o", "a/shot%d.png", "--duration", "0.2").err,
                    "'a/shot2.png' lies past");
    assert_string_equal(scratch_list("a"), "shot0.png shot1.png shot2.png");
    KINRENDER(0, "s.txt", "-o", "b/%d.png", "--duration", "1");
    KINRENDER(0, "s.txt", "-o", "b/1%d.png", "--duration", "0.1");
    KINRENDER(0, "s.txt", "-o", "b/%d.png", "--duration", "0.1");
    assert_string_equal(scratch_list("b"), "0.png 10.png");
}

static void a_copied_sequence_loses_its_tail_but_no_older_still(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "-o", "a/%d.png", "--duration", "0.4");
    SHELL(0, "mkdir b && for n in 0 1 2 3; do cat a/$n.png > b/$n.png; done");
    TOOL(0, "touch", "-t", "202001010000", "b/3.png");
    KINRENDER(0, "s.txt", "-o", "b/%d.png", "--duration", "0.2");
    assert_string_equal(scratch_list("b"), "0.png 1.png 3.png");
}

static void no_input_is_replaced_or_removed(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "export", "s.txt", "-o", "c.bvh");
    assert_contains(SHELL(2, "\"$0\" export - -o c.bvh < c.bvh").err, "not replaced");
    KINRENDER(0, "s.txt", "-o", "hill%d.png");
    scratch_write("s.txt", "size 80 40; fps 10; frames 6; ground { heightmap \"hill5.png\" 1 }");
    REFUSED("not replaced", "s.txt", "-o", "hill%d.png");
    KINRENDER(0, "s.txt", "-o", "hill%d.png", "--duration", "0.1");
    assert_string_equal(scratch_list("."), "c.bvh hill0.png hill5.png s.txt");
}

static void an_open_descriptor_is_written_where_it_stands(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    scratch_write("log", "earlier\n");
    SHELL(0, "ln -s /dev/stdout link; \"$0\" s.txt --poses link >> log");
    assert_contains(scratch_read("log").data, "earlier\nframe,");
    SHELL(0, "{ echo before >&3; \"$0\" export s.txt -o /dev/fd/3; echo after >&3; } 3> log");
    assert_contains(scratch_read("log").data, "before\nframe,");
    assert_contains(scratch_read("log").data, "\nafter\n");
    SHELL(0, "echo earlier > log; \"$0\" s.txt -o /dev/fd/1 --format y4m >> log");
    assert_contains(scratch_read("log").data, "earlier\nYUV4MPEG2");
    REFUSED("cannot both go", "s.txt", "-o", "-", "--poses", "/dev/fd/1");
}

static void a_file_keeps_its_mode_and_a_read_only_one_stays(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    scratch_write("a.png", "old");
    SHELL(0, "chmod 640 a.png; \"$0\" s.txt -o a.png");
    assert_contains(TOOL(0, "ls", "-l", "a.png").out.data, "-rw-r-----");
    TOOL(0, "chmod", "444", "a.png");
    REFUSED("read-only", "s.txt", "-o", "a.png", "--frame", "1");
    assert_ball_frame("a.png", 0, 0);
}

static void a_sheet_replaces_only_an_atlas(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "sheet", "s.txt", "-o", "hero.png");
    KINRENDER(0, "sheet", "s.txt", "-o", "hero.png");
    scratch_write("hero.json", "{\"meta\": {\"app\": \"another\"}}");
    REFUSED("not replaced", "sheet", "s.txt", "-o", "hero.png");
    assert_contains(scratch_read("hero.json").data, "another");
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
        SCRATCH_TEST(a_still_or_another_sequence_is_not_stale),
        SCRATCH_TEST(what_carries_on_a_sequence_is_stale_only_if_written_as_part_of_it),
        SCRATCH_TEST(a_copied_sequence_loses_its_tail_but_no_older_still),
        SCRATCH_TEST(no_input_is_replaced_or_removed),
        SCRATCH_TEST(an_open_descriptor_is_written_where_it_stands),
        SCRATCH_TEST(a_file_keeps_its_mode_and_a_read_only_one_stays),
        SCRATCH_TEST(a_sheet_replaces_only_an_atlas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
