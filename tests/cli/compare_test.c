/* `check` and `diff`. */
#include "cli/ball.h"

#include "base/file.h"

#include <string.h>

#define LOG "golden/kinrender-joints.txt"
#define CHECK(status, ...) KINRENDER(status, "check", "s.txt", "golden/", __VA_ARGS__)

static void make_goldens(void) {
    scratch_write("s.txt", BALL);
    assert_contains(CHECK(0, "--update").err, "6 frames written, 0 kept, 0 removed");
}

static void a_comparison_of_nothing_never_passes(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    assert_contains(CHECK(2, "-q").err, "--update");
    scratch_write("golden/notes.txt", "");
    assert_contains(CHECK(2, "-q").err, "no golden frames");
    REFUSED("no PNG files", "diff", "golden", "golden");
    REFUSED("not a PNG", "diff", "s.txt", "s.txt");
    make_goldens();
    assert_contains(CHECK(2, "--shard", "7/7").err, "no frames");
}

static void a_failure_names_the_joint_that_moved(void **state) {
    (void)state;
    make_goldens();
    const Outcome same = CHECK(0, "-j", "3");
    assert_int_equal(same.out.length, 0);
    assert_contains(same.err, "6 frames match");
    const Outcome moved = CHECK(1, "--set", "lift=0.42");
    assert_contains(moved.out.data, "\nframe_00003.png: ");
    assert_contains(moved.out.data, "frame 3: scene.ball moved 4.2 px (0.4200 m)\n");
    assert_contains(moved.err, "6 of 6 frames differ");
    CHECK(0, "--set", "lift=0.42", "--max-pixels", "10%");
    CHECK(2, "--max-pixels", "0.5");
}

static void check_allows_two_levels_and_diff_none(void **state) {
    (void)state;
    make_goldens();
    scratch_write("s.txt", BALL_ON("#22c060"));
    CHECK(0, "-q");
    CHECK(1, "--tolerance", "1");
    KINRENDER(0, "s.txt");
    KINRENDER(1, "diff", "golden", "out");
    KINRENDER(0, "diff", "golden/frame_00001.png", "out/frame_00001.png", "--tolerance", "2");
    scratch_write("s.txt", BALL_ON("#23c060"));
    assert_contains(CHECK(1, "-q").out.data, "no joint moved");
}

static void the_joints_explain_a_failure_and_never_cause_one(void **state) {
    (void)state;
    make_goldens();
    scratch_write(LOG, "kinrender joints 1\nframe 0 by 0.0.1\n 9.0 9.0 9.0 9.0 9.0 scene.ball\n");
    assert_int_equal(CHECK(0, "-q").out.length, 0);
    assert_contains(CHECK(1, "--set", "lift=1").out.data, "kinrender 0.0.1 made these goldens");
    scratch_write(LOG, "kinrender joints 2\n");
    assert_contains(CHECK(0, "-j", "1").err, "does not know its format");
}

static void missing_extra_and_broken_frames_count_unless_left_out(void **state) {
    (void)state;
    make_goldens();
    KINRENDER(0, "s.txt");
    TOOL(0, "mv", "golden/frame_00005.png", "golden/frame_00009.png");
    const char *said = CHECK(1, "-q").out.data;
    assert_contains(said, "frame_00005.png: missing");
    assert_contains(said, "frame_00009.png: extra");
    said = KINRENDER(1, "diff", "golden", "out").out.data;
    assert_contains(said, "frame_00005.png: missing");
    assert_contains(said, "frame_00009.png: extra");
    assert_contains(CHECK(1, "--size", "8x4").out.data, "sizes differ");
    scratch_write("golden/frame_00004.png", "broken");
    assert_contains(CHECK(2, "-q").err, "frame_00004.png");
    CHECK(0, "--frames", "0-3");
}

static void an_update_touches_only_what_fails(void **state) {
    (void)state;
    make_goldens();
    KINRENDER(0, "s.txt", "--frame", "0", "--compression", "small", "-o", "golden/frame_00000.png");
    const Bytes passing = scratch_read("golden/frame_00000.png");
    scratch_write("golden/frame_00001.png", "broken");
    scratch_write("golden/frame_00005.png", "another program's");
    assert_contains(CHECK(0, "--update", "--duration", "0.3", "--frame", "0").err, "0 removed");
    assert_contains(CHECK(0, "--update", "--duration", "0.3").err,
                    "1 frame written, 2 kept, 2 removed");
    assert_true(bytes_equal(passing, scratch_read("golden/frame_00000.png")));
    assert_ball_frame("golden/frame_00001.png", 1, 0);
    assert_true(file_exists("golden/frame_00005.png"));
    assert_null(strstr(scratch_read(LOG).data, "frame 3"));
}

static void shards_update_one_folder_at_once(void **state) {
    (void)state;
    make_goldens();
    SHELL(0,
          "for k in 1 2 3 4 5 6; do \"$0\" check s.txt shared --update --shard $k/6 & done; wait");
    TOOL(0, "diff", "-r", "golden", "shared");
}

static void a_report_holds_its_images_and_forgets_an_earlier_run(void **state) {
    (void)state;
    make_goldens();
    scratch_write("report/mine.diff.png", "");
    CHECK(1, "--set", "lift=1", "--frame", "2", "--report", "report");
    assert_ball_frame("report/frame_00002.expected.png", 2, 0);
    assert_pixel(scratch_image("report/frame_00002.actual.png"), 30, 5, BALL_RED, 0);
    assert_pixel(scratch_image("report/frame_00002.diff.png"), 30, 5, 0xe6007eff, 0);
    assert_contains(scratch_read("report/index.html").data, "scene.ball moved 10.0 px");
    assert_string_equal(
        SHELL(0, "grep -c 'src=\"data:image/png;base64,iVBOR' report/index.html").out.data, "3\n");
    CHECK(0, "--report", "report");
    assert_string_equal(scratch_list("report"), "index.html mine.diff.png");
    assert_contains(scratch_read("report/index.html").data, "6 frames match");
    assert_contains(CHECK(2, "--report", "./golden").err, "folder of its own");
}

static void junit_has_a_case_for_each_frame_and_names_stay_text(void **state) {
    (void)state;
    make_goldens();
    KINRENDER(0, "s.txt");
    TOOL(0, "cp", "out/frame_00000.png", "out/<b>&.png");
    scratch_write("out/frame_00001.png", "broken");
    KINRENDER(2, "diff", "golden", "out", "--junit", "r.xml", "--report", "report");
    const char *xml = scratch_read("r.xml").data;
    assert_contains(xml, "tests=\"7\" failures=\"1\" errors=\"1\"");
    assert_contains(xml, "name=\"frame_00000.png\"/>");
    assert_contains(xml, "name=\"&#60;b&#62;&#38;.png\">\n      <failure message=\"missing");
    assert_null(strstr(scratch_read("report/index.html").data, "<b>&"));
}

static void diff_looks_into_folders_but_not_into_its_report(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "-o", "a/night/x.png");
    KINRENDER(0, "s.txt", "-o", "b/night/x.png", "--frame", "1");
    TOOL(0, "ln", "-s", "..", "a/night/up");
    for (int run = 0; run < 2; run++) {
        const Outcome outcome = KINRENDER(1, "diff", "a", "b", "--report", "b/report");
        assert_contains(outcome.out.data, "night/x.png: ");
        assert_contains(outcome.err, "1 of 1 frame differs");
    }
    assert_ball_frame("b/report/night/x.actual.png", 1, 0);
    KINRENDER(0, "diff", "a", "a", "--report", "b/report");
    assert_false(file_exists("b/report/night/x.actual.png"));
}

static void forgotten_options_are_told_once(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    CHECK(0, "--update", "--size", "40x20", "--frames", "0-:8,3", "--duration", "3", "--set",
          "lift=1");
    assert_string_equal(CHECK(1, "--duration", "3", "--junit", "r.xml").out.data,
                        "sizes differ: the goldens are 40x20, and 25 frames are missing from "
                        "golden/, which holds 5, and the "
                        "goldens were made with --duration 3 --set lift=1: check with --size 40x20 "
                        "--frames 0-3:3,8-24:8 "
                        "--duration 3 --set lift=1, or add --update to replace them\n");
    CHECK(0, "--size", "40x20", "--frames", "0-3:3,8-24:8", "--duration", "3", "--set", "lift=1");
    assert_contains(scratch_read("r.xml").data, "classname=\"kinrender.s_txt\"");
    CHECK(0, "--update", "--set", "lift=1");
    assert_string_equal(CHECK(1, "-j", "1").out.data,
                        "the goldens were made with --set lift=1: check with --set lift=1, or add "
                        "--update to replace them\n");
}

static void a_move_of_the_automatic_camera_is_told(void **state) {
    (void)state;
    scratch_write("s.txt",
                  "size 64 36; frames 1; param far 2; box 1 1 1; sphere 1 { translate far 0 0 }");
    CHECK(0, "--update");
    assert_contains(CHECK(1, "--set", "far=4").out.data, "the view changed");
}

static void a_report_replaces_no_strangers_file(void **state) {
    (void)state;
    make_goldens();
    scratch_write("site/index.html", "<title>Mine</title>");
    assert_contains(CHECK(2, "--report", "site").err, "not replaced");
    scratch_write("report/frame_00000.diff.png", "mine");
    assert_contains(CHECK(2, "--report", "report", "--set", "lift=1").err, "not replaced");
    assert_string_equal(scratch_read("site/index.html").data, "<title>Mine</title>");
    assert_string_equal(scratch_read("report/frame_00000.diff.png").data, "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_comparison_of_nothing_never_passes),
        SCRATCH_TEST(a_failure_names_the_joint_that_moved),
        SCRATCH_TEST(check_allows_two_levels_and_diff_none),
        SCRATCH_TEST(the_joints_explain_a_failure_and_never_cause_one),
        SCRATCH_TEST(missing_extra_and_broken_frames_count_unless_left_out),
        SCRATCH_TEST(an_update_touches_only_what_fails),
        SCRATCH_TEST(shards_update_one_folder_at_once),
        SCRATCH_TEST(a_report_holds_its_images_and_forgets_an_earlier_run),
        SCRATCH_TEST(junit_has_a_case_for_each_frame_and_names_stay_text),
        SCRATCH_TEST(diff_looks_into_folders_but_not_into_its_report),
        SCRATCH_TEST(forgotten_options_are_told_once),
        SCRATCH_TEST(a_move_of_the_automatic_camera_is_told),
        SCRATCH_TEST(a_report_replaces_no_strangers_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
