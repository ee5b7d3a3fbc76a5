#include "support/program.h"
#include "support/sampling.h"
#include "support/take.h"

static void a_table_has_a_row_for_each_joint_that_exists(void **state) {
    (void)state;
    scratch_write("scene.txt", "size 200 100; fps 2; frames 2; camera { position 0 0 4; focal 1 }\n"
                               "ground none; joint a { translate t 0.5 0 }\n"
                               "creature k { joint b {} }; k late { at 0 9; appear 0.4 }");
    assert_string_equal(KINRENDER(0, "export", "scene.txt", "-o", "-").out.data,
                        "frame,time,actor,joint,x,y,z,px,py,contact,visible\n"
                        "0,0.000000,scene,a,0.0000000,0.5000000,0.0000000,100.0000,25.0000,0,1\n"
                        "1,0.500000,scene,a,0.5000000,0.5000000,0.0000000,125.0000,25.0000,0,1\n"
                        "1,0.500000,late,b,0.0000000,0.0000000,9.0000000,,,0,0\n");
}

static void a_render_writes_the_same_table(void **state) {
    (void)state;
    scratch_write("scene.txt", "size 64 48; spider");
    KINRENDER(0, "export", "scene.txt", "--frames", "30-60:10", "-o", "alone.csv", "-j", "1");
    KINRENDER(0, "scene.txt", "--frames", "30-60:10", "--poses", "beside.csv", "-j", "3");
    assert_true(bytes_equal(scratch_read("alone.csv"), scratch_read("beside.csv")));
    assert_contains(scratch_read("alone.csv").data, ",1,1\n");
}

static void imported_names_stay_text_and_have_no_contact(void **state) {
    (void)state;
    scratch_write("clip.bvh", "ROOT =SUM(1,2) { JOINT say \"hi\" { OFFSET 0 1 0 } }\n"
                              "MOTION\nFrames: 0\nFrame Time: 1\n");
    const char *table = KINRENDER(0, "export", "clip.bvh", "-o", "-").out.data;
    assert_contains(table, ",\"'=SUM(1,2)\",");
    assert_contains(table, ",\"say \"\"hi\"\"\",");
    assert_contains(table, ",,1\n");
}

static void a_bvh_plays_back_as_the_motion(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "ground { height 0.1*x }; humanoid m { path 0 0, 1 0, 1 -2; scale 1.2 }",
        "creature k { joint a { scale 1 (1+t) 1; rotate_x (200*t); joint b { translate t 1 0 } }\n"
        "  joint c { rotate_z 90; rotate_x (90*t); joint d { translate 0 0 1 } } }\n"
        "k m { speed 1; heading (50*t) }"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scratch_write("scene.txt", scenes[i]);
        KINRENDER(0, "export", "scene.txt", "-o", "walk.bvh");
        Take *source = take_open("%s", scenes[i]);
        Take *copy = take_open("mocap m { file \"walk.bvh\"; units 1 }");
        const size_t extra = copy->scene->joints.count - source->scene->joints.count;
        assert_int_equal(extra, i);
        for (int frame = 0; frame < 120; frame += 17) {
            take_seek(source, frame / 30.0);
            take_seek(copy, frame / 30.0);
            for (size_t k = 0; k < source->scene->joints.count; k++) {
                assert_string_equal(copy->scene->joints.items[k + extra].name,
                                    source->scene->joints.items[k].name);
                assert_at_most(vec3_distance(copy->pose->joints[k + extra].origin,
                                             source->pose->joints[k].origin),
                               2e-5);
            }
        }
        take_close(source);
        take_close(copy);
    }
}

static void a_selection_sets_a_bvhs_rate(void **state) {
    (void)state;
    scratch_write("scene.txt", "fps 20; joint \"left arm\" { rotate_z t }");
    KINRENDER(0, "export", "scene.txt", "--frames", "10-30:5", "-o", "arm.bvh");
    assert_contains(scratch_read("arm.bvh").data, "ROOT left_arm\n");
    assert_contains(scratch_read("arm.bvh").data, "Frames: 5\nFrame Time: 0.25000");
    assert_contains(KINRENDER(0, "export", "scene.txt", "--frames", "1,2,9", "-o", "arm.bvh").err,
                    "uneven gaps");
}

static void a_glb_is_the_same_with_any_threads(void **state) {
    (void)state;
    scratch_write("scene.txt", "duration 1; flamingo");
    KINRENDER(0, "export", "scene.txt", "-o", "one.glb", "-j", "1");
    KINRENDER(0, "export", "scene.txt", "-o", "four.GLB", "-j", "4");
    assert_memory_equal(scratch_read("one.glb").data, "glTF", 4);
    assert_true(bytes_equal(scratch_read("one.glb"), scratch_read("four.GLB")));
}

static void a_doubtful_export_is_refused_and_writes_nothing(void **state) {
    (void)state;
    scratch_write("scene.txt", "duration 1; spider bot; flamingo bird { appear 5 }");
    assert_contains(KINRENDER(2, "export", "scene.txt", "-o", "a.bvh").err, "bot, bird");
    assert_contains(KINRENDER(2, "export", "scene.txt", "-o", "a.bvh", "--actor", "bott").err,
                    "did you mean 'bot'");
    assert_contains(KINRENDER(2, "export", "scene.txt", "-o", "a.bvh", "--actor", "bird").err,
                    "none of the selected frames");
    assert_contains(KINRENDER(2, "export", "scene.txt", "-o", "a.fbx").err, "NAME.glb");
    assert_string_equal(scratch_list("."), "scene.txt");
}

static void a_clip_is_never_written_over_itself(void **state) {
    (void)state;
    const char *clip = "ROOT a { OFFSET 0 1 0 }\nMOTION\nFrames: 0\nFrame Time: 1\n";
    scratch_write("clip.bvh", clip);
    KINRENDER(2, "export", "clip.bvh", "-o", "./clip.bvh");
    assert_string_equal(scratch_read("clip.bvh").data, clip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_table_has_a_row_for_each_joint_that_exists),
        SCRATCH_TEST(a_render_writes_the_same_table),
        SCRATCH_TEST(imported_names_stay_text_and_have_no_contact),
        SCRATCH_TEST(a_bvh_plays_back_as_the_motion),
        SCRATCH_TEST(a_selection_sets_a_bvhs_rate),
        SCRATCH_TEST(a_glb_is_the_same_with_any_threads),
        SCRATCH_TEST(a_doubtful_export_is_refused_and_writes_nothing),
        SCRATCH_TEST(a_clip_is_never_written_over_itself)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
