#include "import/clip/clip.h"

#include "loader/load.h"
#include "support/program.h"
#include "support/sampling.h"

#include <string.h>

#define ONE_BONE(channels)                                                                         \
    "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS " channels "\nEnd Site\n{\nOFFSET 0 1 0\n}\n}\n"
#define TIMING(frames) "MOTION\nFrames: " #frames "\nFrame Time: 0.5\n"
#define TWO_BONES                                                                                  \
    "ROOT a { OFFSET 0 0 0\nJOINT b { OFFSET 0 4 0 CHANNELS 3 Xposition Yposition Zposition } }\n"

static const ClipOptions AS_WRITTEN = {.units = 1};

typedef struct {
    Arena arena;
    Diagnostics diags;
    Buffer messages;
} Bench;

static int open_bench(void **state) {
    *state = test_calloc(1, sizeof(Bench));
    return 0;
}

static int close_bench(void **state) {
    Bench *bench = *state;
    arena_free(&bench->arena);
    buffer_free(&bench->messages);
    test_free(bench);
    return 0;
}

static const Clip *try_parse(Bench *bench, const char *text, ClipOptions options) {
    const Source source = {"clip.bvh", text, strlen(text)};
    const Clip *clip = clip_parse(&bench->arena, &source, options, &bench->diags);
    buffer_clear(&bench->messages);
    diag_format(&bench->diags, true, false, &bench->messages);
    diag_free(&bench->diags);
    return clip;
}

static const Clip *parse(Bench *bench, const char *text, ClipOptions options) {
    const Clip *clip = try_parse(bench, text, options);
    if (clip == NULL) {
        fail_msg("%s", buffer_text(&bench->messages));
    }
    return clip;
}

static void assert_origin(const Clip *clip, size_t joint, double time_s, Vec3 origin) {
    assert_at_most(vec3_distance(clip_joint_at(clip, joint, time_s).origin, origin), 1e-9);
}

static void rotations_multiply_in_the_order_listed(void **state) {
    static const Vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const double angles_deg[] = {25, -70, 140};
    for (int i = 0; i < 6; i++) {
        const int order[] = {i % 3, (i + 1 + i / 3) % 3, (i + 2 - i / 3) % 3};
        Buffer text = {0};
        buffer_printf(&text,
                      ONE_BONE("5 %crotation Zposition %crotation %crotation Xposition")
                          TIMING(1) "25 3 -70 140 2\n",
                      "XYZ"[order[0]], "XYZ"[order[1]], "XYZ"[order[2]]);
        Affine expected = affine_translation((Vec3){2, 0, 3});
        for (int k = 0; k < 3; k++) {
            const Affine turn = affine_rotation(axes[order[k]], radians(angles_deg[k]));
            expected = affine_multiply(&expected, &turn);
        }
        const Clip *clip = parse(*state, buffer_text(&text), AS_WRITTEN);
        assert_at_most(frame_distance(clip_joint_at(clip, 0, 0), expected), 1e-12);
        assert_int_equal(clip->joints[0].order.axes[1], order[1]);
        buffer_free(&text);
    }
}

static void exporters_habits_read_alike(void **state) {
    static const char *const texts[] = {
        ONE_BONE("2 Xposition Yposition") TIMING(1) "1.5 -2",
        ONE_BONE("2 XPOSITION yposition") "motion\nframes:1\nFrameTime : .5\n\t+15e-1  -2.\n\n",
        ONE_BONE("3 Xposition Xscale Yposition") TIMING(1) "1.5 9\n-2.000000000000000000000\n\x1a",
        "# a remark\nHIERARCHY ROOT a {CHANNELS 1 Xposition OFFSET 7 -2 0 // more\n"
        "End Site tip { OFFSET 0 1 0 CHANNELS 0 }}" TIMING(1) "1.5\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Clip *clip = parse(*state, texts[i], AS_WRITTEN);
        assert_int_equal(clip->joint_count, 1);
        assert_origin(clip, 0, 0, (Vec3){1.5, -2, 0});
        assert_int_equal(((Bench *)*state)->messages.length, 0);
    }
}

static void a_file_may_have_any_line_ends(void **state) {
    (void)state;
    static const char text[] =
        "\xef\xbb\xbfHIERARCHY\r\nROOT a\r{\nOFFSET 0 0 0\r"
        "CHANNELS 1 Xrotation\r}\rMOTION\rFrames: 2\rFrame Time: 0.04\r1\r2\r\x1a";
    Diagnostics diags = {0};
    Scene *scene = scene_load_bytes("clip.BVH", text, strlen(text), &(Overrides){0}, &diags);
    assert_int_equal(diags.count, 0);
    assert_int_equal(scene->frame_count, 2);
    assert_within(scene->fps, 25, 1e-9);
    scene_destroy(scene);
}

static void names_keep_their_spaces_and_become_unique(void **state) {
    const Clip *clip = parse(*state,
                             "ROOT rig:Left Arm.001 \n{ JOINT \"b\" {} JOINT b {} JOINT b_2 {}\n"
                             "JOINT {} }\nROOT c {}" TIMING(0),
                             AS_WRITTEN);
    static const char *const names[] = {"rig:Left Arm.001", "b", "b_2", "b_2_2", "joint", "c"};
    assert_int_equal(clip->joint_count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(clip->joints[i].name, names[i]);
    }
    assert_int_equal(clip->joints[5].parent, -1);
}

static void positions_replace_an_offset_unless_that_collapses_the_skeleton(void **state) {
    const char *whole = TWO_BONES TIMING(1) "0 3.5 0";
    const char *shift = TWO_BONES TIMING(1) "0 0.5 0";
    assert_origin(parse(*state, whole, AS_WRITTEN), 1, 0, (Vec3){0, 3.5, 0});
    assert_origin(parse(*state, shift, AS_WRITTEN), 1, 0, (Vec3){0, 4.5, 0});
    assert_origin(parse(*state, TWO_BONES TIMING(3) "0 0 0\n0 4 0\n0 4 0", AS_WRITTEN), 1, 1,
                  (Vec3){0, 4, 0});
    assert_origin(parse(*state, whole, (ClipOptions){.units = 2, .offsets = CLIP_OFFSETS_ADD}), 1,
                  0, (Vec3){0, 15, 0});
    assert_origin(parse(*state, shift, (ClipOptions){.units = 1, .offsets = CLIP_OFFSETS_REPLACE}),
                  1, 0, (Vec3){0, 0.5, 0});
}

static void rotations_blend_on_the_sphere(void **state) {
    const Clip *clip =
        parse(*state, ONE_BONE("2 Xposition Zrotation") TIMING(2) "0 170\n4 -150\n", AS_WRITTEN);
    Affine expected = affine_rotation((Vec3){0, 0, 1}, radians(180));
    expected.origin.x = 1;
    assert_at_most(frame_distance(clip_joint_at(clip, 0, 0.125), expected), 1e-12);
}

static void a_clip_holds_its_last_pose_or_loops(void **state) {
    const char *text = ONE_BONE("1 Xposition") TIMING(3) "0\n2\n1\n";
    assert_origin(parse(*state, text, AS_WRITTEN), 0, 1e9, (Vec3){1, 0, 0});
    const Clip *loop = parse(*state, text, (ClipOptions){.units = 1, .loops = true});
    assert_origin(loop, 0, 1.25, (Vec3){0.5, 0, 0});
    assert_origin(loop, 0, 302, (Vec3){2, 0, 0});
}

static void a_travelling_loop_cuts_back_without_sliding(void **state) {
    const Clip *loop = parse(*state, ONE_BONE("1 Xposition") TIMING(3) "0\n9\n10\n",
                             (ClipOptions){.units = 1, .loops = true});
    assert_origin(loop, 0, 1.25, (Vec3){10, 0, 0});
    assert_origin(loop, 0, 1.5, (Vec3){0, 0, 0});
}

static void no_frames_give_the_rest_pose(void **state) {
    const Clip *clip = parse(*state, TWO_BONES TIMING(0), AS_WRITTEN);
    assert_int_equal(clip->frame_count, 1);
    assert_origin(clip, 1, 0, (Vec3){0, 4, 0});
}

static void spare_rows_are_left_out_with_a_warning(void **state) {
    Bench *bench = *state;
    const Clip *clip = parse(bench, TWO_BONES TIMING(1) "0 4 0\n0 5 0\n", AS_WRITTEN);
    assert_origin(clip, 1, 9, (Vec3){0, 4, 0});
    assert_contains(buffer_text(&bench->messages), "clip.bvh:7:1: warning: the clip declares 1");
}

static void a_broken_clip_is_refused_with_its_line(void **state) {
    static const char *const cases[][2] = {
        {TWO_BONES TIMING(3) "0 4 0\n0 4\n0 4 0\n0\n", ":7:1: error: too few values"},
        {TWO_BONES TIMING(2) "0 4 0\n0 4 0 0\n", ":7:1: error: too many values"},
        {TWO_BONES TIMING(9999999) "0 4 0\n", ":6:6: error: too few values"},
        {TWO_BONES TIMING(1) "0 nan 0\n", ":6:3: error: expected a number, but found 'nan'"},
        {TWO_BONES TIMING(1) "0 0x4 0\n", ":6:3: error: expected a number"},
        {TWO_BONES TIMING(1) "0 4,5 0\n", "decimal points"},
        {TWO_BONES TIMING(1) "0 1e999 0\n", ":6:3: error: expected a number below"},
        {TWO_BONES TIMING(1.5), ":4:9: error: the number of frames"},
        {TWO_BONES "MOTION\nFrames: 1\nFrame Time: 0\n0 4 0", ":5:13: error: the Frame Time"},
        {TWO_BONES "Frames: 1", ":3:1: error: expected MOTION"},
        {ONE_BONE("2 Xposition Wrotation"), ":5:22: error: expected a channel"},
        {"ROOT a {\nOFFSET 0 0\n}", ":3:1: error: expected three numbers"},
        {"ROOT a {\nJOINT b {\n}\n", ":3:2: error: expected OFFSET, CHANNELS"},
        {"<html>", ":1:1: error: expected a BVH clip's HIERARCHY"}};
    Bench *bench = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(try_parse(bench, cases[i][0], AS_WRITTEN));
        assert_contains(buffer_text(&bench->messages), cases[i][1]);
    }
}

static void a_very_deep_skeleton_needs_no_deep_stack(void **state) {
    enum {
        DEPTH = 100000
    };
    Buffer text = {0};
    for (int i = 0; i < DEPTH; i++) {
        buffer_print(&text, "JOINT a { OFFSET 0 1 0\n");
    }
    for (int i = 0; i < DEPTH; i++) {
        buffer_print(&text, "}");
    }
    buffer_print(&text, TIMING(0));
    assert_string_equal(parse(*state, buffer_text(&text), AS_WRITTEN)->joints[DEPTH - 1].name,
                        "a_100000");
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_multiply_in_the_order_listed),
        cmocka_unit_test(exporters_habits_read_alike),
        cmocka_unit_test(a_file_may_have_any_line_ends),
        cmocka_unit_test(names_keep_their_spaces_and_become_unique),
        cmocka_unit_test(positions_replace_an_offset_unless_that_collapses_the_skeleton),
        cmocka_unit_test(rotations_blend_on_the_sphere),
        cmocka_unit_test(a_clip_holds_its_last_pose_or_loops),
        cmocka_unit_test(a_travelling_loop_cuts_back_without_sliding),
        cmocka_unit_test(no_frames_give_the_rest_pose),
        cmocka_unit_test(spare_rows_are_left_out_with_a_warning),
        cmocka_unit_test(a_broken_clip_is_refused_with_its_line),
        cmocka_unit_test(a_very_deep_skeleton_needs_no_deep_stack)};
    return cmocka_run_group_tests(tests, open_bench, close_bench);
}
