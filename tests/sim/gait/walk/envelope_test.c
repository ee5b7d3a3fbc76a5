#include "sim/gait/walk/envelope.h"

#include "support/sampling.h"

enum {
    LENGTH = 400
};

static void it_stays_under_every_value_and_is_level_under_a_steady_beat(void **state) {
    (void)state;
    Sampler sampler = {.stream = random_stream(1, "envelope")};
    for (int64_t steps = 1; steps < 60; steps++) {
        Arena arena = {0};
        Envelope rough = envelope_of(steps, 6);
        Envelope steady = rough;
        assert_true(envelope_allocate(&rough, &arena) && envelope_allocate(&steady, &arena));
        double values[LENGTH];
        for (int64_t i = 0; i < LENGTH; i++) {
            values[i] = sample_between(&sampler, -1, 0);
            envelope_add(&rough, values[i]);
            envelope_add(&steady, i % (2 * steps) == 0 ? -1 : 0);
            const int64_t shown = i - envelope_lead(&rough);
            if (shown >= 0) {
                assert_true(envelope_at(&rough, shown) <= values[shown] + 1e-12);
                assert_within(envelope_at(&steady, shown), -1, 1e-6);
            }
        }
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stays_under_every_value_and_is_level_under_a_steady_beat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
