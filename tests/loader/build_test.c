/* What valid statements put in the scene. */
#include "support/mistakes.h"

#include <string.h>

static void assert_colors(const char *text, const char *expected) {
    Scene *scene = scene_from_text(text);
    Buffer colors = {0};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Color color = scene->shapes.items[i].color;
        buffer_printf(&colors, "%s%02lx%02lx%02lx", i > 0 ? " " : "", lroundf(255 * color.red),
                      lroundf(255 * color.green), lroundf(255 * color.blue));
    }
    assert_string_equal(buffer_text(&colors), expected);
    buffer_free(&colors);
    scene_destroy(scene);
}

static int64_t frames_of(const char *text, Overrides overrides) {
    Scene *scene = scene_from_text_with(text, &overrides);
    const int64_t count = scene->frame_count;
    scene_destroy(scene);
    return count;
}

static void one_word_takes_the_defaults(void **state) {
    (void)state;
    Scene *scene = scene_from_text("flamingo");
    assert_true(scene->width == 1280 && scene->height == 720 && scene->frame_count == 120);
    assert_true(scene->fps == 30 && scene->timestep_s == 1.0 / 120 && scene->seed == 1);
    assert_true(scene->background.is_sky && !scene->flat_shading && !scene->camera.has_position);
    assert_true(scene->arena_size.x == 12 && scene->arena_size.y == 8);
    assert_int_equal(scene->ground.kind, GROUND_FLOOR);
    scene_destroy(scene);
}

static void the_frames_follow_from_the_length_and_the_rate(void **state) {
    (void)state;
    assert_int_equal(frames_of("duration 10; fps 30000/1001", (Overrides){0}), 300);
    assert_int_equal(frames_of("duration 0.35; fps 10", (Overrides){.fps = "100"}), 35);
    assert_int_equal(frames_of("frames 7", (Overrides){.fps = "60"}), 7);
    assert_int_equal(frames_of("frames 7", (Overrides){.duration = "1/2"}), 15);
    assert_int_equal(frames_of("spider; loop spider", (Overrides){0}), 24);
    assert_int_equal(frames_of("frames 8; loop spider; spider", (Overrides){0}), 8);
    assert_int_equal(frames_of("duration 1e9", (Overrides){.duration = "1"}), 30);
}

static void options_are_read_as_the_scenes_own_values(void **state) {
    (void)state;
    Scene *scene = scene_from_text_with(
        "size 400 200; seed 3; text \"a\" { at 40 20; size 30 }; line 0 0 0, 1 1 1 { width 6 }",
        &(Overrides){.size = "200x100", .seed = "9"});
    const Caption *caption = &scene->captions.items[0];
    assert_true(scene->width == 200 && scene->height == 100 && scene->seed == 9);
    assert_true(caption->corner_px.x == 20 && caption->corner_px.y == 10 && caption->size_px == 15);
    assert_true(scene->shapes.items[0].width_px == 3);
    scene_destroy(scene);
    assert_refused_with("prey", &(Overrides){.duration = "4s"}, "no unit");
    assert_refused_with("prey", &(Overrides){.fps = "29,97"}, "decimal comma");
    assert_refused_with("prey", &(Overrides){.size = "640"}, "--size");
    assert_refused_with("spider; loop spider", &(Overrides){.fps = "9"}, "takes no --fps");
}

static void colours_are_inherited_and_an_actor_replaces_only_those(void **state) {
    (void)state;
    static const char kind[] = "creature k { sphere 1; color red; joint a { color lime; sphere 1; "
                               "sphere 1 { color blue } } }\n";
    Buffer text = {0};
    buffer_printf(
        &text, "%s k; k { color white; attach a { sphere 1; joint b { color black; sphere 1 } } }",
        kind);
    assert_colors(buffer_text(&text), "ff0000 00ff00 0000ff ffffff ffffff 0000ff ffffff 000000");
    buffer_free(&text);
    assert_colors("color red; joint a { joint b { sphere 1 } }", "ff0000");
    assert_colors("repeat i 2 { sphere 1 { color if(i, tan, mix(#000, #fff, 0.2)) } }",
                  "333333 d2b48c");
    assert_colors("sphere 1 { color hsl(240, 100, 50) }; sphere 1 { color rgb(100%, 0, 51) }",
                  "0000ff ff0033");
}

static void joints_are_depth_first_with_attached_ones_among_them(void **state) {
    (void)state;
    Scene *scene = scene_from_text("creature k { joint a { joint b }; chain c i 2 { end { joint "
                                   "\"the tip\" { sphere 1 } } } }\n"
                                   "k { attach b { joint hat }; attach hat { joint pin } }");
    Buffer tree = {0};
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        buffer_printf(&tree, "%s<%d+%d ", joint->name, joint->parent, joint->descendant_count);
    }
    assert_string_equal(buffer_text(&tree),
                        "a<-1+3 b<0+2 hat<1+1 pin<2+0 c0<-1+2 c1<4+1 the tip<5+0 ");
    assert_int_equal(scene->shapes.items[0].joint, scene_joint(scene, "k", "the tip"));
    buffer_free(&tree);
    scene_destroy(scene);
}

static void solvers_keep_their_order_and_find_their_targets(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        "creature k { joint a; joint m; aim a { target m }; aim m { target 1 2 3 } }\n"
        "aim k.a { target k2 }\n"
        "k { aim a { target m } }\n"
        "aim k.a { target 1 2 3 }\n"
        "k\n"
        "marker m { position 0 0 0 }");
    static const TargetKind kinds[] = {TARGET_ACTOR,    TARGET_JOINT,       TARGET_OWN_POINT,
                                       TARGET_MARKER,   TARGET_WORLD_POINT, TARGET_JOINT,
                                       TARGET_OWN_POINT};
    assert_int_equal(scene->solvers.count, COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_int_equal(scene->solvers.items[i].target.kind, kinds[i]);
    }
    assert_int_equal(scene->solvers.items[5].target.index, scene_joint(scene, "k2", "m"));
    scene_destroy(scene);
}

static void a_path_is_closed_in_three_ways(void **state) {
    (void)state;
    Scene *scene = scene_from_text(
        "prey { path 0 0, 1 0, 1 1 closed }; prey { closed; path 0,0, 1,0, 1,1, 0,0 }\n"
        "prey { path 0 0, 1 0, 1 0, 1 1 { closed } }");
    for (size_t i = 0; i < 3; i++) {
        assert_true(scene->actors.items[i].path_is_closed);
        assert_int_equal(scene->actors.items[i].path.count, 3);
    }
    scene_destroy(scene);
}

static void a_lens_arrives_as_a_focal_length(void **state) {
    (void)state;
    Scene *wide = scene_from_text("camera { position 0 0 1; fov 90 }");
    Scene *classic = scene_from_text("camera { classic 3.5 }");
    assert_within(wide->camera.focal.constant, 0.5, 1e-12);
    assert_true(classic->camera.focal.constant == 3.5 &&
                classic->camera.position[2].constant == 3.5);
    scene_destroy(wide);
    scene_destroy(classic);
}

static void assert_heights(const char *text, int columns, int rows, double cell,
                           const double *heights) {
    Scene *scene = scene_from_text(text);
    const Ground *ground = &scene->ground;
    const size_t extra = ground->kind == GROUND_MESH;
    assert_true(ground->columns == columns && ground->rows == rows && ground->cell_x == cell);
    assert_true(ground->left == -columns * cell / 2 && ground->back == -rows * cell / 2);
    assert_memory_equal(ground->heights, heights,
                        ((size_t)columns + extra) * ((size_t)rows + extra) * sizeof *heights);
    scene_destroy(scene);
}

static void the_ground_runs_along_x_from_the_least_z(void **state) {
    (void)state;
    assert_heights("ground { tiles { row 1 2 3; row 4 5 6 }; cell 2 }", 3, 2, 2,
                   (const double[]){1, 2, 3, 4, 5, 6});
    assert_heights("ground { size 4 2; cell 2; tiles { let k 3*x; height k+z } }", 2, 1, 2,
                   (const double[]){-3, 3});
    assert_heights("let x 4; ground { size x 2; cell 2; height x+10*z }", 2, 1, 2,
                   (const double[]){-12, -10, -8, 8, 10, 12});
    assert_heights(
        "ground { size 2 2; cell 2; let x 3*x; height x+c(z) }; curve c { key -1 0; key 1 10 }", 1,
        1, 2, (const double[]){-3, 3, 7, 13});
}

static void a_crowd_shares_its_expressions(void **state) {
    (void)state;
    Scene *scene = scene_from_text("creature c { param k 1; joint j { rotate_y sin(k * t) }; }\n"
                                   "c a; c b; c other { k 2 }");
    const Transform *turns = scene->transforms.items;
    assert_int_equal(turns[0].values[0].node, turns[1].values[0].node);
    assert_int_not_equal(turns[0].values[0].node, turns[2].values[0].node);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_shares_its_expressions),
        cmocka_unit_test(one_word_takes_the_defaults),
        cmocka_unit_test(the_frames_follow_from_the_length_and_the_rate),
        cmocka_unit_test(options_are_read_as_the_scenes_own_values),
        cmocka_unit_test(colours_are_inherited_and_an_actor_replaces_only_those),
        cmocka_unit_test(joints_are_depth_first_with_attached_ones_among_them),
        cmocka_unit_test(solvers_keep_their_order_and_find_their_targets),
        cmocka_unit_test(a_path_is_closed_in_three_ways),
        cmocka_unit_test(a_lens_arrives_as_a_focal_length),
        cmocka_unit_test(the_ground_runs_along_x_from_the_least_z),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
