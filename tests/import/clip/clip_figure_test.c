/* Rigs as exporters write them, and the figures that they become. */
#include "support/program.h"
#include "support/sampling.h"
#include "support/take.h"

/* In centimetres, with y up, facing +z. One with no name is an End Site. */
typedef struct {
    int depth;
    const char *name;
    Vec3 offset;
} RigNode;

/* clang-format off */
static const RigNode PERSON[] = {
    {0, "Hips", {0, 96, 0}},
    {1, "Chest", {0, 10, 0}},
    {2, "Neck", {0, 40, 0}}, {3, "Head", {0, 9, 0}}, {4, NULL, {0, 20, 0}},
    {2, "Pectoral", {4, 25, 3}}, {3, NULL, {6, -2, 19}},
    {2, "LeftArm", {18, 35, 0}}, {3, "LeftElbow", {28, 0, 0}}, {4, "LeftHand", {26, 0, 0}},
    {5, NULL, {17, 0, 0}},
    {2, "RightArm", {-18, 35, 0}}, {3, "RightElbow", {-28, 0, 0}}, {4, "RightHand", {-26, 0, 0}},
    {5, NULL, {-17, 0, 0}},
    {1, "LeftHip", {9, -6, 0}}, {2, "LeftKnee", {0, -42, 0}}, {3, "LeftFoot", {0, -42, 0}},
    {4, NULL, {0, -6, 18}},
    {1, "RightHip", {-9, -6, 0}}, {2, "RightKnee", {0, -42, 0}}, {3, "RightFoot", {0, -42, 0}},
    {4, NULL, {0, -6, 18}},
    {-1, NULL, {0, 0, 0}}};

static const RigNode DOG[] = {
    {0, "Hips", {0, 50, 0}},
    {1, "Ribs", {0, 0, 50}},
    {2, "Head", {0, 15, 20}}, {3, NULL, {0, 0, 20}},
    {2, "ForeL", {8, -5, 0}}, {3, NULL, {0, -45, 0}},
    {2, "ForeR", {-8, -5, 0}}, {3, NULL, {0, -45, 0}},
    {1, "HindL", {8, -5, 0}}, {2, NULL, {0, -45, 0}},
    {1, "HindR", {-8, -5, 0}}, {2, NULL, {0, -45, 0}},
    {1, "Tail", {0, 0, -8}}, {2, NULL, {0, 0, -25}},
    {1, "SpareTail", {0, 0, -8}}, {2, NULL, {0, 25, 0}},
    {-1, NULL, {0, 0, 0}}};

static const RigNode HAND[] = {
    {0, "Wrist", {0, 0, 0}},
    {1, "Thumb", {4, 3, 0}}, {2, NULL, {5, 5, 0}},
    {1, "Index", {2.5, 9, 0}}, {2, NULL, {0, 8, 0}},
    {1, "Middle", {0, 9, 0}}, {2, NULL, {0, 9, 0}},
    {1, "Ring", {-2.5, 9, 0}}, {2, NULL, {0, 8, 0}},
    {-1, NULL, {0, 0, 0}}};

static const RigNode BIRD[] = {
    {0, "Hips", {0, 30, 0}},
    {1, "Ribs", {0, 3, 25}},
    {2, "Head", {0, 12, 14}}, {3, NULL, {0, 0, 14}},
    {2, "L1", {5, 3, 0}}, {3, "L2", {25, 0, 0}}, {4, NULL, {30, 0, 0}},
    {2, "R1", {-5, 3, 0}}, {3, "R2", {-25, 0, 0}}, {4, NULL, {-30, 0, 0}},
    {1, "HindL", {5, -3, 0}}, {2, NULL, {0, -27, 0}},
    {1, "HindR", {-5, -3, 0}}, {2, NULL, {0, -27, 0}},
    {1, "Tail", {0, 0, -8}}, {2, NULL, {0, 0, -15}},
    {-1, NULL, {0, 0, 0}}};

static const RigNode ELEPHANT[] = {
    {0, "Hips", {0, 50, 0}},
    {1, "Ribs", {0, 0, 50}},
    {2, "Head", {0, 15, 20}},
    {3, "Eye", {5, 4, 8}}, {4, NULL, {0, 0, 2}},
    {3, "Trunk1", {0, -4, 14}}, {4, "Trunk2", {0, -20, 4}}, {5, NULL, {0, -20, 0}},
    {2, "ForeL", {8, -5, 0}}, {3, NULL, {0, -75, 0}},
    {2, "ForeR", {-8, -5, 0}}, {3, NULL, {0, -75, 0}},
    {1, "HindL", {8, -5, 0}}, {2, NULL, {0, -75, 0}},
    {1, "HindR", {-8, -5, 0}}, {2, NULL, {0, -75, 0}},
    {-1, NULL, {0, 0, 0}}};

static const RigNode CARRIED_HAND[] = {
    {0, "Root", {0, 0, 0}},
    {1, "Anchor", {0, 0, 0}},
    {1, "RightHand", {0, 60, 0}},
    {2, "Thumb", {4, 3, 0}}, {3, NULL, {5, 5, 0}},
    {2, "Index", {2.5, 9, 0}}, {3, NULL, {0, 8, 0}},
    {2, "Middle", {0, 9, 0}}, {3, NULL, {0, 9, 0}},
    {2, "Ring", {-2.5, 9, 0}}, {3, NULL, {0, 8, 0}},
    {2, "Hand_Helper", {0, 0, 9}}, {3, NULL, {0, 0, 20}},
    {-1, NULL, {0, 0, 0}}};
/* clang-format on */

typedef struct {
    double scale; /* a negative one mirrors the rig and turns it over */
    bool is_z_up;
    bool is_nameless;
    bool has_still_root; /* which also holds a helper */
    int more_dropped;    /* how many frames after the first have the drop too */
    double first_drop;   /* of the first frames, below the others */
} Habit;

enum {
    FRAME_COUNT = 40
};

static void append_vector(Buffer *out, Vec3 v, Habit habit) {
    v = vec3_scale(habit.is_z_up ? (Vec3){v.x, -v.z, v.y} : v, habit.scale);
    buffer_printf(out, "%g %g %g\n", v.x, v.y, v.z);
}

/* The rig glides forwards from far off the origin. */
static void write_clip(const RigNode *rig, Habit habit) {
    Buffer out = {0};
    buffer_print(&out, habit.has_still_root ? "ROOT Reference { JOINT ik_foot {}\n" : "");
    for (const RigNode *node = rig; node->depth >= 0; node++) {
        buffer_printf(&out, "%s %s { OFFSET ", node->name != NULL ? "JOINT" : "End Site",
                      node->name != NULL && !habit.is_nameless ? node->name : "");
        append_vector(&out, node->offset, habit);
        buffer_print(&out, node == rig ? "CHANNELS 3 Xposition Yposition Zposition\n" : "");
        for (int depth = node->depth; depth >= node[1].depth && depth >= 0; depth--) {
            buffer_print(&out, "}\n");
        }
    }
    buffer_printf(&out, "%sMOTION\nFrames: %d\nFrame Time: 0.1\n", habit.has_still_root ? "}" : "",
                  FRAME_COUNT);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        const Vec3 shift = {300, frame <= habit.more_dropped ? -habit.first_drop : 0,
                            500 + 5 * frame};
        append_vector(&out, vec3_add(rig->offset, shift), habit);
    }
    scratch_write("clip.bvh", buffer_text(&out));
    buffer_free(&out);
}

static Take *play(const RigNode *rig, Habit habit, const char *words) {
    write_clip(rig, habit);
    Take *take = take_open("mocap m { file \"clip.bvh\"; %s }", words);
    take_seek(take, 2);
    return take;
}

static double reach(const Take *take, Vec3 way) {
    double most = -INFINITY;
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        const PlacedSolid placed = pose_solid(take->scene, take->pose, i);
        most = greater(most, solid_extent(&placed, way));
    }
    return most;
}

static size_t count_shapes(const Take *take, const char *joint) {
    size_t count = 0;
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        count += take->scene->shapes.items[i].joint == take_joint(take, joint);
    }
    return count;
}

static void a_person_stands_on_the_ground_at_a_natural_size_and_goes_along_x(void **state) {
    (void)state;
    static const Habit habits[] = {{.scale = 1},
                                   {.scale = 0.01, .is_z_up = true},
                                   {.scale = -1},
                                   {.scale = -1, .is_z_up = true},
                                   {.scale = 1e4, .is_nameless = true},
                                   {.scale = 0.4, .is_z_up = true, .is_nameless = true},
                                   {.scale = 1, .has_still_root = true},
                                   {.scale = 1, .first_drop = 12},
                                   {.scale = 1, .first_drop = 20, .more_dropped = 6}};
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        Take *take = play(PERSON, habits[i], "");
        assert_within(reach(take, (Vec3){0, -1, 0}), 0, 0.015);
        assert_within(reach(take, (Vec3){0, 1, 0}), 1.75, 0.1);
        const Vec3 hips = take->pose->joints[take->scene->actors.items[0].clip->hub].origin;
        assert_at_most(vec3_distance(hips, (Vec3){1, 0.97, 0}), 0.08);
        take_close(take);
    }
}

static void a_face_looks_ahead_and_keeps_its_colour(void **state) {
    (void)state;
    Take *take = play(PERSON, (Habit){.scale = 1, .is_z_up = true}, "color #f00");
    const Vec3 head = take_at(take, "m.Head");
    size_t visors = 0;
    size_t red_shapes = 0;
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        const Shape *shape = &take->scene->shapes.items[i];
        red_shapes += shape->color.red == 1;
        visors += shape->joint == take_joint(take, "m.Head") && shape->color.red < 0.3 &&
                  take->pose->shapes[i].origin.x > head.x + 0.02;
    }
    assert_int_equal(visors, 1);
    assert_in_range(red_shapes, 4, take->scene->shapes.count - 8);
    take_close(take);
}

static void a_long_chest_bone_makes_a_trunk_and_flesh_bones_stay_inside_it(void **state) {
    (void)state;
    Take *take = play(PERSON, (Habit){.scale = 1}, "");
    assert_int_equal(count_shapes(take, "m.Pectoral"), 0);
    const Vec3 chest = take_at(take, "m.Chest");
    const Ray past_the_ribs = {vec3_add(chest, (Vec3){-1, 0.12, 0.125}), {1, 0, 0}};
    bool is_hit = false;
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        const PlacedSolid placed = pose_solid(take->scene, take->pose, i);
        double enter = 0;
        double leave = 0;
        is_hit = is_hit || solid_ray(&placed, past_the_ribs, &enter, &leave);
    }
    assert_true(is_hit);
    take_close(take);
}

static void an_animal_stays_on_four_legs_with_one_tail(void **state) {
    (void)state;
    for (int is_z_up = 0; is_z_up < 2; is_z_up++) {
        Take *take = play(DOG, (Habit){.scale = 1, .is_z_up = is_z_up}, "");
        const Vec3 back = vec3_sub(take_at(take, "m.Ribs"), take_at(take, "m.Hips"));
        assert_at_most(vec3_distance(vec3_unit_or(back, back), (Vec3){1, 0, 0}), 1e-6);
        assert_within(reach(take, (Vec3){0, -1, 0}), 0, 0.015);
        assert_within(reach(take, (Vec3){0, 1, 0}), 1, 0.25);
        assert_int_equal(count_shapes(take, "m.Tail"), 1);
        assert_int_equal(count_shapes(take, "m.SpareTail"), 0);
        take_close(take);
    }
}

static void a_hand_is_small_and_its_fingers_do_not_merge(void **state) {
    (void)state;
    Take *take = play(HAND, (Habit){.scale = 10}, "");
    assert_within(reach(take, (Vec3){0, 1, 0}), 0.2, 0.05);
    const double gap = vec3_distance(take_at(take, "m.Index"), take_at(take, "m.Middle"));
    assert_int_equal(count_shapes(take, "m.Index"), 1);
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        const Shape *shape = &take->scene->shapes.items[i];
        if (shape->joint == take_joint(take, "m.Index")) {
            assert_within(shape->solid.size.y, 0.4 * gap, 0.1 * gap);
        }
    }
    take_close(take);
}

static void a_bird_has_a_beak_and_no_ears(void **state) {
    (void)state;
    Take *take = play(BIRD, (Habit){.scale = 1}, "");
    assert_int_equal(count_shapes(take, "m.Head"), 4); /* a skull, a beak and two eyes */
    assert_int_equal(count_shapes(take, "m.L2"), 1);
    take_close(take);
}

static void what_sticks_out_of_a_head_is_no_face_bone(void **state) {
    (void)state;
    Take *take = play(ELEPHANT, (Habit){.scale = 1}, "");
    assert_int_equal(count_shapes(take, "m.Trunk1") + count_shapes(take, "m.Trunk2"), 2);
    assert_int_equal(count_shapes(take, "m.Eye"), 0);
    take_close(take);
}

static void the_helpers_of_a_hand_are_not_drawn(void **state) {
    (void)state;
    Take *take = play(CARRIED_HAND, (Habit){.scale = 1}, "");
    assert_int_equal(count_shapes(take, "m.Root") + count_shapes(take, "m.Hand_Helper"), 0);
    assert_int_equal(count_shapes(take, "m.RightHand"), 4);
    take_close(take);
}

static void units_keep_the_files_own_positions(void **state) {
    (void)state;
    Take *take = play(PERSON, (Habit){.scale = 1}, "units 0.01");
    assert_at_most(vec3_distance(take_at(take, "m.Hips"), (Vec3){3, 0.96, 6}), 1e-9);
    take_close(take);
    take = play(PERSON, (Habit){.scale = 1, .is_z_up = true}, "units 0.01; up z; at 1 0; scale 2");
    assert_at_most(vec3_distance(take_at(take, "m.Hips"), (Vec3){7, 1.92, 12}), 1e-9);
    take_close(take);
}

static void a_clip_with_a_still_root_is_chased_followed_and_attached_to(void **state) {
    (void)state;
    write_clip(PERSON, (Habit){.scale = 1, .has_still_root = true});
    Take *take =
        take_open("duration 12; ground { height (0.1 * x) }\n"
                  "mocap m { file \"clip.bvh\"; attach Head { joint hat { translate 0 0.3 0 } } }\n"
                  "spider s { at 6 0; chase m }; camera { follow m; position 0 1 5 }");
    take_seek(take, 11);
    const Vec3 hips = take_at(take, "m.Hips");
    assert_within(hips.x, 1.95, 0.15);
    assert_within(hips.y - 0.1 * hips.x, 0.96, 0.06);
    assert_within(take->pose->camera.eye.x, hips.x, 0.01);
    assert_within(take->pose->actors[1].origin.x, hips.x + 0.5, 0.51);
    assert_within(take_at(take, "m.hat").y - take_at(take, "m.Head").y, 0.3, 1e-9);
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_person_stands_on_the_ground_at_a_natural_size_and_goes_along_x),
        SCRATCH_TEST(a_face_looks_ahead_and_keeps_its_colour),
        SCRATCH_TEST(a_long_chest_bone_makes_a_trunk_and_flesh_bones_stay_inside_it),
        SCRATCH_TEST(an_animal_stays_on_four_legs_with_one_tail),
        SCRATCH_TEST(a_hand_is_small_and_its_fingers_do_not_merge),
        SCRATCH_TEST(a_bird_has_a_beak_and_no_ears),
        SCRATCH_TEST(what_sticks_out_of_a_head_is_no_face_bone),
        SCRATCH_TEST(the_helpers_of_a_hand_are_not_drawn),
        SCRATCH_TEST(units_keep_the_files_own_positions),
        SCRATCH_TEST(a_clip_with_a_still_root_is_chased_followed_and_attached_to)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
