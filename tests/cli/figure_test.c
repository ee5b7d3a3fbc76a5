/* --time, --grid, --strobe, and several scenes side by side or together. */
#include "cli/ball.h"

#include <string.h>

/* A stick of two bones that slides along z by a step in each frame. */
#define CLIP(bone, frames, rows)                                                                   \
    "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\nJOINT "         \
    "b\n{\nOFFSET 0 " bone " 0\nCHANNELS 0\nEnd Site\n{\nOFFSET 0 " bone                           \
    " 0\n}\n}\n}\nMOTION\nFrames: " frames "\nFrame Time: 0.1\n" rows

typedef struct {
    int left, top, right, bottom;
    int count;
} Patch;

/* The pixels of some columns in which one channel stands that far above another. */
static Patch find_patch(RgbaImage image, int from_x, int to_x, int channel, int other, int levels) {
    Patch patch = {image.width, image.height, -1, -1, 0};
    for (int y = 0; y < image.height; y++) {
        for (int x = from_x; x < to_x; x++) {
            const uint8_t *pixel = image.pixels + 4 * (size_t)(y * image.width + x);
            if (pixel[channel] > pixel[other] + levels) {
                patch = (Patch){x < patch.left ? x : patch.left, y < patch.top ? y : patch.top,
                                x > patch.right ? x : patch.right, y, patch.count + 1};
            }
        }
    }
    return patch;
}

static void a_time_picks_the_nearest_frame(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "--time", "0.26", "-o", "a.png");
    assert_ball_frame("a.png", 3, 0);
    KINRENDER(0, "s.txt", "--time", "0.6");
    assert_string_equal(scratch_list("out"), "frame_00005.png");
    REFUSED("lasts 0.6 s", "s.txt", "--time", "0.7");
    REFUSED("no unit", "s.txt", "--time", "1s");
    REFUSED("not both", "s.txt", "--time", "0", "--frame", "0");
}

static void a_strobe_fades_what_moves_and_draws_the_rest_once(void **state) {
    (void)state;
    scratch_write("s.txt", BALL "box 1 1 1 { translate 3.4 1.4 0; color #00000080 }");
    KINRENDER(0, "s.txt", "-o", "plain.png");
    KINRENDER(0, "s.txt", "--strobe", "3", "--frames", "0-4", "-o", "a.png");
    const RgbaImage image = scratch_image("a.png");
    const uint8_t *row = image.pixels + (size_t)4 * 20 * 80;
    assert_pixel(image, 50, 20, BALL_RED, 0);
    assert_pixel(image, 65, 20, BALL_GREEN, 0);
    assert_true(0x30 < row[40] && row[40] < row[120] && row[120] < 0xe0);
    const size_t in_box = (size_t)4 * (6 * 80 + 74);
    assert_memory_equal(image.pixels + in_box, scratch_image("plain.png").pixels + in_box, 4);
    /* cairo 1.16's SVG backend never frees its snapshot of a group. */
    SHELL(0, "ASAN_OPTIONS=detect_leaks=0 \"$0\" s.txt --strobe 3 -o a.svg");
    assert_null(strstr(scratch_read("a.svg").data, "<image"));
    REFUSED("one picture", "s.txt", "--strobe", "3", "-o", "a.mp4");
    assert_contains(KINRENDER(0, "s.txt", "--strobe", "9", "-o", "a.png").err, "only 6 frames");
}

static void a_strobe_holds_every_moment_of_a_followed_actor(void **state) {
    (void)state;
    scratch_write("s.txt", "size 300 100; background white; ground none; shading flat\n"
                           "creature ball { speed 5; sphere 0.5 { color red } }; ball a; camera { "
                           "follow a; position 0 0 3 }");
    KINRENDER(0, "s.txt", "--strobe", "2", "-o", "a.png");
    const RgbaImage image = scratch_image("a.png");
    assert_in_range(find_patch(image, 0, 150, 0, 1, 20).left, 5, 60);
    assert_in_range(find_patch(image, 150, 300, 0, 1, 20).right, 240, 295);
}

static void a_contact_sheet_spreads_its_frames_from_first_to_last(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    SHELL(0, "\"$0\" - --grid 3x1 --size 600x300 --frames 1-5 -o a.png < s.txt");
    const RgbaImage image = scratch_image("a.png");
    assert_int_equal(image.width, 600);
    assert_int_equal(image.height, 300);
    for (int cell = 0; cell < 3; cell++) {
        const Patch panel = find_patch(image, 200 * cell, 200 * cell + 200, 1, 0, 100);
        const Patch ball = find_patch(image, 200 * cell, 200 * cell + 200, 0, 1, 100);
        const int across =
            80 * ((ball.left + ball.right) / 2 - panel.left) / (panel.right - panel.left);
        assert_in_range(panel.bottom - panel.top, 240, 300);
        assert_in_range(across, 19 + 20 * cell, 21 + 20 * cell);
    }
    REFUSED("as in 4x3", "s.txt", "--grid", "4", "-o", "a.png");
    REFUSED("too small", "s.txt", "--grid", "9x9", "-o", "a.png");
}

static void scenes_side_by_side_last_as_long_as_the_longest(void **state) {
    (void)state;
    scratch_write("short.txt",
                  "size 80 40; fps 10; frames 2; ground none; shading flat; camera { ortho 8; "
                  "position 0 0 5 }\n"
                  "sphere 0.9 { translate (10*t - 3) 0 0; color red }; background white");
    scratch_write("long.txt", BALL);
    KINRENDER(0, "short.txt", "long.txt", "--size", "400x200", "--grid", "2x1", "-j", "3");
    assert_string_equal(scratch_list("out"), BALL_FRAMES);
    const RgbaImage last = scratch_image("out/frame_00005.png");
    const RgbaImage second = scratch_image("out/frame_00001.png");
    assert_int_equal(find_patch(last, 0, 200, 0, 1, 100).left,
                     find_patch(second, 0, 200, 0, 1, 100).left);
    assert_in_range(find_patch(last, 200, 400, 0, 1, 100).left -
                        find_patch(second, 200, 400, 0, 1, 100).left,
                    96, 101);
    KINRENDER(0, "short.txt", "long.txt", "--size", "400x200", "--grid", "2x1", "--frame", "5",
              "-o", "a.png");
    assert_true(bytes_equal(scratch_read("a.png"), scratch_read("out/frame_00005.png")));
    REFUSED("no room", "short.txt", "long.txt", "--grid", "1x1");
    REFUSED("follows -o", "short.txt", "walk.mp4");
}

static void clips_share_one_scale_and_together_one_place(void **state) {
    (void)state;
    scratch_write("tall.bvh", CLIP("10", "2", "0 0 0\n0 0 0\n"));
    scratch_write("low.bvh", CLIP("6", "1", "12 0 0\n"));
    scratch_write("other_units.bvh", CLIP("1000", "1", "0 0 0\n"));
    KINRENDER(0, "tall.bvh", "low.bvh", "--together", "--size", "600x400", "-o", "a.png");
    RgbaImage image = scratch_image("a.png");
    image.height -= 25; /* the key */
    const Patch blue = find_patch(image, 0, 600, 2, 0, 100);
    const Patch orange = find_patch(image, 0, 600, 0, 2, 120);
    assert_true(blue.count > 100 && orange.count > 100 && blue.right < orange.left);
    assert_in_range(100 * (orange.bottom - orange.top) / (blue.bottom - blue.top), 55, 75);
    assert_contains(KINRENDER(0, "tall.bvh", "other_units.bvh", "--together", "-o", "a.svg").err,
                    "fitted by itself");
    REFUSED("2 to 8 clips", "tall.bvh", "--together");
}

static void a_strobe_of_clips_is_on_white_and_their_tints_do_not_mix(void **state) {
    (void)state;
    scratch_write("a.bvh", CLIP("10", "3", "0 0 0\n0 0 15\n0 0 30\n"));
    scratch_write("b.bvh", CLIP("10", "3", "0.2 0 0.2\n0.2 0 15.2\n0.2 0 30.2\n"));
    KINRENDER(0, "a.bvh", "b.bvh", "--together", "--strobe", "3", "--size", "600x400", "-o",
              "a.png");
    const RgbaImage image = scratch_image("a.png");
    assert_pixel(image, 0, 0, 0xffffffff, 0);
    int greenish = 0;
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + 4 * (size_t)i;
        greenish += pixel[1] > pixel[0] + 8 && pixel[1] > pixel[2];
    }
    assert_in_range(greenish, 0, 150); /* along the edge where they meet */
    scratch_write("s.txt", "background red; mocap m { file \"a.bvh\" }");
    KINRENDER(0, "s.txt", "--strobe", "2", "--size", "600x400", "-o", "a.png");
    assert_pixel(scratch_image("a.png"), 0, 0, 0xff0000ff, 0);
}

static void shards_with_whole_files_give_the_whole_result(void **state) {
    (void)state;
    scratch_write("s.txt", BALL);
    KINRENDER(0, "s.txt", "-o", "whole/", "--poses", "whole/p.csv", "--masks", "whole/masks",
              "--coco", "whole/c.json");
    SHELL(0,
          "\"$0\" s.txt -o - --format y4m > whole/s.y4m && \"$0\" export s.txt -o whole/s.bvh && "
          "for k in 1 2 3; do set -- s.txt --shard $k/3 --whole-files; "
          "\"$0\" \"$@\" -o parts/ --poses parts/p.csv --masks parts/masks --coco parts/c.json && "
          "\"$0\" \"$@\" -o - --format y4m >> "
          "parts/s.y4m && "
          "\"$0\" export \"$@\" -o parts/s.bvh || exit; done");
    TOOL(0, "diff", "-r", "whole", "parts");
    SHELL(0, "for k in 1 2; do \"$0\" s.txt --shard $k/2 -o parts/ --coco parts/$k.json; done; "
             "\"$0\" join parts/2.json parts/1.json -o parts/c.json");
    TOOL(0, "cmp", "whole/c.json", "parts/c.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_time_picks_the_nearest_frame),
        SCRATCH_TEST(a_strobe_fades_what_moves_and_draws_the_rest_once),
        SCRATCH_TEST(a_strobe_holds_every_moment_of_a_followed_actor),
        SCRATCH_TEST(a_contact_sheet_spreads_its_frames_from_first_to_last),
        SCRATCH_TEST(scenes_side_by_side_last_as_long_as_the_longest),
        SCRATCH_TEST(clips_share_one_scale_and_together_one_place),
        SCRATCH_TEST(a_strobe_of_clips_is_on_white_and_their_tints_do_not_mix),
        SCRATCH_TEST(shards_with_whole_files_give_the_whole_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
