/* Frames to folders, patterns, single pictures and streams. */
#include "cli/ball.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

#define WALKERS                                                                                    \
    "size 96 300; frames 6; spider; flamingo { at 0 -2 }; ground { height (0.2*sin(x)) }\n"        \
    "camera { position 0 2 3; target 0 0.5 0 }; text \"1.5 m\""

static void frames_go_to_out_with_a_line_of_summary(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    const Outcome run = SHELL(0, "\"$0\" - < s.txt");
    assert_int_equal(run.out.length, 0);
    assert_contains(run.err, "Rendered 6 frames of 80x40 to out/ (");
    assert_string_equal(strchr(run.err, '\n'), "\n");
    assert_string_equal(scratch_list("out"), BALL_FRAMES);
    assert_ball_frame("out/frame_00004.png", 4, 0);
}

static void selected_frames_keep_their_numbers_under_any_name(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "-o", "a/%s%n", "--frames", "1-:3");
    assert_string_equal(scratch_list("a/%s%n"), "frame_00001.png frame_00004.png");
    KINRENDER(0, "s.txt", "-o", "v1.0/%n_%02d.png", "--frames", "5,2");
    assert_string_equal(scratch_list("v1.0"), "%n_02.png %n_05.png");
    assert_ball_frame("v1.0/%n_05.png", 5, 0);
}

static void a_picture_holds_one_frame(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "-o", "a.PNG");
    assert_ball_frame("a.PNG", 0, 0);
    REFUSED("holds one frame", "s.txt", "-o", "b.png", "--frames", "0-1");
    assert_false(file_exists("b.png"));
}

static void vectors_hold_outlines_and_no_date(void **state) {
    (void)state;
    scratch_write("s.txt", WALKERS);
    KINRENDER(0, "s.txt", "-o", "%d.svg");
    KINRENDER(0, "s.txt", "-o", "a.svg", "--frame", "3");
    const Bytes svg = scratch_read("a.svg");
    assert_true(bytes_equal(svg, scratch_read("3.svg")));
    assert_contains(svg.data, "viewBox=\"0 0 96 300\"");
    assert_contains(svg.data, "<path");
    assert_null(strstr(svg.data, "<image"));
    KINRENDER(0, "s.txt", "-o", "a.pdf");
    assert_memory_equal(scratch_read("a.pdf").data, "%PDF-", 5);
    TOOL(1, "grep", "-aqE", "/Subtype /Image|CreationDate", "a.pdf");
}

static void a_caption_is_the_same_in_every_run(void **state) {
    (void)state;
    scratch_write("s.txt", BALL "text \"1.5: i; j? 8%!\" { size 48 }");
    const char *sums =
        SHELL(0, "for i in 1 2 3 4 5 6; do \"$0\" s.txt -o a.svg && cksum a.svg; done | uniq -c")
            .out.data;
    assert_int_equal(strtol(sums, NULL, 10), 6);
}

static void raw_and_y4m_streams_hold_every_frame_in_order(void **state) {
    (void)state;
    scratch_write("s.txt", BALL_ON("#20c06080"));
    const Bytes raw = KINRENDER(0, "s.txt", "-o", "-", "--format", "raw", "-j", "4").out;
    assert_int_equal(raw.length, 6 * 80 * 40 * 4);
    const RgbaImage stacked = {80, 6 * 40, (uint8_t *)raw.data};
    for (int frame = 0; frame < 6; frame++) {
        assert_pixel(stacked, 10 + 10 * frame, 20 + 40 * frame, BALL_RED, 0);
        assert_pixel(stacked, 0, 40 * frame, 0x20c06080, 1);
    }
    static const char header[] =
        "YUV4MPEG2 W5 H3 F30000:1001 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    const Bytes y4m = KINRENDER(0, "s.txt", "-o", "-", "--format=y4m", "--size=5x3",
                                "--fps=30000/1001", "--frames=0-1")
                          .out;
    assert_memory_equal(y4m.data, header, strlen(header));
    assert_int_equal(y4m.length, strlen(header) + 2 * (strlen("FRAME\n") + 15 + 6 + 6));
}

static void bytes_do_not_depend_on_threads_shards_or_the_destination(void **state) {
    (void)state;
    scratch_write("s.txt", WALKERS);
    const Bytes stream = KINRENDER(0, "s.txt", "-o", "-", "-j", "1").out;
    assert_true(bytes_equal(stream, KINRENDER(0, "s.txt", "-o", "-", "-j", "5").out));
    const pid_t shards[] = {KINRENDER_START("s.txt", "-o", "a/b/", "--shard", "1/3"),
                            KINRENDER_START("s.txt", "-o", "a/b/", "--shard", "2/3"),
                            KINRENDER_START("s.txt", "-o", "a/b/", "--shard", "3/3")};
    for (size_t i = 0; i < sizeof shards / sizeof *shards; i++) {
        assert_int_equal(process_wait(shards[i]).status, 0);
    }
    assert_string_equal(scratch_list("a/b"), BALL_FRAMES);
    assert_true(bytes_equal(stream, SHELL(0, "cat a/b/*").out));
}

static void small_files_have_the_same_pixels(void **state) {
    (void)state;
    scratch_write("s.txt", WALKERS);
    KINRENDER(0, "s.txt", "-o", "fast.png");
    KINRENDER(0, "s.txt", "-o", "small.png", "--compression", "small");
    KINRENDER(0, "diff", "fast.png", "small.png");
    assert_true(scratch_read("small.png").length < scratch_read("fast.png").length);
}

static void poses_are_those_of_export(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "--frames", "1-3", "--poses", "p.csv");
    assert_true(bytes_equal(scratch_read("p.csv"),
                            KINRENDER(0, "export", "s.txt", "--frames", "1-3", "-o", "-").out));
    REFUSED("cannot both", "s.txt", "-o", "-", "--poses", "-");
}

static void stats_name_each_stage(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    const char *table = SHELL(0, "\"$0\" s.txt -q --stats 2>&1 | cut -d' ' -f1 | xargs").out.data;
    assert_string_equal(table, "stage load survey solve view paint encode write total\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(frames_go_to_out_with_a_line_of_summary),
        SCRATCH_TEST(selected_frames_keep_their_numbers_under_any_name),
        SCRATCH_TEST(a_picture_holds_one_frame),
        SCRATCH_TEST(vectors_hold_outlines_and_no_date),
        SCRATCH_TEST(a_caption_is_the_same_in_every_run),
        SCRATCH_TEST(raw_and_y4m_streams_hold_every_frame_in_order),
        SCRATCH_TEST(bytes_do_not_depend_on_threads_shards_or_the_destination),
        SCRATCH_TEST(small_files_have_the_same_pixels),
        SCRATCH_TEST(poses_are_those_of_export),
        SCRATCH_TEST(stats_name_each_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
