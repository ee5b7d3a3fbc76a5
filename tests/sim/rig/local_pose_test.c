/* Actions and their plays. */
#include "scene/solo.h"
#include "support/mistakes.h"
#include "support/take.h"

#define LEVER                                                                                      \
    "creature lever { joint arm { translate 0 1 0; joint tip { translate 1 0 0 } }\n"              \
    "  action lift { duration 9; pose arm { rotate_z 90 } }\n"                                     \
    "  action sweep { duration 2; pose arm { rotate_z 40*t } } }\n"

static double angle_at(Take *take, double time_s) {
    take_seek(take, time_s);
    const Vec3 bone = vec3_sub(take_at(take, "a.tip"), take_at(take, "a.arm"));
    assert_within(vec3_length(bone), 1, 1e-12);
    return degrees(atan2(bone.y, bone.x));
}

static void plays_blend_by_their_timing_rate_and_order(void **state) {
    (void)state;
    static const struct {
        const char *plays;
        double time_s, angle_deg;
    } cases[] = {
        {"play lift { from 1; to 3; fade 0.5 }", 1, 0},
        {"play lift { from 1; to 3; fade 0.5 }", 1.25, 45},
        {"play lift { from 1; to 3; fade 0.5 }", 2.5, 90},
        {"play lift { from 1; to 3; fade 0.5 }", 3, 0},
        {"play lift { from 1; to 1.2 }", 1.1, 90},
        {"play lift { weight (t / 10) }", 2.5, 22.5},
        {"play lift; play sweep { from 1; rate 2; start 0.5; fade 0 }", 1.25, 40},
        {"play sweep { weight 0.5 }; play lift { weight 0.5 }", 1, 55},
        {"play sweep", 1.85, 37},
        {"play sweep", 2.5, 0},
        {"play sweep { to 5 }", 3, 80},
        {"play sweep { loop }", 2.5, 20},
        {"play sweep; appear 1", 1.5, 20},
        {"let now t; action both { pose arm { rotate_z (10 * now + t) } }; play both { from 1 }", 3,
         32},
        {"action lift { pose arm { rotate_z 10 } }; play lift", 1, 10},
        {"action far { pose arm { rotate_z 300 } }; play far { weight 0.5 }", 1, -30},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Take *take = take_open(LEVER "lever a { %s }", cases[i].plays);
        assert_within(angle_at(take, cases[i].time_s), cases[i].angle_deg, 1e-9);
        assert_at_most(vec3_distance(take_at(take, "a.arm"), (Vec3){0, 1, 0}), 1e-12);
        take_close(take);
    }
}

static void a_swinging_joint_keeps_to_one_side_of_a_raised_pose(void **state) {
    (void)state;
    Take *take = take_open("creature lever { joint arm { rotate_z (30 * sin(t)); joint tip {\n"
                           "  translate 1 0 0 } }; action up { pose arm { rotate_z 170 } } }\n"
                           "lever a { play up { weight 0.5 } }");
    for (int frame = 0; frame < 70; frame++) {
        assert_within(angle_at(take, frame / 10.0), 85 + 15 * sin(frame / 10.0), 1e-9);
    }
    take_close(take);
}

static void shear_survives_a_blend_and_other_joints_keep_their_bits(void **state) {
    (void)state;
    const char *joints = "joint p { scale 1 2 -3; rotate_z (20 + t) }\n"
                         "joint q { scale 2 1 1; rotate_y (30 * t) }\n"
                         "action bow { pose p { rotate_x 50 } }\n";
    Take *plain = take_open("%s", joints);
    Take *played = take_open("%splay bow { weight 1e-9 }", joints);
    take_seek(plain, 1.3);
    take_seek(played, 1.3);
    assert_at_most(frame_distance(plain->pose->joints[0], played->pose->joints[0]), 1e-7);
    assert_memory_equal(&plain->pose->joints[1], &played->pose->joints[1], sizeof(Affine));
    take_close(plain);
    take_close(played);
}

static void feet_stay_under_a_body_that_acts(void **state) {
    (void)state;
    Take *take = take_open("action squat { pose pelvis { translate -0.1 0.7 0; rotate_y 15 } }\n"
                           "humanoid a { speed 0; play squat { from 0.5; fade 0.8 } }");
    const Vec3 toe = take_at(take, "a.toe_l");
    for (int frame = 0; frame < 60; frame++) {
        take_seek(take, frame / 30.0);
        assert_at_most(vec3_distance(take_at(take, "a.toe_l"), toe), 1e-3);
    }
    assert_within(take_at(take, "a.pelvis").y, 0.7, 0.02);
    take_close(take);
}

static void a_posed_leg_is_let_go_smoothly(void **state) {
    (void)state;
    Take *take = take_open("action kick { pose hip_r { rotate_z 90 } }\n"
                           "humanoid a { speed 0; play kick { from 0.5; to 2.5; fade 0.6 } }");
    Vec3 before = take_at(take, "a.ankle_r");
    for (int frame = 0; frame < 360; frame++) {
        take_seek(take, frame / 120.0);
        const Vec3 ankle = take_at(take, "a.ankle_r");
        assert_at_most(vec3_distance(ankle, before), 0.04);
        assert_at_most(-0.01, take_at(take, "a.heel_r").y);
        before = ankle;
        if (frame == 180) {
            assert_within(ankle.y, take_at(take, "a.hip_r").y, 0.06);
            assert_false(take->pose->contacts[take_joint(take, "a.heel_r")]);
            assert_true(take->pose->contacts[take_joint(take, "a.heel_l")]);
        }
    }
    assert_true(take->pose->contacts[take_joint(take, "a.heel_r")]);
    take_close(take);
}

static void a_scene_lasts_until_its_motion_ends(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t frames;
    } cases[] = {{"duration auto\n" LEVER "lever { play sweep { from 1; rate 2 } }", 60},
                 {"duration auto\n" LEVER "lever { play sweep { loop; to 7 } }", 210},
                 {"duration auto; humanoid { go 4 0 { to 5 } }", 150},
                 {LEVER "lever { play sweep }", 120},
                 {LEVER "lever { play lift }", 270},
                 {"duration 1\n" LEVER "lever { play lift }", 30},
                 {"let auto 2; duration auto; sphere 1", 60}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = scene_from_text(cases[i].text);
        assert_within((double)scene->frame_count, (double)cases[i].frames, i == 2 ? 5 : 0);
        scene_destroy(scene);
    }
}

static void any_action_can_be_played_alone(void **state) {
    (void)state;
    Scene *scene = scene_from_text_with("action shared { pose tip { scale 2 } }\n"
                                        "action other { pose head { scale 2 } }\n" LEVER
                                        "lever; lever a { play lift }; joint head",
                                        &(Overrides){.keeps_actions = true});
    const int32_t actor = scene_find_actor(scene, "a");
    assert_int_not_equal(scene_find_animation(scene, actor, "shared"), NONE);
    assert_int_equal(scene_find_animation(scene, actor, "other"), NONE);
    assert_true(scene_play_alone(scene, actor, scene_find_animation(scene, actor, "sweep")));
    Diagnostics diags = {0};
    Survey survey;
    assert_true(survey_run(scene, &survey, &diags));
    Sim *sim = sim_create(scene, &survey, &diags);
    Pose *pose = pose_create(scene);
    assert_true(sim_pose(sim, 2, pose, &diags));
    assert_within(pose->joints[scene_joint(scene, "a", "tip")].origin.x, cos(radians(80)), 1e-12);
    pose_destroy(pose);
    sim_destroy(sim);
    diag_free(&diags);
    scene_destroy(scene);
}

static void mistakes_are_placed_and_explained(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {LEVER "lever { play @swep }", "has no action 'swep'", "sweep"},
        {LEVER "lever { play @dance }", "has no action 'dance'", "lift, sweep"},
        {LEVER "lever { action x { pose @amr { scale 2 } } }", "has no joint 'amr'", "arm"},
        {"action x { pose @head { scale 2 } }\n" LEVER "lever { play x }", "has no joint 'head'",
         ""},
        {"action x { pose j { @rotate 2 } }; joint j", "unknown word 'rotate'", ""},
        {"action x { pose j { scale 2 }; pose @j { scale 3 } }; joint j; play x", "already poses",
         ""},
        {"action x { }; action @x { }; joint j", "already an action named 'x'", ""},
        {LEVER "lever { play lift { from 3; to @2 } }", "before it starts at 3 s", "'from'"},
        {LEVER "lever { play lift { weight @2 } }", "out of range", ""},
        {LEVER "lever { @play sweep { start 3 } }", "lasts only 2 s", ""},
        {"humanoid\n@play wave", "the top level has no joints", "actor's block"},
        {"joint a { joint b }; ik b { links 1; target 0 1 0; from 2; to @2 }", "just as it starts",
         ""},
    };
    assert_mistakes(mistakes);
    static const Mistake doubts[] = {
        {"action x { pose @haed { scale 2 } }; humanoid", "no actor has a joint 'haed'", ""},
        {"duration @auto; sphere 1", "so it lasts 4 s", ""},
    };
    assert_warnings(doubts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plays_blend_by_their_timing_rate_and_order),
        cmocka_unit_test(a_swinging_joint_keeps_to_one_side_of_a_raised_pose),
        cmocka_unit_test(shear_survives_a_blend_and_other_joints_keep_their_bits),
        cmocka_unit_test(feet_stay_under_a_body_that_acts),
        cmocka_unit_test(a_posed_leg_is_let_go_smoothly),
        cmocka_unit_test(a_scene_lasts_until_its_motion_ends),
        cmocka_unit_test(any_action_can_be_played_alone),
        cmocka_unit_test(mistakes_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
