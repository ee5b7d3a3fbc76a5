/* `keep_apart`. */
#include "support/sampling.h"
#include "support/track.h"

/* Between any two actors from `first` on. */
static double least_spacing(Take *take, size_t first, double from_s, double to_s) {
    double least = INFINITY;
    for (int step = (int)(20 * from_s); step < 20 * to_s; step++) {
        take_seek(take, step / 20.0);
        for (size_t i = first; i < take->scene->actors.count; i++) {
            for (size_t j = first; j < i; j++) {
                least = lesser(least, vec3_distance(take->pose->actors[i].origin,
                                                    take->pose->actors[j].origin));
            }
        }
    }
    return least;
}

static void two_that_meet_at_any_angle_pass_and_arrive(void **state) {
    (void)state;
    static const char *const WAYS[] = {"path (-x) (-z), x z", "at (-x) (-z); heading (-a); go x z",
                                       "at (-x) (-z); heading (-a); chase x 0 z"};
    for (int angle_deg = 45; angle_deg <= 180; angle_deg += 45) {
        for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
            Take *take = take_open("fps 1; duration 14; repeat i 2 { let a (i * %d)\n"
                                   "let x (4*cos(radians(a))); let z (4*sin(radians(a)))\n"
                                   "humanoid h$i { %s; keep_apart 0.8 } }",
                                   angle_deg, WAYS[i]);
            assert_true(least_spacing(take, 0, 0, 13) > 0.6);
            assert_at_most(distance_from(take, "h0", 4, 0), i == 2 ? 0.5 : 0.02);
            take_close(take);
        }
    }
}

static void one_that_stands_is_walked_round(void **state) {
    (void)state;
    static const char *const STANDING[] = {"speed 0", "go 0 0", "path 0 -0.1, 0 0", "face 0 0 5"};
    for (size_t i = 0; i < COUNT_OF(STANDING); i++) {
        Take *take = take_open("fps 1; duration 10; humanoid post { %s; keep_apart 1 }\n"
                               "humanoid a { path -5 0, 4 0; keep_apart 1 }",
                               STANDING[i]);
        assert_true(least_spacing(take, 0, 0, 9) > 0.85);
        assert_at_most(distance_from(take, "post", 0, 0), 1e-9);
        take_close(take);
    }
}

static void those_who_chase_one_place_come_to_rest_about_it(void **state) {
    (void)state;
    Take *take =
        take_open("fps 1; duration 17; repeat i 8 {\n"
                  "humanoid h$i { at (5*cos(i/2)) (4*sin(i/2)); chase 0 0 0; keep_apart 0.8 } }");
    take_seek(take, 15);
    const Vec2 before = place_of(take, "h3");
    assert_true(least_spacing(take, 0, 15, 16) > 0.6);
    assert_at_most(distance_from(take, "h3", before.x, before.y), 0.02);
    take_close(take);
}

static void seekers_do_not_pile_up(void **state) {
    (void)state;
    Take *take = take_open("fps 1; duration 11; prey { speed 0 }\n"
                           "repeat i 6 { seeker s$i { at (3*cos(i)) (3*sin(i)); notice 1 } }");
    assert_true(least_spacing(take, 1, 4, 10) > 0.3);
    take_close(take);
}

/* One who stands sends it to its right, where a wall soon stands beside its route. */
static void one_that_has_stepped_aside_is_back_before_a_wall(void **state) {
    (void)state;
    for (int speed = 1; speed <= 4; speed++) {
        Take *take = take_open("fps 1; duration 16; box 3 2 2 { translate 3.1 1 1.5; solid }\n"
                               "humanoid post { at 0 -0.1; speed 0; keep_apart 1.5 }\n"
                               "humanoid a { at -7 0; speed %d; go 7 0; keep_apart 1.5 }",
                               speed);
        double widest = 0;
        for (int step = 0; step < 300; step++) {
            take_seek(take, step / 20.0);
            const Vec2 at = place_of(take, "a");
            widest = greater(widest, at.y);
            assert_true(fabs(at.x - 3.1) > 1.5 || at.y < 0.35);
        }
        assert_at_most(0.5, widest);
        assert_at_most(distance_from(take, "a", 7, 0), 0.02);
        take_close(take);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_that_meet_at_any_angle_pass_and_arrive),
        cmocka_unit_test(one_that_stands_is_walked_round),
        cmocka_unit_test(one_that_has_stepped_aside_is_back_before_a_wall),
        cmocka_unit_test(those_who_chase_one_place_come_to_rest_about_it),
        cmocka_unit_test(seekers_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
