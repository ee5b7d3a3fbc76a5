#include "support/sampling.h"
#include "support/take.h"

#define STALK                                                                                      \
    "joint base { translate (%g * smoothstep(0.5, 0.6, t)) 0 0\n"                                  \
    "  chain j i 4 { translate 0 0.25 0 } }\n"                                                     \
    "spring j3 { links 4; frequency %g; damping %g }\n"

static double lag_at(Take *take, double time_s) {
    take_seek(take, time_s);
    assert_within(vec3_distance(take_at(take, "scene.j3"), take_at(take, "scene.j2")), 0.25, 1e-12);
    return take_at(take, "scene.j3").x - take_at(take, "scene.base").x;
}

/* A move this small keeps the bones' tilts in proportion to the offsets. */
static void the_last_joint_swings_at_its_frequency_at_any_timestep(void **state) {
    (void)state;
    static const double timesteps[] = {1.0 / 120, 0.1};
    const double damping = 0.1;
    const double frequency = 1 / sqrt(1 - damping * damping);
    for (size_t i = 0; i < COUNT_OF(timesteps); i++) {
        Take *take = take_open(STALK "timestep %g", 1e-3, frequency, damping, timesteps[i]);
        const double first = lag_at(take, 1);
        assert_at_most(1e-4, fabs(first));
        assert_within(lag_at(take, 2) / first, exp(-2 * PI * damping * frequency), 1e-3);
        take_close(take);
    }
}

static void from_a_damping_of_one_up_it_never_overshoots(void **state) {
    (void)state;
    static const double dampings[] = {1, 2.5};
    for (size_t i = 0; i < COUNT_OF(dampings); i++) {
        Take *take = take_open(STALK, 1.0, 3.0, dampings[i]);
        double least = 0;
        for (int frame = 0; frame < 400; frame++) {
            const double lag = lag_at(take, frame / 100.0);
            assert_at_most(lag, 1e-9);
            least = lesser(least, lag);
        }
        assert_at_most(least, -0.3);
        assert_within(lag_at(take, 4), 0, 1e-3);
        take_close(take);
    }
}

static void steady_travel_does_not_drag_it(void **state) {
    (void)state;
    Take *take =
        take_open("creature car { joint body { joint tip { translate 0 1 0 } }; spring tip }\n"
                  "car { speed 10 }");
    take_seek(take, 2);
    assert_at_most(vec3_distance(take_at(take, "car.tip"), (Vec3){20, 1, 0}), 1e-6);
    take_close(take);
}

static void it_follows_an_earlier_solver_and_no_frame_rate(void **state) {
    (void)state;
    const char *text = "joint a { joint b { translate 1 0 0; joint c { translate 1 0 0 } } }\n"
                       "aim a { target 1 smoothstep(0, 0.2, t) 0 }; spring c";
    Take *every = take_open("%s", text);
    Take *one = take_open("%s", text);
    for (int frame = 0; frame <= 15; frame++) {
        take_seek(every, frame / 97.0);
    }
    take_seek(one, 15 / 97.0);
    assert_memory_equal(every->pose->joints, one->pose->joints, 3 * sizeof(Affine));
    assert_at_most(take_at(one, "scene.c").y, 2 * take_at(one, "scene.b").y - 0.1);
    take_close(every);
    take_close(one);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_joint_swings_at_its_frequency_at_any_timestep),
        cmocka_unit_test(from_a_damping_of_one_up_it_never_overshoots),
        cmocka_unit_test(steady_travel_does_not_drag_it),
        cmocka_unit_test(it_follows_an_earlier_solver_and_no_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
