/* Several cameras, and what they follow. */
#include "support/mistakes.h"
#include "support/take.h"

static void assert_eye(Take *take, double time_s, Vec3 expected) {
    take_seek(take, time_s);
    assert_at_most(vec3_distance(take->pose->camera.eye, expected), 1e-9);
}

/* How far from the middle of the picture a joint is, in widths of it. */
static double off_centre(const Take *take, const char *joint) {
    const Camera *camera = &take->pose->camera;
    Vec2 point_px;
    assert_true(camera_project(camera, take_at(take, joint), &point_px));
    return vec2_distance(point_px, (Vec2){camera->width / 2.0, camera->height / 2.0}) /
           camera->width;
}

static void the_latest_shot_is_used_in_any_order_until_its_end(void **state) {
    (void)state;
    Take *take = take_open("duration 5; camera { from 2; to 3; position 0 0 3 }\n"
                           "camera { from 1; position 0 0 2 }; camera { position 0 0 1 }");
    assert_eye(take, 0.99, (Vec3){0, 0, 1});
    assert_eye(take, 1, (Vec3){0, 0, 2});
    assert_eye(take, 2, (Vec3){0, 0, 3});
    assert_eye(take, 3, (Vec3){0, 0, 2});
    take_close(take);
}

static void a_move_swings_round_its_subject(void **state) {
    (void)state;
    Take *take = take_open("camera { position 4 0 0 }; camera { from 1; fade 2; position 0 0 4 }");
    assert_eye(take, 1, (Vec3){4, 0, 0});
    assert_eye(take, 2, (Vec3){sqrt(8), 0, sqrt(8)});
    assert_eye(take, 3, (Vec3){0, 0, 4});
    take_close(take);
}

static void a_followed_runner_stays_in_the_middle_as_it_speeds_up_and_stops(void **state) {
    (void)state;
    Take *take = take_open("duration 8; dog a { speed (if(t < 2, 1, 7) * (t < 5)) }\n"
                           "camera { follow a; position 0 0.4 2 }");
    for (int frame = 0; frame < 240; frame++) {
        take_seek(take, frame / 30.0);
        assert_within(take->pose->camera.eye.x, take_at(take, "a.body").x, 0.35);
    }
    take_close(take);
}

static void a_followed_joint_or_a_named_target_stays_in_the_middle(void **state) {
    (void)state;
    static const char *const CAMERAS[] = {"follow a.head; position 1 0 2",
                                          "target a.head; position 2 1 4"};
    for (size_t i = 0; i < COUNT_OF(CAMERAS); i++) {
        Take *take =
            take_open("duration 7; humanoid a { go 4 0 }; camera { from 1; %s }", CAMERAS[i]);
        for (int frame = 30; frame < 210; frame++) {
            take_seek(take, frame / 30.0);
            assert_at_most(off_centre(take, "a.head"), 0.06);
        }
        take_close(take);
    }
}

static void a_shot_does_not_depend_on_the_frames_asked_for(void **state) {
    (void)state;
    const char *text = "humanoid a; camera { from 1; fade 1; follow a.wrist_r; position 1 0 2 }";
    Take *every = take_open("%s", text);
    Take *one = take_open("%s", text);
    for (int frame = 0; frame <= 77; frame++) {
        take_seek(every, frame / 30.0);
    }
    assert_eye(one, 77 / 30.0, every->pose->camera.eye);
    take_close(every);
    take_close(one);
}

static void follow_goes_with_a_joint_that_travels_but_not_one_that_bobs(void **state) {
    (void)state;
    static const char *const BALLS[] = {
        "joint j { translate (5*t - 4) 0.5 0; sphere 0.3 }",
        "joint base { joint j { translate 0 (0.5 + 3*t) 0; sphere 0.3 } }",
        "clock gone 4; joint j { translate 0 0.5 gone; sphere 0.3 }"};
    for (size_t i = 0; i < COUNT_OF(BALLS); i++) {
        Take *take = take_open("creature ball { %s }; ball a; camera { follow a; position 0 1 5 }",
                               BALLS[i]);
        for (int frame = 0; frame < 120; frame += 7) {
            take_seek(take, frame / 30.0);
            assert_at_most(off_centre(take, "a.j"), 0.03);
        }
        take_close(take);
    }
    Take *take =
        take_open("creature ball { joint j { translate 0 (0.5 + 0.1*sin(3*t)) 0; sphere 0.3 } }\n"
                  "ball a; camera { follow a; position 0 1 5 }");
    assert_eye(take, 2.5, (Vec3){0, 1, 5});
    take_close(take);
}

static void automatic_shots_keep_runners_jumpers_and_fliers_in_view(void **state) {
    (void)state;
    static const char *const SCENES[][2] = {
        {"humanoid a { speed 2; path 0 0, 6 0, 6 -6 }", "a.head"},
        {"humanoid a { speed 0; jump { from 1; height 0.6 } }", "a.head"},
        {"prey a { speed 6; fly 0 2 0, 9 8 0, 9 3 -9 }", "a.body"},
        {"prey a { at 9 0 }; humanoid; camera { from 0; to 9; target a }", "a.body"}};
    for (size_t i = 0; i < COUNT_OF(SCENES); i++) {
        Take *take = take_open("size 400 400; %s", SCENES[i][0]);
        for (int frame = 0; frame < 120; frame++) {
            take_seek(take, frame / 30.0);
            assert_at_most(off_centre(take, SCENES[i][1]), 0.5);
            assert_at_most(take->pose->camera.subject_distance, 6);
        }
        take_close(take);
    }
}

static void a_huge_frame_rate_is_surveyed_sparsely_and_still_checked(void **state) {
    (void)state;
    Take *take = take_open("fps 1000000; joint j { translate if(t == 1e-6, 1e308, 0) 0 0\n"
                           "joint k { translate if(t == 1e-6, 1e308, 0) 0 0 } }");
    Diagnostics diags = {0};
    assert_true(take->survey.frame_stride >= 1000);
    assert_false(sim_pose(take->sim, 1e-6, take->pose, &diags));
    diag_free(&diags);
    take_close(take);
}

static void wrong_shots_are_refused(void **state) {
    (void)state;
    static const Mistake MISTAKES[] = {
        {"camera { fov 30 }; @camera { fov 40 }", "given twice", "'from T'"},
        {"camera { from 1; target @nobody }", "no marker, actor or joint", ""},
        {"humanoid a; camera { follow @a.haed }", "haed", "head"},
        {"repeat i 256 { @camera { from (i + 1) } }", "at most 256 shots", ""},
    };
    assert_mistakes(MISTAKES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_latest_shot_is_used_in_any_order_until_its_end),
        cmocka_unit_test(a_move_swings_round_its_subject),
        cmocka_unit_test(a_followed_joint_or_a_named_target_stays_in_the_middle),
        cmocka_unit_test(a_followed_runner_stays_in_the_middle_as_it_speeds_up_and_stops),
        cmocka_unit_test(a_shot_does_not_depend_on_the_frames_asked_for),
        cmocka_unit_test(follow_goes_with_a_joint_that_travels_but_not_one_that_bobs),
        cmocka_unit_test(automatic_shots_keep_runners_jumpers_and_fliers_in_view),
        cmocka_unit_test(a_huge_frame_rate_is_surveyed_sparsely_and_still_checked),
        cmocka_unit_test(wrong_shots_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
