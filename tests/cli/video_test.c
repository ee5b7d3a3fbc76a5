/* Videos through a real ffmpeg, and through scripts that fail as one can. */
#include "cli/ball.h"

#include "base/array.h"

#include <signal.h>
#include <stdlib.h>

#define WITH_STAND_IN "PATH=\"$PWD/bin:$PATH\" exec \"$0\" s.txt -o a.mp4 --size 800x800"

enum {
    CODEC_LEVELS = 8
};

static void require_ffmpeg(void) {
    if (!tool_exists("ffmpeg") || !tool_exists("ffprobe")) {
        skip();
    }
}

static const char *probe(const char *path, const char *entries) {
    return TOOL(0, "ffprobe", "-v", "error", "-count_frames", "-show_entries", entries, "-of",
                "csv=p=0", path)
        .out.data;
}

static void decode_first_frame(const char *path, const char *decoder) {
    TOOL(0, "ffmpeg", "-v", "error", "-y", "-c:v", decoder, "-i", path, "-frames:v", "1",
         "-pix_fmt", "rgba", "first.png");
}

static void a_video_keeps_its_rate_colours_and_selection_at_an_odd_size(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"./-a b;$(c):%s.mp4", "h264"}, {"a.webm", "vp9"}};
    require_ffmpeg();
    scratch_write("s.txt", BALL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        KINRENDER(0, "s.txt", "-o", cases[i][0], "--size", "79x39", "--frames", "2,4-5");
        assert_string_equal(
            probe(cases[i][0], "stream=width,height,color_space,r_frame_rate,nb_read_frames"),
            "80,40,bt709,10/1,3\n");
        decode_first_frame(cases[i][0], cases[i][1]);
        assert_ball_frame("first.png", 2, CODEC_LEVELS);
        assert_pixel(scratch_image("first.png"), 79, 39, BALL_GREEN, CODEC_LEVELS);
    }
}

static void alpha_is_kept_or_its_loss_is_told(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a.webm", "libvpx-vp9"}, {"a.mov", "prores"}};
    require_ffmpeg();
    scratch_write("s.txt", BALL_ON("#20c06080"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        KINRENDER(0, "s.txt", "-o", cases[i][0]);
        decode_first_frame(cases[i][0], cases[i][1]);
        assert_pixel(scratch_image("first.png"), 70, 5, 0x20c06080, CODEC_LEVELS);
    }
    assert_contains(KINRENDER(0, "s.txt", "-o", "a.mp4").err, "over black");
    decode_first_frame("a.mp4", "h264");
    assert_pixel(scratch_image("first.png"), 70, 5, 0x106030ff, CODEC_LEVELS);
}

static void a_gif_has_its_own_palette_at_any_rate(void **state) {
    (void)state;
    require_ffmpeg();
    scratch_write("s.txt", BALL);
    assert_contains(KINRENDER(0, "s.txt", "-o", "a.gif", "--fps", "200", "--frame", "0").err,
                    "at most 50");
    decode_first_frame("a.gif", "gif");
    assert_ball_frame("first.png", 0, 0);
}

static void stand_in_for_ffmpeg(const char *script) {
    scratch_write("s.txt", BALL);
    scratch_write("a.mp4", "old");
    scratch_write("bin/ffmpeg", script);
    TOOL(0, "chmod", "+x", "bin/ffmpeg");
}

static void a_missing_or_failing_ffmpeg_is_told_and_the_old_video_stays(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"#!/bin/sh\necho Unknown encoder >&2; exit 1", "it said: Unknown encoder"},
        {"#!/bin/sh\necho \"Unrecognized option 'preset'.\" >&2; exit 1",
         "without the encoder libx264"},
        {"#!/bin/sh\necho \"Unknown encoder 'libx264'\" >&2; exit 1", "write a .webm"},
        {"#!/bin/sh\nexit 0", "failed to write all the frames"},
        {"#!/bin/sh\ncat > /dev/null", "without writing a video"},
        {"#!/bin/sh\nkill $$", "ended by signal 15"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        stand_in_for_ffmpeg(cases[i][0]);
        assert_contains(SHELL(2, WITH_STAND_IN).err, cases[i][1]);
    }
    assert_contains(SHELL(2, "PATH=\"$PWD\" exec \"$0\" s.txt -o a.mp4").err, "not on the PATH");
    assert_string_equal(scratch_list("."), "a.mp4 bin s.txt");
    assert_string_equal(scratch_read("a.mp4").data, "old");
}

static void a_signal_stops_ffmpeg_too(void **state) {
    (void)state;
    stand_in_for_ffmpeg("#!/bin/sh\necho $$ > bin/pid; exec sleep 60");
    const pid_t process = SHELL_START(WITH_STAND_IN);
    scratch_await("bin/pid", "\n");
    kill(process, SIGTERM);
    assert_int_equal(process_wait(process).status, -SIGTERM);
    assert_int_equal(kill((pid_t)strtol(scratch_read("bin/pid").data, NULL, 10), 0), -1);
    assert_string_equal(scratch_list("."), "a.mp4 bin s.txt");
}

static void an_opaque_frame_of_a_clear_gif_leaves_no_ghost(void **state) {
    (void)state;
    require_ffmpeg();
    scratch_write("s.txt", BALL_ON("transparent") "box 9 9 1 { translate (200*t*(t - 0.2)) 0 -2 }");
    KINRENDER(0, "s.txt", "-o", "a.gif");
    TOOL(0, "ffmpeg", "-v", "error", "-i", "a.gif", "-start_number", "0", "-pix_fmt", "rgba",
         "f%d.png");
    const RgbaImage covered = scratch_image("f2.png");
    const RgbaImage after = scratch_image("f4.png");
    assert_int_equal(covered.pixels[3], 255);
    assert_int_equal(after.pixels[3], 0);
    assert_pixel(after, 50, 20, BALL_RED, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_video_keeps_its_rate_colours_and_selection_at_an_odd_size),
        SCRATCH_TEST(alpha_is_kept_or_its_loss_is_told),
        SCRATCH_TEST(a_gif_has_its_own_palette_at_any_rate),
        SCRATCH_TEST(a_missing_or_failing_ffmpeg_is_told_and_the_old_video_stays),
        SCRATCH_TEST(a_signal_stops_ffmpeg_too),
        SCRATCH_TEST(an_opaque_frame_of_a_clear_gif_leaves_no_ghost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
