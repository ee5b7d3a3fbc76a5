/* Clips that give only where their joints are. */
#include "support/mistakes.h"
#include "support/npy_file.h"
#include "support/program.h"
#include "support/take.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAMES = 20,
    JOINTS = 17
};

/* Human3.6M's skeleton, standing with y up and facing +z. */
static const int PARENTS[JOINTS] = {-1, 0, 1, 2, 0, 4, 5, 0, 7, 8, 9, 8, 11, 12, 8, 14, 15};
static const Vec3 SPANS[JOINTS] = {
    {0, 0.9, 0},   {-0.1, 0, 0},  {0, -0.45, 0}, {0, -0.45, 0},  {0.1, 0, 0},  {0, -0.45, 0},
    {0, -0.45, 0}, {0, 0.25, 0},  {0, 0.25, 0},  {0, 0.1, 0.03}, {0, 0.12, 0}, {0.17, 0, 0},
    {0, -0.28, 0}, {0, -0.25, 0}, {-0.17, 0, 0}, {0, -0.28, 0},  {0, -0.25, 0}};

/* It turns right round, while its limbs swing far. */
static void pose_at(int frame, Vec3 *places) {
    const Affine turn = affine_rotation((Vec3){0, 1, 0}, 0.33 * frame);
    for (int i = 0; i < JOINTS; i++) {
        const Affine swing =
            affine_rotation((Vec3){1, 0, 0}, SPANS[i].y < 0 ? sin(0.4 * frame + i) : 0);
        const Vec3 span = affine_vector(&turn, affine_vector(&swing, SPANS[i]));
        places[i] = i == 0 ? span : vec3_add(places[PARENTS[i]], span);
    }
}

typedef struct {
    Vec3 places[FRAMES][JOINTS];
} JointPlaces;

static JointPlaces whole_motion(void) {
    JointPlaces motion;
    for (int frame = 0; frame < FRAMES; frame++) {
        pose_at(frame, motion.places[frame]);
    }
    return motion;
}

static void write_places(const char *shape, const void *places, size_t bytes) {
    char header[100];
    (void)snprintf(header, sizeof header, "{'descr': '<f8', 'fortran_order': False, 'shape': %s}",
                   shape);
    Buffer file = npy_file(header, places, bytes);
    scratch_write_bytes("m.npy", file.data, file.length);
    buffer_free(&file);
}

static void write_array(const char *shape) {
    const JointPlaces motion = whole_motion();
    write_places(shape, &motion, sizeof motion);
}

static bool is_in_flesh(const Take *take, Vec3 point) {
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        const PlacedSolid placed = pose_solid(take->scene, take->pose, i);
        double enter = 0;
        double leave = 0;
        if (solid_ray(&placed, (Ray){point, {1, 0, 0}}, &enter, &leave) && enter <= 0 &&
            leave >= 0) {
            return true;
        }
    }
    return false;
}

static void joints_keep_their_places_and_every_bone_has_flesh(void **state) {
    (void)state;
    write_array("(20, 17, 3)");
    Take *take = take_open("ground none; mocap m { file \"m.npy\"; units 1; fps 10 }");
    for (int frame = 0; frame < FRAMES; frame++) {
        Vec3 places[JOINTS];
        pose_at(frame, places);
        take_seek(take, frame / 10.0);
        assert_at_most(vec3_distance(take_at(take, "m.left_ankle"), places[6]), 1e-9);
        assert_at_most(vec3_distance(take_at(take, "m.right_wrist"), places[16]), 1e-9);
        for (int i = 1; i < JOINTS; i++) {
            assert_true(is_in_flesh(take, vec3_mix(places[i], places[PARENTS[i]], 0.4)));
        }
    }
    take_close(take);
}

static void an_array_serves_as_a_scene(void **state) {
    (void)state;
    write_array("(20, 17, 3)");
    Diagnostics diags = {0};
    Scene *scene = scene_load("m.npy", NULL, NULL, &diags);
    assert_true(scene->fps == 20 && scene->frame_count == FRAMES);
    assert_string_equal(scene->joints.items[0].name, "pelvis");
    scene_destroy(scene);
}

static void parents_give_any_other_skeleton(void **state) {
    (void)state;
    write_array("(85, 4, 3)");
    Scene *scene = scene_from_text("mocap m { file \"m.npy\"; parents 2 0 -1 2 }");
    assert_int_equal(scene->joints.items[scene_joint(scene, "m", "joint1")].parent,
                     scene_joint(scene, "m", "joint0"));
    scene_destroy(scene);
    static const Mistake cases[] = {
        {"mocap { file @\"m.npy\" }", "4 joints, and no known skeleton", "parents"},
        {"mocap { file @\"m.npy\"; parents -1 0 }", "'parents' gives 2", ""},
        {"mocap { file @\"m.npy\"; parents -1 0 1 4 }", "count from 0 to 3", ""},
        {"mocap { file @\"m.npy\"; parents -1 2 1 0 }", "form a loop", ""},
    };
    assert_mistakes(cases);
}

static void another_shape_is_refused_with_the_way_out(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"(2, 263)", "recover_from_ric"},
                                           {"(20, 51)", "reshape"},
                                           {"(17, 3, 20)", "transpose"},
                                           {"(1, 20, 17, 3)", "array[0]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_array(cases[i][0]);
        const Mistake mistake[] = {{"mocap { file @\"m.npy\" }", cases[i][0], cases[i][1]}};
        assert_mistakes(mistake);
    }
}

static void padding_is_left_out_and_a_gap_is_refused(void **state) {
    (void)state;
    JointPlaces motion = whole_motion();
    memset(motion.places[18], 0, 2 * sizeof motion.places[0]);
    write_places("(20, 17, 3)", &motion, sizeof motion);
    const Outcome run = KINRENDER(0, "info", "m.npy");
    assert_contains(run.out.data, "frames    18");
    assert_contains(run.err, "only padding from frame 18");
    memset(motion.places[5], 0, sizeof motion.places[0]);
    write_places("(20, 17, 3)", &motion, sizeof motion);
    REFUSED("at one point in frame 5", "info", "m.npy");
}

static void joints_in_another_order_get_a_warning(void **state) {
    (void)state;
    JointPlaces motion = whole_motion();
    for (int frame = 0; frame < FRAMES; frame++) {
        const Vec3 hip = motion.places[frame][4];
        motion.places[frame][4] = motion.places[frame][6];
        motion.places[frame][6] = hip;
    }
    write_places("(20, 17, 3)", &motion, sizeof motion);
    static const Mistake warnings[] = {{"mocap { file @\"m.npy\" }", "another order", "parents"}};
    assert_warnings(warnings);
}

static void collars_on_the_spine_leave_the_chest_wider_than_deep(void **state) {
    (void)state;
    static const Vec3 places[] = {{0, 1, 0},      {0, 0.9, 0.1},  {0, 0.1, 0.1}, {0, 0.9, -0.1},
                                  {0, 0.1, -0.1}, {0, 1.5, 0},    {0, 1.7, 0},   {0, 1.5, 0},
                                  {0, 1.5, 0.25}, {0, 1.1, 0.25}, {0, 1.5, 0},   {0, 1.5, -0.25},
                                  {0, 1.1, -0.25}};
    write_places("(1, 13, 3)", places, sizeof places);
    Take *take =
        take_open("mocap m { file \"m.npy\"; units 1; parents -1 0 1 0 3 0 5 5 7 8 5 10 11 }");
    take_seek(take, 0);
    assert_true(is_in_flesh(take, (Vec3){0, 1.3, 0.13}));
    assert_false(is_in_flesh(take, (Vec3){0.13, 1.3, 0}));
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(joints_keep_their_places_and_every_bone_has_flesh),
        SCRATCH_TEST(an_array_serves_as_a_scene),
        SCRATCH_TEST(parents_give_any_other_skeleton),
        SCRATCH_TEST(another_shape_is_refused_with_the_way_out),
        SCRATCH_TEST(padding_is_left_out_and_a_gap_is_refused),
        SCRATCH_TEST(joints_in_another_order_get_a_warning),
        SCRATCH_TEST(collars_on_the_spine_leave_the_chest_wider_than_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
