/* What holds over a whole take: the fixed timestep, loops, framing, and late errors. */
#include "support/sampling.h"
#include "support/scene_text.h"
#include "support/take.h"

#include <stdlib.h>
#include <string.h>

static const char *const KINDS[] = {"humanoid a",
                                    "flamingo a",
                                    "spider a",
                                    "spider a { legs 10; speed 2 }",
                                    "humanoid a { gait classic }",
                                    "flamingo a { gait classic; tempo 1.3 }"};

static void motion_depends_on_neither_the_rate_nor_the_frames_asked_for(void **state) {
    (void)state;
    const char *scene = "ground { height (0.2 * sin(x)) }\nprey p\nspider { chase p }\nhumanoid { "
                        "at -2 0; chase spider }";
    Take *every = take_open("fps 24\n%s", scene);
    Take *one = take_open("fps 7\nsize 10 90\n%s", scene);
    for (int frame = 0; frame <= 72; frame++) {
        take_seek(every, frame / 24.0);
    }
    take_seek(one, 3);
    assert_memory_equal(every->pose->joints, one->pose->joints,
                        one->scene->joints.count * sizeof(Affine));
    take_close(every);
    take_close(one);
}

static void a_loop_ends_where_it_began(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        Take *first = take_open("loop a\n%s", KINDS[kind]);
        Take *later = take_open("loop a\n%s", KINDS[kind]);
        const int32_t foot = first->scene->legs.items[0].end;
        take_seek(later, survey_time(&later->survey, 12));
        assert_at_most(
            0.1, vec3_distance(first->pose->joints[foot].origin, later->pose->joints[foot].origin));
        take_seek(later, survey_time(&later->survey, 24));
        for (size_t i = 0; i < first->scene->joints.count; i++) {
            assert_at_most(
                vec3_distance(first->pose->joints[i].origin, later->pose->joints[i].origin), 2e-3);
        }
        take_close(first);
        take_close(later);
    }
}

/* The share of the picture's height or width, whichever is more, that the joints span. */
static double assert_all_in_view(const Take *take) {
    const Camera *camera = &take->pose->camera;
    Vec2 low = {INFINITY, INFINITY};
    Vec2 high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < take->scene->joints.count; i++) {
        Vec2 at;
        assert_true(camera_project(camera, take->pose->joints[i].origin, &at));
        assert_within(at.x / camera->width, 0.5, 0.48);
        assert_within(at.y / camera->height, 0.5, 0.48);
        low = (Vec2){lesser(low.x, at.x), lesser(low.y, at.y)};
        high = (Vec2){greater(high.x, at.x), greater(high.y, at.y)};
    }
    return greater((high.x - low.x) / camera->width, (high.y - low.y) / camera->height);
}

static void automatic_framing_keeps_a_walker_large_and_whole(void **state) {
    (void)state;
    static const char *const SETTINGS[] = {"", "size 400 900", "ground { height (0.4 * sin(x)) }",
                                           "camera { fov 20 }"};
    for (size_t trial = 0; trial < COUNT_OF(KINDS) * COUNT_OF(SETTINGS); trial++) {
        Take *take = take_open("duration 6\nfps 5\n%s\n%s", SETTINGS[trial % COUNT_OF(SETTINGS)],
                               KINDS[trial / COUNT_OF(SETTINGS)]);
        for (int frame = 0; frame < 30; frame++) {
            take_seek(take, frame / 5.0);
            assert_at_most(0.35, assert_all_in_view(take));
        }
        take_close(take);
    }
}

static void automatic_framing_sees_over_hills(void **state) {
    (void)state;
    Take *take = take_open("ground { height (1.3 * exp(-(z - 2)^2)) }\nspider a");
    for (int frame = 0; frame < 120; frame += 10) {
        take_seek(take, frame / 30.0);
        const Vec3 eye = take->pose->camera.eye;
        double hit = 0;
        assert_false(ground_ray(&take->scene->ground,
                                (Ray){eye, vec3_sub(take_at(take, "a.body"), eye)}, 0, 1, &hit));
        assert_at_most(0.35, assert_all_in_view(take));
    }
    take_close(take);
}

static void a_following_camera_does_not_bob(void **state) {
    (void)state;
    Take *take = take_open("duration 9\nhumanoid a\ncamera { follow a; position 1 2 5 }");
    take_seek(take, 6);
    const double start_x = take->pose->camera.eye.x;
    /* A walker's pelvis surges up to 6 cm ahead of its route. */
    assert_within(take_at(take, "a.pelvis").x + 1 - start_x, 0.03, 0.03);
    for (int frame = 0; frame < 80; frame++) {
        take_seek(take, 6 + frame / 30.0);
        const Vec3 wanted = {start_x + 1.3 * frame / 30, 2, 5};
        assert_at_most(vec3_distance(take->pose->camera.eye, wanted), 0.002);
        assert_within(take->pose->camera.eye.y, 2, 1e-12);
    }
    take_close(take);
}

static void a_following_camera_is_under_way_from_the_start(void **state) {
    (void)state;
    Take *take = take_open("creature dart { joint b { sphere 1 } }\ndart a { speed 9 }\ncamera { "
                           "follow a; position 0 2 5 }");
    for (int frame = 0; frame < 30; frame++) {
        take_seek(take, frame / 30.0);
        assert_within(take->pose->camera.eye.x, take_at(take, "a.b").x, 0.01);
    }
    take_close(take);
}

static void a_clip_rides_the_ground_under_its_hips(void **state) {
    (void)state;
    const char *clip = "mocap a { file \"tests/portable/sway.bvh\"; units 1 }";
    Take *level = take_open("%s", clip);
    Take *sloped =
        take_open("ground { size 400 400; cell 50; height (0.3 * x + 0.2 * z) }\n%s", clip);
    take_seek(level, 2);
    take_seek(sloped, 2);
    const Vec3 hips = level->pose->joints[0].origin;
    assert_at_most(0.01, fabs(0.3 * hips.x + 0.2 * hips.z));
    assert_within(sloped->pose->joints[0].origin.y, hips.y + 0.3 * hips.x + 0.2 * hips.z, 1e-4);
    take_close(level);
    take_close(sloped);
}

static void assert_survey_fails(const char *text, const char *fragment) {
    Scene *scene = scene_from_text(text);
    Survey survey;
    Diagnostics diags = {0};
    Buffer messages = {0};
    assert_false(survey_run(scene, &survey, &diags));
    diag_format(&diags, true, false, &messages);
    if (strstr(buffer_text(&messages), fragment) == NULL) {
        fail_msg("no '%s' in: %s", fragment, buffer_text(&messages));
    }
    buffer_free(&messages);
    diag_free(&diags);
    scene_destroy(scene);
}

static void what_fails_only_later_is_found_before_any_frame(void **state) {
    (void)state;
    assert_survey_fails("joint a { translate (1 / (t - 2)) 0 0 }", "not finite at t = 2 s");
    assert_survey_fails("sphere 1\ncamera { focal (1 - t) }", "at t = 1 s");
    assert_survey_fails("chain j i 40 { scale (1 + 1e9 * t); translate 1 0 0 }",
                        "the joint scene.j");
    assert_survey_fails("loop a\nhumanoid a { speed 0 }", "takes no strides");
}

static void what_fails_only_after_the_end_is_no_error(void **state) {
    (void)state;
    Take *take = take_open("duration 2\nhumanoid a { speed sqrt(2.1 - t) }");
    take_seek(take, 59 / 30.0);
    assert_true(vec3_is_finite(take_at(take, "a.toe_r")) &&
                vec3_is_finite(take_at(take, "a.toe_l")));
    assert_at_most(1, take_at(take, "a.pelvis").x);
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(motion_depends_on_neither_the_rate_nor_the_frames_asked_for),
        cmocka_unit_test(a_loop_ends_where_it_began),
        cmocka_unit_test(automatic_framing_keeps_a_walker_large_and_whole),
        cmocka_unit_test(automatic_framing_sees_over_hills),
        cmocka_unit_test(a_following_camera_does_not_bob),
        cmocka_unit_test(a_following_camera_is_under_way_from_the_start),
        cmocka_unit_test(a_clip_rides_the_ground_under_its_hips),
        cmocka_unit_test(what_fails_only_later_is_found_before_any_frame),
        cmocka_unit_test(what_fails_only_after_the_end_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
