/* `trail`. */
#include "support/mistakes.h"
#include "support/take.h"

#define SNAKE                                                                                      \
    "creature snake { trail seg9\n"                                                                \
    "  joint body { translate 0 0.1 0; chain seg i 10 { translate -0.2 0 0; rotate_y %s } } }\n"

enum {
    JOINTS = 11,
    STEPS = 1000
};

static void joints_keep_to_the_track_and_to_their_height(void **state) {
    (void)state;
    Take *take = take_open(SNAKE "ground { height (0.2 * sin(x) + 0.1 * z) }\n"
                                 "snake { speed 1; path 0 0, 3 0, 3 2, 1 2, 1 5 }",
                           "0");
    static Vec3 track[STEPS];
    for (int step = 0; step < STEPS; step++) {
        take_seek(take, step / 120.0);
        const Affine *joints = take->pose->joints;
        track[step] = joints[0].origin;
        for (int i = 1; i < JOINTS; i++) {
            const Vec3 joint = joints[i].origin;
            assert_within(vec3_distance(joint, joints[i - 1].origin), 0.2, 1e-9);
            assert_within(joint.y - ground_height(&take->scene->ground, joint.x, joint.z), 0.1,
                          0.01);
            double stray = step > 300 ? INFINITY : 0;
            for (int k = 0; k <= step; k++) {
                stray = lesser(stray, vec3_distance(joint, track[k]));
            }
            assert_at_most(stray, 0.02);
        }
    }
    take_close(take);
}

static void on_a_straight_track_it_weaves_as_with_no_trail(void **state) {
    (void)state;
    const char *weave = "(20 * sin(4 * t - i))";
    Take *trailing = take_open(SNAKE "snake { speed 1; heading 30 }", weave);
    Take *plain = take_open("creature snake { joint body { translate 0 0.1 0\n"
                            "  chain seg i 10 { translate -0.2 0 0; rotate_y %s } } }\n"
                            "snake { speed 1; heading 30 }",
                            weave);
    take_seek(trailing, 2.345);
    take_seek(plain, 2.345);
    for (int i = 0; i < JOINTS; i++) {
        assert_at_most(frame_distance(trailing->pose->joints[i], plain->pose->joints[i]), 1e-9);
    }
    take_close(trailing);
    take_close(plain);
}

static void a_body_that_travels_by_its_own_transforms_is_followed_in_space(void **state) {
    (void)state;
    Take *take =
        take_open("duration 6; trail seg9; joint body { translate cos(t) (0.3 * t) sin(t)\n"
                  "  chain seg i 10 { translate -0.2 0 0 } }");
    take_seek(take, 5);
    for (int i = 0; i < JOINTS; i++) {
        const Vec3 joint = take->pose->joints[i].origin;
        const double when_s = joint.y / 0.3;
        assert_at_most(vec3_distance(joint, (Vec3){cos(when_s), joint.y, sin(when_s)}), 0.005);
    }
    take_close(take);
}

static void turning_on_the_spot_and_backing_up_are_smooth(void **state) {
    (void)state;
    static const char *const blocks[] = {"heading (90 * t)", "speed cos(t); heading (40 * t)",
                                         "speed smoothstep(2, 3, t); heading (90 * min(t, 2))"};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        Take *take = take_open(SNAKE "snake a { %s }", "0", blocks[i]);
        Vec3 before = take_at(take, "a.seg9");
        for (int step = 0; step < 720; step++) {
            take_seek(take, step / 120.0);
            assert_at_most(vec3_distance(take_at(take, "a.seg9"), before), 0.03);
            before = take_at(take, "a.seg9");
            if (i == 0) {
                assert_within(take->pose->joints[0].x.x, cos(radians(90 * step / 120.0)), 1e-9);
            }
        }
        take_close(take);
    }
}

static void legs_on_a_trail_stay_planted_round_corners_and_over_hills(void **state) {
    (void)state;
    static const char *const gaits[] = {"walk", "scuttle"};
    for (size_t i = 0; i < COUNT_OF(gaits); i++) {
        Take *take =
            take_open("duration 12; ground { height (0.15 * sin(x) + 0.1 * z) }\n"
                      "creature grub { speed 0.5; %s; trail seg5; joint body { translate 0 0.2 0\n"
                      "  chain seg i 6 { translate -0.3 0 0; repeat n 2 { let k (2 * i + n)\n"
                      "    leg foot$k { phase (mod(i + n, 2) / 2); bend 0 1 0 }\n"
                      "    joint hip$k { rotate_y (180 * n - 90); rotate_z 22; joint knee$k {\n"
                      "      translate 0.2 0 0; rotate_z -94; joint foot$k { translate 0.29 0 0 } "
                      "} } } } } }\n"
                      "grub a { path 0 0, 1.5 0, 1.5 1.5, -1 1.5 }",
                      gaits[i]);
        assert_string_equal(buffer_text(&take->warnings), "");
        const int32_t foot = take_joint(take, "a.foot11");
        Vec3 before = take->pose->joints[foot].origin;
        bool was_down = false;
        int down = 0;
        for (int frame = 0; frame < 720; frame++) {
            take_seek(take, frame / 60.0);
            const Vec3 place = take->pose->joints[foot].origin;
            const bool is_down = take->pose->contacts[foot];
            assert_at_most(vec3_distance(place, before), is_down && was_down ? 1e-3 : 0.08);
            before = place;
            was_down = is_down;
            down += is_down;
        }
        assert_at_most(300, down);
        take_close(take);
    }
}

static void mistakes_are_placed_and_explained(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"joint a { joint b }; trail @a", "'a' is the body", "last of the joints"},
        {"joint a { joint b; joint c }; trail b; @trail c", "already a 'trail' behind 'a'",
         "spring"},
        {"joint a { joint b }; spring @b { links 2 }", "this 'spring' needs 2 bones", ""},
    };
    assert_mistakes(mistakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_keep_to_the_track_and_to_their_height),
        cmocka_unit_test(on_a_straight_track_it_weaves_as_with_no_trail),
        cmocka_unit_test(a_body_that_travels_by_its_own_transforms_is_followed_in_space),
        cmocka_unit_test(turning_on_the_spot_and_backing_up_are_smooth),
        cmocka_unit_test(legs_on_a_trail_stay_planted_round_corners_and_over_hills),
        cmocka_unit_test(mistakes_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
