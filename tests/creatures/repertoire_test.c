/* The humanoid's built-in actions, and the life of creatures that stand. */
#include "support/audit.h"
#include "support/sampling.h"

enum {
    RATE = 120
};

static const char *const GESTURES[] = {"wave", "cheer", "punch"};

static double pose_distance(const Pose *a, const Pose *b, const Scene *scene) {
    double most = 0;
    for (size_t i = 0; i < scene->joints.count; i++) {
        most = greater(most, frame_distance(a->joints[i], b->joints[i]));
    }
    return most;
}

/* How far a joint gets beyond another, in a direction, within 3 s. */
static double furthest(Take *take, const char *joint, const char *base, Vec3 way) {
    double most = -INFINITY;
    for (int tick = 0; tick < 3 * RATE; tick++) {
        take_seek(take, (double)tick / RATE);
        most = greater(most, vec3_dot(vec3_sub(take_at(take, joint), take_at(take, base)), way));
    }
    return most;
}

static void each_gesture_reaches_its_pose(void **state) {
    (void)state;
    static const struct {
        const char *action, *joint;
        Vec3 way;
        double least_m, most_m;
    } REACHES[] = {
        {"wave", "a.wrist_r", {0, 1, 0}, 0.05, 0.3},  {"wave", "a.wrist_l", {0, 1, 0}, -0.7, -0.5},
        {"cheer", "a.wrist_r", {0, 1, 0}, 0.3, 0.5},  {"cheer", "a.wrist_l", {0, 1, 0}, 0.3, 0.5},
        {"punch", "a.wrist_r", {1, 0, 0}, 0.5, 0.65}, {"punch", "a.wrist_l", {1, 0, 0}, 0.2, 0.45}};
    for (size_t i = 0; i < COUNT_OF(REACHES); i++) {
        Take *take = take_open("humanoid a { speed 0; play %s }", REACHES[i].action);
        const double reach_m = furthest(take, REACHES[i].joint, "a.neck", REACHES[i].way);
        assert_at_most(REACHES[i].least_m, reach_m);
        assert_at_most(reach_m, REACHES[i].most_m);
        take_close(take);
    }
}

/* With no fade to hide it, any other first or last pose would pop. A run sets its height a little
 * differently once the pelvis is posed. */
static void a_gesture_starts_and_ends_in_the_pose_of_the_gait(void **state) {
    (void)state;
    for (size_t i = 0; i < 3 * COUNT_OF(GESTURES); i++) {
        const double speed = 1.5 * (double)(i % 3);
        Take *plain = take_open("duration 6; humanoid a { speed %g }", speed);
        Take *acting =
            take_open("duration 6; humanoid a { speed %g; play %s { from 2; to 6; fade 0 } }",
                      speed, GESTURES[i / 3]);
        for (int end = 0; end < 2; end++) {
            take_seek(plain, 2.00001 + 3 * end);
            take_seek(acting, 2.00001 + 3 * end);
            assert_at_most(pose_distance(plain->pose, acting->pose, plain->scene),
                           speed > 2 ? 0.025 : 1e-3);
        }
        take_close(plain);
        take_close(acting);
    }
}

static void the_feet_stay_planted_through_every_action(void **state) {
    (void)state;
    Take *take = take_open("duration 11; humanoid a { speed 0; play wave; play cheer { from 2.5 }\n"
                           "play punch { from 5 }; play sit { from 7; to 10.5; fade 0.8 } }");
    const Audit audit = audit_legs(take, "a");
    assert_at_most(audit.slide_m + audit.lift_m + audit.stretch_m, 1e-3);
    assert_at_most(audit.jolt_m_s, 1);
    assert_int_equal(take->warnings.length, 0);
    take_close(take);
}

static void a_sitter_leans_out_and_then_stays_upright_on_the_seat(void **state) {
    (void)state;
    Take *take = take_open("duration 9; humanoid a { speed 0; play sit }");
    assert_at_most(0.25, furthest(take, "a.neck", "a.pelvis", (Vec3){1, 0, 0}));
    take_seek(take, 8);
    const double thigh_radius_m = 0.084;
    assert_within(take_at(take, "a.hip_r").y - thigh_radius_m, 0.45, 0.01);
    assert_within(take_at(take, "a.hip_r").x, -0.42, 0.03);
    assert_within(take_at(take, "a.neck").x, take_at(take, "a.pelvis").x, 0.05);
    take_close(take);
}

static const struct {
    const char *kind, *lively_joint;
    bool has_legs;
} STANDERS[] = {{"humanoid", "a.head", true},
                {"flamingo", "a.head", true},
                {"spider", "a.turret", true},
                {"prey", "a.body", false}};

static void one_that_stands_moves_but_not_its_feet(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(STANDERS); i++) {
        Take *take = take_open("duration 6; %s a { speed 0; wander off }", STANDERS[i].kind);
        const int32_t joint = take_joint(take, STANDERS[i].lively_joint);
        const Affine first = take->pose->joints[joint];
        double moved = 0;
        for (int tenth = 0; tenth < 60; tenth++) {
            take_seek(take, tenth / 10.0);
            moved = greater(moved, frame_distance(first, take->pose->joints[joint]));
        }
        assert_at_most(0.04, moved);
        if (STANDERS[i].has_legs) {
            Take *again = take_open("duration 6; %s a { speed 0; wander off }", STANDERS[i].kind);
            const Audit audit = audit_legs(again, "a");
            assert_at_most(audit.slide_m + audit.lift_m, 1e-6);
            take_close(again);
        }
        take_close(take);
    }
}

/* A character pack looks for a repeat between 2 and 6 s. */
static void idle_life_repeats_within_six_seconds(void **state) {
    (void)state;
    for (size_t i = 0; i < 4 * COUNT_OF(STANDERS); i++) {
        Take *first = take_open("duration 7; seed %zu; %s a { speed 0; wander off }", i,
                                STANDERS[i / 4].kind);
        Take *later = take_open("duration 7; seed %zu; %s a { speed 0; wander off }", i,
                                STANDERS[i / 4].kind);
        take_seek(first, 1);
        double nearest = INFINITY;
        for (int tenth = 30; tenth <= 70; tenth++) {
            take_seek(later, tenth / 10.0);
            nearest = lesser(nearest, pose_distance(first->pose, later->pose, first->scene));
        }
        assert_at_most(nearest, 1e-3);
        take_close(first);
        take_close(later);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gesture_reaches_its_pose),
        cmocka_unit_test(a_gesture_starts_and_ends_in_the_pose_of_the_gait),
        cmocka_unit_test(the_feet_stay_planted_through_every_action),
        cmocka_unit_test(a_sitter_leans_out_and_then_stays_upright_on_the_seat),
        cmocka_unit_test(one_that_stands_moves_but_not_its_feet),
        cmocka_unit_test(idle_life_repeats_within_six_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
