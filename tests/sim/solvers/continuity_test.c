/* No solver snaps or rolls over while its target moves smoothly. */
#include "support/sampling.h"
#include "support/take.h"

#include <string.h>

/* The side joints show a roll. */
#define ARM                                                                                        \
    "joint a { rotate_z -20; joint side { translate 0 0 0.5 }\n"                                   \
    "  joint b { translate 0.5 0 0; rotate_z 40; joint c { translate 0.5 0 0 } } }\n"
#define CHAIN                                                                                      \
    "chain j i 7 { translate (0.2 * (i > 0)) 0 0; rotate_z 6; joint s$i { translate 0 0 0.3 } }\n"
#define OWL                                                                                        \
    "creature owl { gaze head { limit %d }\n"                                                      \
    "  joint head { joint beak { translate 0.5 0 0 }; joint ear { translate 0 0 0.5 } } }\n"

/* In metres a second, for targets that go round at a radian a second. A snap is over 50. */
static const double TOP_SPEED = 7;

/* Its frames fall between the steps as well as on them. */
static double top_speed(Take *take, double duration_s) {
    const double rate = 170;
    const size_t count = take->scene->joints.count;
    Vec3 before[32];
    double top = 0;
    assert_true(count <= COUNT_OF(before));
    for (int frame = 0; frame < duration_s * rate; frame++) {
        take_seek(take, frame / rate);
        for (size_t i = 0; i < count; i++) {
            const Vec3 now = take->pose->joints[i].origin;
            top = frame > 0 ? greater(top, rate * vec3_distance(now, before[i])) : 0;
            before[i] = now;
        }
    }
    take_close(take);
    return top;
}

static void a_target_that_passes_behind_snaps_nothing(void **state) {
    (void)state;
    static const char *const solvers[] = {
        ARM "aim a { target m }",
        ARM "aim a { target m; limit 60 }",
        ARM "aim a { target m; limit 170 }",
        ARM "aim a { target m; weight 0.5 }",
        ARM "ik c { target m }",
        ARM "ik c { target m; weight 0.6 }",
        ARM "ik c { target m; pole -3 0 0 }",
        ARM "ik c { target m; pole 0 -3 0; from 2.8; to 3.9; fade 1.2 }",
        CHAIN "ik j6 { target m; links 6 }",
        CHAIN "ik j6 { target m; links 6; limit 35 }"};
    static const double misses[] = {0, 0.002, 0.02, 0.1, 0.3};
    size_t snaps = 0;
    for (size_t i = 0; i < COUNT_OF(solvers) * COUNT_OF(misses) * 2; i++) {
        const char *solver = solvers[i / 2 % COUNT_OF(solvers)];
        const double miss = misses[i / 2 / COUNT_OF(solvers)];
        Take *take = take_open(
            i % 2 == 0 ? "frames 1; marker m { position (0.8*cos(t)) %g (0.8*sin(t)) }\n%s"
                       : "frames 1; marker m { position (0.8*cos(t)) (0.8*sin(t)) %g }\n%s",
            miss, solver);
        const double speed = top_speed(take, 5);
        if (speed > TOP_SPEED) {
            print_message("%.1f m/s, in plane %zu and %g m off: %s\n", speed, i % 2, miss,
                          strrchr(solver, '\n') + 1);
            snaps++;
        }
    }
    assert_int_equal(snaps, 0);
}

static void a_head_follows_a_target_over_it_and_round_it(void **state) {
    (void)state;
    static const int limits[] = {70, 120, 170, 180};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        assert_at_most(
            top_speed(take_open(OWL "owl { look_at cos(t) sin(t) 0.004 }", limits[i]), 6),
            TOP_SPEED);
        assert_at_most(top_speed(take_open(OWL "owl { look_at cos(t) 0.6 sin(t) }", limits[i]), 6),
                       TOP_SPEED);
    }
}

static void a_turret_stays_upright_and_on_target(void **state) {
    (void)state;
    Take *take = take_open("joint a\naim a { target cos(t) 0.02 sin(t) }");
    for (int frame = 0; frame < 400; frame++) {
        const double time_s = frame / 30.0;
        take_seek(take, time_s);
        const Vec3 wanted = vec3_unit_or((Vec3){cos(time_s), 0.02, sin(time_s)}, (Vec3){0});
        assert_at_most(vec3_distance(take->pose->joints[0].x, wanted), 1e-9);
        assert_at_most(0.95, take->pose->joints[0].y.y);
    }
    take_close(take);
}

static void a_limited_aim_keeps_its_limit_and_catches_up(void **state) {
    (void)state;
    Take *take =
        take_open("joint a\naim a { target cos(min(t, 3.3)) sin(min(t, 3.3)) 0; limit 60 }");
    for (int frame = 0; frame < 150; frame++) {
        take_seek(take, frame / 30.0);
        assert_at_most(0.5 - 1e-9, take->pose->joints[0].x.x);
    }
    assert_at_most(vec3_distance(take->pose->joints[0].x, (Vec3){0.5, -sqrt(0.75), 0}), 1e-9);
    take_close(take);
}

static void a_still_target_behind_gets_the_plain_answer(void **state) {
    (void)state;
    Take *take = take_open("joint a\naim a { target -1 0.05 0; limit 60 }");
    take_seek(take, 2);
    assert_at_most(vec3_distance(take->pose->joints[0].x, (Vec3){0.5, sqrt(0.75), 0}), 1e-9);
    take_close(take);
}

static void a_pose_does_not_depend_on_the_frames_before(void **state) {
    (void)state;
    const char *text = ARM "ik c { target (0.7*cos(t)) 0.01 (0.7*sin(t)) }";
    Take *every = take_open("%s", text);
    Take *one = take_open("%s", text);
    for (int frame = 0; frame <= 330; frame++) {
        take_seek(every, frame / 100.0);
    }
    take_seek(one, 330 / 100.0);
    assert_memory_equal(every->pose->joints, one->pose->joints, 4 * sizeof(Affine));
    take_close(every);
    take_close(one);
}

static void a_flip_that_only_a_pole_avoids_gets_advice(void **state) {
    (void)state;
    static const char *const poles[] = {"", "; pole 0 0 3"};
    for (size_t i = 0; i < COUNT_OF(poles); i++) {
        Take *take = take_open(ARM "ik c { target (0.9 - 0.45 * t) 0.005 0%s }", poles[i]);
        assert_int_equal(strstr(buffer_text(&take->warnings), "'pole'") != NULL, i == 0);
        take_close(take);
    }
    Take *take = take_open("duration 7\n" ARM "ik c { target (0.7*cos(t)) 0.01 (0.7*sin(t)) }");
    assert_string_equal(buffer_text(&take->warnings), "");
    take_close(take);
}

static void a_value_that_fails_between_frames_is_no_error(void **state) {
    (void)state;
    Take *take = take_open("fps 1\njoint a\naim a { target (1 / (t - 0.5)) 1 0 }");
    take_seek(take, 3);
    assert_at_most(0, take->pose->joints[0].x.x);
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_that_passes_behind_snaps_nothing),
        cmocka_unit_test(a_head_follows_a_target_over_it_and_round_it),
        cmocka_unit_test(a_turret_stays_upright_and_on_target),
        cmocka_unit_test(a_limited_aim_keeps_its_limit_and_catches_up),
        cmocka_unit_test(a_still_target_behind_gets_the_plain_answer),
        cmocka_unit_test(a_pose_does_not_depend_on_the_frames_before),
        cmocka_unit_test(a_flip_that_only_a_pole_avoids_gets_advice),
        cmocka_unit_test(a_value_that_fails_between_frames_is_no_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
