/* A glTF character as an actor. Its joints and animations are described in support/model_files.h.
 */

#include "support/mistakes.h"
#include "support/model_files.h"
#include "support/program.h"
#include "support/take.h"

#define PUPPET "model m { file \"puppet.gltf\"; "

static Take *open_puppet(const char *words, double time_s) {
    write_puppet();
    Take *take = take_open(PUPPET "%s }", words);
    take_seek(take, time_s);
    return take;
}

static void assert_joint_at(const char *words, double time_s, const char *joint, Vec3 wanted) {
    Take *take = open_puppet(words, time_s);
    const Vec3 at = take_at(take, joint);
    if (!(vec3_distance(at, wanted) < 1e-5)) {
        fail_msg("with '%s', %s is at %g %g %g", words, joint, at.x, at.y, at.z);
    }
    take_close(take);
}

static Bounds shape_bounds(const char *words, double time_s, size_t shape) {
    Take *take = open_puppet(words, time_s);
    const PlacedSolid placed = pose_solid(take->scene, take->pose, shape);
    const Bounds bounds = solid_bounds(&placed);
    take_close(take);
    return bounds;
}

static void it_is_fitted_to_face_x_unless_it_has_units(void **state) {
    (void)state;
    assert_joint_at("", 0, "m.hand_l", (Vec3){0, 1.4, -0.8});
    assert_joint_at("height 3.4", 0, "m.hand_l", (Vec3){0, 2.8, -1.6});
    assert_joint_at("units 0.1", 0, "m.hand_l", (Vec3){8, 14, 0});
    assert_joint_at("", 0, "m.head_2", (Vec3){0, 1.5, 0});
}

static void our_own_export_keeps_its_facing(void **state) {
    (void)state;
    scratch_write("s.txt", "frames 1; creature dart { joint body { box 1 1 1; joint nose { "
                           "translate 0.5 0 0 } } }; dart");
    KINRENDER(0, "export", "s.txt", "-o", "dart.glb");
    Take *take = take_open("model m { file \"dart.glb\" }");
    take_seek(take, 0);
    assert_at_most(vec3_distance(take_at(take, "m.nose"), (Vec3){0.5, 0.5, 0}), 1e-6);
    take_close(take);
}

static void what_is_attached_is_in_metres(void **state) {
    (void)state;
    assert_joint_at("attach head { joint hat { translate 0 0.3 0 } }", 0, "m.hat",
                    (Vec3){0, 1.8, 0});
}

static void keys_blend_as_the_file_says(void **state) {
    (void)state;
    const double side = 0.6 * sqrt(0.5);
    assert_joint_at("units 0.01; play Wave", 0.5, "m.hand_l", (Vec3){0.2 + side, 1.4 + side, 0});
    assert_joint_at("play hop", 0.4, "m.hips", (Vec3){0, 0.9, 0});
    assert_joint_at("play \"Rig|Hop\"", 0.5, "m.hips", (Vec3){0, 1, 0});
    assert_joint_at("play Glide", 0.5, "m.hips", (Vec3){0.1, 0.9, 0});
}

static void a_play_repeats_unless_it_has_a_start(void **state) {
    (void)state;
    assert_joint_at("play Hop", 2.75, "m.hips", (Vec3){0, 1, 0});
    assert_joint_at("play Hop { from 0 }", 2.75, "m.hips", (Vec3){0, 0.9, 0});
    assert_joint_at("play Hop { from 0; loop; weight 0.5 }", 2.75, "m.hips", (Vec3){0, 0.95, 0});
}

/* Attached joints are sorted in among the bones. */
static void the_skin_follows_its_bones(void **state) {
    (void)state;
    const Bounds at_rest = shape_bounds("", 0, 0);
    assert_within(at_rest.low.y, 0, 1e-6);
    assert_within(at_rest.low.z, -0.9, 1e-6);
    const char *raised = "attach head { joint hat }; play Wave { start 1; loop off; to 9 }";
    assert_within(shape_bounds(raised, 1, 0).high.y, 2.1, 1e-6);
}

static void morph_targets_follow_their_plays(void **state) {
    (void)state;
    assert_within(shape_bounds("", 0.5, 1).high.y, 1.7, 1e-6);
    assert_within(shape_bounds("play Idle", 0.5, 1).high.y, 1.8, 1e-6);
    assert_within(shape_bounds("play Idle { weight 0.5 }", 0.5, 1).high.y, 1.75, 1e-6);
}

static void hiding_leaves_out_a_mesh_or_all_of_a_group(void **state) {
    (void)state;
    const char *const cases[] = {"hide head_2", "hide hips", "hide Body"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Take *take = open_puppet(cases[i], 0);
        assert_int_equal(take->scene->shapes.count, 1);
        assert_true((take->scene->shapes.items[0].mesh->skin == NULL) == (i == 2));
        take_close(take);
    }
}

static void copies_share_their_mesh_and_a_colour_replaces_the_files(void **state) {
    (void)state;
    write_model_files();
    Scene *scene =
        scene_from_text("mesh \"ball.stl\"; joint j { color red; mesh \"ball.stl\" }\n" PUPPET
                        "}\nmodel { file \"puppet.gltf\"; color red }");
    const Shape *shapes = scene->shapes.items;
    assert_ptr_equal(shapes[0].mesh, shapes[1].mesh);
    assert_ptr_equal(shapes[2].mesh, shapes[4].mesh);
    assert_true(!shapes[0].has_color && shapes[1].has_color);
    assert_true(!shapes[2].has_color && shapes[4].has_color);
    scene_destroy(scene);
}

/* The head's own x points to its left. */
static void it_looks_with_its_face_and_poses_from_its_rest(void **state) {
    (void)state;
    const double side = sqrt(0.5);
    assert_joint_at("attach head { joint nose { translate 0 0 1 } }; look_at 5 1.5 5", 1, "m.nose",
                    (Vec3){side, 1.5, side});
    assert_joint_at("action lean { pose Rig { rotate_x 90 } }; play lean", 1, "m.head",
                    (Vec3){1.5, 0, 0});
}

static void it_walks_on_its_soles_and_swings_its_arms(void **state) {
    (void)state;
    Take *take = open_puppet("leg foot_l; leg foot_r { phase 0.5 }; walk", 0);
    double agreement = 0;
    for (int frame = 30; frame < 90; frame++) {
        take_seek(take, frame / 30.0);
        const Vec3 feet = vec3_sub(take_at(take, "m.foot_l"), take_at(take, "m.foot_r"));
        agreement += feet.x * (take_at(take, "m.hand_r").x - take_at(take, "m.hand_l").x);
        assert_within(lesser(take_at(take, "m.foot_l").y, take_at(take, "m.foot_r").y), 0.1, 1e-3);
        assert_true(take_at(take, "m.hand_l").y < 1);
        assert_within(vec3_distance(take_at(take, "m.boot"), take_at(take, "m.foot_l")), 0, 1e-6);
    }
    assert_true(agreement > 1);
    assert_within(take_at(take, "m.hips").x, 3, 0.5);
    take_close(take);
}

static void a_file_is_a_scene_as_long_as_its_animation(void **state) {
    (void)state;
    write_model_files();
    const char *info = KINRENDER(0, "info", "puppet.gltf", "--play", "glide").out.data;
    assert_contains(info, "frames    30\n");
    assert_contains(info, "and 4 animations\n  Wave Rig|Hop Glide Idle\n");
    assert_contains(KINRENDER(0, "info", "ball.stl").out.data, "ball (model)");
    REFUSED("did you mean 'Wave'?", "info", "puppet.gltf", "--play", "Wove");
    REFUSED("--play is for a glTF", "info", "strider.urdf", "--play", "Wave");
    REFUSED("--motion is for a URDF", "info", "puppet.gltf", "--motion", "greet.csv");
}

static void mistakes_are_explained(void **state) {
    (void)state;
    write_puppet();
    static const Mistake mistakes[] = {
        {"@model m", "needs a 'file", ""},
        {"model m { file @\"gone.glb\"; play Run; attach head { sphere 1 } }",
         "cannot read gone.glb", ""},
        {"model m { file @\"walk.bvh\" }", "no format that a model takes", "'mocap'"},
        {PUPPET "units 1; height @2 }", "keep one of them", ""},
        {PUPPET "hide @Bodi }", "no joint 'Bodi'", "'Body'"},
        {PUPPET "@angle hips 5 }", "whose file is a URDF", "'play'"},
        {PUPPET "play @Dance }", "no action 'Dance'", "Wave, Rig|Hop"},
    };
    assert_mistakes(mistakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_is_fitted_to_face_x_unless_it_has_units),
        SCRATCH_TEST(our_own_export_keeps_its_facing),
        SCRATCH_TEST(what_is_attached_is_in_metres),
        SCRATCH_TEST(keys_blend_as_the_file_says),
        SCRATCH_TEST(a_play_repeats_unless_it_has_a_start),
        SCRATCH_TEST(the_skin_follows_its_bones),
        SCRATCH_TEST(morph_targets_follow_their_plays),
        SCRATCH_TEST(hiding_leaves_out_a_mesh_or_all_of_a_group),
        SCRATCH_TEST(copies_share_their_mesh_and_a_colour_replaces_the_files),
        SCRATCH_TEST(it_looks_with_its_face_and_poses_from_its_rest),
        SCRATCH_TEST(it_walks_on_its_soles_and_swings_its_arms),
        SCRATCH_TEST(a_file_is_a_scene_as_long_as_its_animation),
        SCRATCH_TEST(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
