/* The numbers and the character of the built-in walkers. */
#include "sim/rig/root_state.h"
#include "support/audit.h"
#include "support/sampling.h"

#include <stdio.h>

/* A bone's direction in the side view, clockwise from straight down. */
static double clockwise(const Take *take, const char *from, const char *to) {
    const Vec3 bone = vec3_sub(take_at(take, to), take_at(take, from));
    return degrees(exact_atan2(-bone.x, -bone.y));
}

static double wrapped_deg(double angle_deg) {
    return degrees(heading_wrapped(radians(angle_deg)));
}

static double right_knee(const Take *take) {
    return clockwise(take, "a.knee_r", "a.ankle_r") - clockwise(take, "a.hip_r", "a.knee_r");
}

static bool is_down(const Take *take, const char *joint) {
    return take->pose->contacts[take_joint(take, joint)];
}

static void the_classic_humanoid_plays_its_table(void **state) {
    (void)state;
    static const struct {
        double tick, hip, knee, ankle;
    } ROWS[] = {{0, 0, 0, 0},     {15, -15, 28, 0}, {30, -30, 56, 0},  {38, -34, 26, -4},
                {48, -24, 18, 6}, {72, 0, 1, -1},   {90, 10, 10, -19}, {198, -30, 56, 0}};
    Take *take = take_open("humanoid a { gait classic; tempo 2 }");
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        take_seek(take, ROWS[i].tick / 120);
        assert_within(clockwise(take, "a.hip_r", "a.knee_r"), ROWS[i].hip, 1e-6);
        assert_within(right_knee(take), ROWS[i].knee, 1e-6);
        assert_within(clockwise(take, "a.heel_r", "a.toe_r") + 90 - ROWS[i].hip - ROWS[i].knee,
                      ROWS[i].ankle, 1e-6);
        const double right = lesser(take_at(take, "a.heel_r").y, take_at(take, "a.toe_r").y);
        const double left = lesser(take_at(take, "a.heel_l").y, take_at(take, "a.toe_l").y);
        assert_within(lesser(right, left), 0, 1e-9);
    }
    take_close(take);
}

static void a_tempo_is_integrated_so_the_pose_never_jumps(void **state) {
    (void)state;
    Take *take = take_open("humanoid a { gait classic; tempo (t < 0.8) }");
    take_seek(take, 3);
    assert_within(clockwise(take, "a.hip_r", "a.knee_r"), -24, 1e-6);
    take_close(take);
}

static void the_belt_carries_the_planted_foot(void **state) {
    (void)state;
    Take *take = take_open("duration 6\nhumanoid a { treadmill on }");
    int checked = 0;
    for (int tick = 0; tick < 60; tick++) {
        take_seek(take, 4 + tick / 30.0);
        const bool was_down = is_down(take, "a.heel_r");
        const Vec3 heel = take_at(take, "a.heel_r");
        const double mark_deg = clockwise(take, "a.roller", "a.roller_mark");
        take_seek(take, 4.01 + tick / 30.0);
        assert_within(take_at(take, "a.pelvis").x, 0, 0.06);
        assert_within(
            radians(wrapped_deg(mark_deg - clockwise(take, "a.roller", "a.roller_mark"))) * 0.089,
            0.013, 1e-5);
        if (was_down && is_down(take, "a.heel_r")) {
            assert_within(heel.x - take_at(take, "a.heel_r").x, 0.013, 1e-5);
            checked++;
        }
    }
    assert_at_most(10, checked);
    take_close(take);
}

/* A person's knee gives a little after the strike, straightens, and folds to about 60 degrees early
 * in the swing. */
static void the_natural_knee_bends_twice_a_stride(void **state) {
    (void)state;
    static const struct {
        double share, least_deg, most_deg;
    } MARKS[] = {{0, 0, 14},    {0.14, 13, 27}, {0.39, 3, 16},
                 {0.6, 30, 46}, {0.72, 55, 70}, {0.97, 0, 16}};
    Take *take = take_open("loop a\nhumanoid a");
    const double stride_s = survey_time(&take->survey, take->scene->frame_count);
    assert_within(stride_s, 1.05, 0.1);
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        take_seek(take, MARKS[i].share * stride_s);
        assert_at_most(MARKS[i].least_deg, right_knee(take));
        assert_at_most(right_knee(take), MARKS[i].most_deg);
    }
    assert_at_most(take_at(take, "a.wrist_r").x, take_at(take, "a.wrist_l").x - 0.2);
    take_close(take);
}

static void a_climb_or_a_descent_is_no_crouch(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        Take *take =
            take_open("duration 6\nground { cell 5; height (%d * 0.36 * x) }\nhumanoid a", way);
        for (int tick = 60; tick < 180; tick++) {
            take_seek(take, tick / 30.0);
            const Vec3 pelvis = take_at(take, "a.pelvis");
            assert_at_most(0.89, pelvis.y - way * 0.36 * pelvis.x);
        }
        take_close(take);
    }
}

static void toes_lift_clear_on_a_climb(void **state) {
    (void)state;
    for (int tenths = 3; tenths <= 15; tenths += 4) {
        Take *take = take_open("ground { cell 5; height (0.28 * x) }\nhumanoid a { speed %g }",
                               tenths / 10.0);
        assert_at_most(0.033, audit_legs(take, "a").lift_m);
        take_close(take);
    }
}

static void the_classic_flamingo_follows_its_formulas(void **state) {
    (void)state;
    Take *take = take_open("flamingo a { gait classic }");
    for (int frame = 0; frame < 70; frame += 3) {
        const double cycle = 0.1 * frame;
        take_seek(take, frame / 30.0);
        assert_within(90 - clockwise(take, "a.hip_r", "a.knee_r"), 66.5 + 22.5 * exact_sin(cycle),
                      1e-6);
        assert_within(right_knee(take), 45 * exact_sin(cycle - 0.5) - 45, 1e-6);
        assert_within(wrapped_deg(90 - clockwise(take, "a.neck7", "a.neck8") - 270),
                      50 * exact_sin(1.8), 1e-6);
    }
    take_close(take);
}

static void the_flamingo_steadies_its_head(void **state) {
    (void)state;
    Take *take = take_open("flamingo a");
    const double height = take_at(take, "a.head").y;
    for (int frame = 0; frame < 120; frame++) {
        take_seek(take, frame / 30.0);
        assert_within(take_at(take, "a.head").y, height, 2e-3);
    }
    take_close(take);
}

static bool is_lifted(const Take *take, int leg) {
    char name[32];
    (void)snprintf(name, sizeof name, "a.foot%d", leg);
    return !is_down(take, name);
}

static void a_spider_steps_in_a_zigzag(void **state) {
    (void)state;
    Sampler sampler = {.stream = 7};
    for (int legs = 4; legs <= 12; legs += 2) {
        Take *take =
            take_open("duration 6\nspider a { legs %d; speed (%g * sin(t)); heading (30 * t) }",
                      legs, sample_between(&sampler, 0.3, 2.5));
        int lifts = 0;
        for (int tick = 0; tick < 6 * 110; tick++) {
            take_seek(take, tick / 110.0);
            for (int leg = 0; leg < legs; leg++) {
                lifts += is_lifted(take, leg);
                assert_false(is_lifted(take, leg) && is_lifted(take, leg ^ 1));
                assert_false(leg + 2 < legs && is_lifted(take, leg) && is_lifted(take, leg + 2));
            }
        }
        assert_at_most(100 * legs, lifts);
        take_close(take);
    }
}

static void a_spider_rides_and_tilts_on_its_feet(void **state) {
    (void)state;
    Take *take =
        take_open("ground { cell 5; height (0.2 * x - 0.15 * z) }\nspider a { ride_height 0.3 }");
    take_seek(take, 3.5);
    const Affine body = take->pose->joints[take_joint(take, "a.body")];
    assert_within(body.origin.y - 0.2 * body.origin.x + 0.15 * body.origin.z, 0.3, 0.01);
    assert_at_most(vec3_distance(body.y, vec3_unit_or((Vec3){-0.2, 1, 0.15}, body.x)), 0.01);
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_humanoid_plays_its_table),
        cmocka_unit_test(a_tempo_is_integrated_so_the_pose_never_jumps),
        cmocka_unit_test(the_belt_carries_the_planted_foot),
        cmocka_unit_test(the_natural_knee_bends_twice_a_stride),
        cmocka_unit_test(a_climb_or_a_descent_is_no_crouch),
        cmocka_unit_test(toes_lift_clear_on_a_climb),
        cmocka_unit_test(the_classic_flamingo_follows_its_formulas),
        cmocka_unit_test(the_flamingo_steadies_its_head),
        cmocka_unit_test(a_spider_steps_in_a_zigzag),
        cmocka_unit_test(a_spider_rides_and_tilts_on_its_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
