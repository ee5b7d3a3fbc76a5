/* The clip is a walk of the humanoid's own, exported, so the right answer is known. */
#include "import/retarget/person.h"
#include "support/mistakes.h"
#include "support/npy_file.h"
#include "support/program.h"
#include "support/take.h"

#define WALKER "fps 60; duration 4; humanoid a { heading (12 * max(t - 1.5, 0)^2) }"

/* A smaller person in a T pose, whose bones all run along their own x. */
#define DOLL                                                                                       \
    "creature doll { joint Hips { translate 0 0.55 0\n"                                            \
    "  repeat n 2 { let s (1 - 2 * n); joint up$n { translate 0 0 (0.05 * s); rotate_z -90\n"      \
    "    joint low$n { translate 0.25 0 0; if (n == 0) { joint RightFoot { translate 0.25 0 0\n"   \
    "      joint RightToe { translate 0.05 0.1 0 } } } else { joint LeftFoot {\n"                  \
    "      translate 0.25 0 0; joint LeftToe { translate 0.05 0.1 0 } } } } } }\n"                 \
    "  joint Spine { translate 0 0.3 0; joint Head { translate 0 0.1 0 }\n"                        \
    "    repeat n 2 { let s (1 - 2 * n); joint arm$n { translate 0 0 (0.1 * s)\n"                  \
    "      rotate_y (-90 * s); joint fore$n { translate 0.15 0 0\n"                                \
    "      if (n == 0) { joint RightHand { translate 0.15 0 0 } }\n"                               \
    "      else { joint LeftHand { translate 0.15 0 0 } } } } } } } }\n"

static void export_walk(void) {
    scratch_write("walker.txt", WALKER);
    KINRENDER(0, "export", "walker.txt", "-o", "walk.bvh");
}

static Vec3 direction(const Take *take, const char *from, const char *to) {
    return vec3_unit_or(vec3_sub(take_at(take, to), take_at(take, from)), (Vec3){0, 0, 0});
}

static void the_humanoid_repeats_its_own_walk(void **state) {
    (void)state;
    export_walk();
    Take *clip = take_open("mocap a { file \"walk.bvh\" }");
    Take *played = take_open("humanoid a { play \"walk.bvh\" { fade 0 } }");
    static const char *const bones[][2] = {
        {"a.hip_l", "a.knee_l"},    {"a.knee_r", "a.ankle_r"}, {"a.shoulder_r", "a.elbow_r"},
        {"a.elbow_l", "a.wrist_l"}, {"a.heel_r", "a.toe_r"},   {"a.pelvis", "a.head"},
        {"a.hip_l", "a.hip_r"}};
    for (int frame = 0; frame < 110; frame++) {
        take_seek(clip, frame / 30.0);
        take_seek(played, frame / 30.0);
        for (size_t i = 0; i < COUNT_OF(bones); i++) {
            assert_at_most(vec3_distance(direction(clip, bones[i][0], bones[i][1]),
                                         direction(played, bones[i][0], bones[i][1])),
                           0.2);
        }
    }
    assert_at_most(vec3_distance(take_at(clip, "a.pelvis"), take_at(played, "a.pelvis")), 0.4);
    take_close(clip);
    take_close(played);
}

/* SMPL's 22 joints, each halfway between two of the humanoid's. */
static void an_array_of_joint_positions_plays_too(void **state) {
    (void)state;
    static const char *const between[][2] = {{"a.pelvis", "a.pelvis"},
                                             {"a.hip_l", "a.hip_l"},
                                             {"a.hip_r", "a.hip_r"},
                                             {"a.pelvis", "a.chest"},
                                             {"a.knee_l", "a.knee_l"},
                                             {"a.knee_r", "a.knee_r"},
                                             {"a.chest", "a.chest"},
                                             {"a.ankle_l", "a.ankle_l"},
                                             {"a.ankle_r", "a.ankle_r"},
                                             {"a.chest", "a.neck"},
                                             {"a.toe_l", "a.toe_l"},
                                             {"a.toe_r", "a.toe_r"},
                                             {"a.neck", "a.neck"},
                                             {"a.neck", "a.shoulder_l"},
                                             {"a.neck", "a.shoulder_r"},
                                             {"a.head", "a.head"},
                                             {"a.shoulder_l", "a.shoulder_l"},
                                             {"a.shoulder_r", "a.shoulder_r"},
                                             {"a.elbow_l", "a.elbow_l"},
                                             {"a.elbow_r", "a.elbow_r"},
                                             {"a.wrist_l", "a.wrist_l"},
                                             {"a.wrist_r", "a.wrist_r"}};
    Vec3 points[60][COUNT_OF(between)];
    Take *walker = take_open("humanoid a");
    for (size_t frame = 0; frame < COUNT_OF(points); frame++) {
        take_seek(walker, (double)frame / 20);
        for (size_t i = 0; i < COUNT_OF(between); i++) {
            points[frame][i] =
                vec3_mix(take_at(walker, between[i][0]), take_at(walker, between[i][1]), 0.5);
        }
    }
    Buffer file = npy_file("{'descr': '<f8', 'fortran_order': False, 'shape': (60, 22, 3), }",
                           points, sizeof points);
    scratch_write_bytes("walk.npy", file.data, file.length);
    buffer_free(&file);
    Take *played = take_open("humanoid a { play \"walk.npy\" { fade 0 } }");
    take_seek(played, 2.95);
    assert_at_most(vec3_distance(take_at(walker, "a.pelvis"), take_at(played, "a.pelvis")), 0.2);
    assert_at_most(vec3_distance(direction(walker, "a.hip_l", "a.knee_l"),
                                 direction(played, "a.hip_l", "a.knee_l")),
                   0.2);
    take_close(walker);
    take_close(played);
}

/* A filter has smeared the second clip's T-pose over five frames. */
static void a_t_pose_at_the_start_is_left_out(void **state) {
    (void)state;
    static const char *const HELD[] = {"(t == 0)", "(1 - smoothstep(0, 0.04, t))"};
    for (size_t i = 0; i < COUNT_OF(HELD); i++) {
        Buffer text = {0};
        buffer_printf(&text,
                      "fps 120; duration 1; action tee { pose shoulder_r { rotate_x -90 } }\n"
                      "humanoid a { play tee { weight %s } }",
                      HELD[i]);
        scratch_write("tee.txt", buffer_text(&text));
        buffer_free(&text);
        KINRENDER(0, "export", "tee.txt", "-o", "tee.bvh");
        Take *take = take_open("humanoid a { play \"tee.bvh\" { fade 0 } }");
        assert_at_most(direction(take, "a.shoulder_r", "a.elbow_r").y, -0.9);
        take_close(take);
    }
}

static void assert_planted(Take *take, const char *toe, double from_s, double to_s) {
    Vec3 landed = {0, 0, 0};
    bool was_down = false;
    int down = 0;
    const int frames = (int)((to_s - from_s) * 97);
    for (int frame = 0; frame < frames; frame++) {
        take_seek(take, from_s + frame / 97.0);
        const bool is_down = take->pose->contacts[take_joint(take, toe)];
        const Vec3 place = take_at(take, toe);
        landed = was_down ? landed : place;
        if (is_down) {
            assert_at_most(vec3_distance(place, landed), 1e-3);
            assert_within(place.y, ground_height(&take->scene->ground, place.x, place.z), 5e-3);
        }
        was_down = is_down;
        down += is_down;
    }
    assert_at_most(0.25 * frames, down);
}

static void feet_stand_still_at_any_size_rate_and_slope(void **state) {
    (void)state;
    export_walk();
    Take *take = take_open("ground { height (0.1 * sin(x) + 0.1 * z) }; duration 9\n"
                           "humanoid a { scale 0.7; heading 50\n"
                           "  play \"walk.bvh\" { from 1; rate 1.3; start 0.4; loop } }");
    assert_planted(take, "a.toe_l", 1.3, 9);
    take_close(take);
}

static void another_rig_takes_the_angles_and_travels_by_its_own_legs(void **state) {
    (void)state;
    export_walk();
    Take *take = take_open(DOLL "doll d { play \"walk.bvh\" }; humanoid a { play \"walk.bvh\" }");
    assert_planted(take, "d.RightToe", 0, 3.5);
    assert_at_most(vec3_distance(direction(take, "d.arm0", "d.fore0"),
                                 direction(take, "a.shoulder_r", "a.elbow_r")),
                   1e-3);
    assert_within(take_at(take, "d.Hips").x / take_at(take, "a.pelvis").x, 0.5 / 0.855, 0.03);
    take_close(take);
}

static void an_actor_goes_on_from_where_a_clip_left_it(void **state) {
    (void)state;
    export_walk();
    Take *take = take_open("duration 12; humanoid a { speed 0; play \"walk.bvh\" }\n"
                           "humanoid b { path 0 3, 7 3; play \"walk.bvh\" { from 1; to 4 } }");
    take_seek(take, 3.9);
    const Vec3 left = take_at(take, "a.pelvis");
    take_seek(take, 12);
    assert_at_most(4, left.x);
    assert_at_most(vec3_distance(take_at(take, "a.pelvis"), left), 0.2);
    assert_at_most(take->pose->actors[0].x.x, 0.7);
    assert_at_most(vec3_distance(take->pose->actors[1].origin, (Vec3){7, 0, 3}), 0.1);
    take_close(take);
}

static void a_mocap_actor_takes_a_rate_and_a_start(void **state) {
    (void)state;
    export_walk();
    Take *plain = take_open("mocap a { file \"walk.bvh\" }");
    Take *quick = take_open("duration auto; mocap a { file \"walk.bvh\"; rate 2; start 1 }");
    take_seek(plain, 3);
    take_seek(quick, 1);
    assert_at_most(vec3_distance(take_at(plain, "a.toe_r"), take_at(quick, "a.toe_r")), 1e-9);
    assert_int_equal(quick->scene->frame_count, 45);
    take_close(plain);
    take_close(quick);
}

static void feet_are_found_by_the_names_that_rigs_use(void **state) {
    (void)state;
    static const char *const names[][2] = {{"mixamorig:LeftFoot", "mixamorig:RightFoot"},
                                           {"foot_l", "foot_r"},
                                           {"Foot.L", "Foot.R"},
                                           {"Bip01 L Foot", "Bip01 R Foot"},
                                           {"lFoot", "rFoot"},
                                           {"lfoot", "rfoot"},
                                           {"L_Ankle", "R_Ankle"},
                                           {"LFoot", "RFoot"},
                                           {"LEFT_ANKLE", "RIGHT_ANKLE"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const SkeletonJoint joints[] = {
            {"root", -1, 0}, {"a", 0, 0.1},         {"thigh_twist", 1, 0.2},
            {"b", 2, 0.2},   {names[i][1], 3, 0.4}, {"c", 0, 0.1},
            {"d", 5, 0.4},   {"stub", 6, 0},        {names[i][0], 7, 0.4}};
        Person person;
        assert_true(person_find(joints, COUNT_OF(joints), &person));
        assert_int_equal(person.parts[PERSON_HIP_R], 1);
        assert_int_equal(person.parts[PERSON_HIP_L], 5);
        assert_int_equal(person.parts[PERSON_ANKLE_L], 8);
        assert_int_equal(person.parts[PERSON_CHEST], -1);
    }
}

static void what_is_no_person_is_refused(void **state) {
    (void)state;
    export_walk();
    scratch_write("stick.txt", "chain j i 4 { translate 0 1 0 }");
    KINRENDER(0, "export", "stick.txt", "-o", "stick.bvh");
    static const Mistake mistakes[] = {
        {"spider { @play \"walk.bvh\" }", "not shaped like a person", "LeftFoot"},
        {"humanoid { @play \"stick.bvh\" }", "no person is found in stick.bvh", "mocap"},
        {"humanoid { play @\"lost.bvh\" }", "lost.bvh", ""},
    };
    assert_mistakes(mistakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_humanoid_repeats_its_own_walk),
        SCRATCH_TEST(an_array_of_joint_positions_plays_too),
        SCRATCH_TEST(a_t_pose_at_the_start_is_left_out),
        SCRATCH_TEST(feet_stand_still_at_any_size_rate_and_slope),
        SCRATCH_TEST(another_rig_takes_the_angles_and_travels_by_its_own_legs),
        SCRATCH_TEST(an_actor_goes_on_from_where_a_clip_left_it),
        SCRATCH_TEST(a_mocap_actor_takes_a_rate_and_a_start),
        SCRATCH_TEST(feet_are_found_by_the_names_that_rigs_use),
        SCRATCH_TEST(what_is_no_person_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
