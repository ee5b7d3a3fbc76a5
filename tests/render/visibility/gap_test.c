#include "support/still.h"

/* Two slabs leave a narrow gap, whose tip lies near the origin. The plate behind them pierces both
 * at its left end and is the slightest, so it is painted last, with a hole for them. */
static void the_background_does_not_show_at_the_tip_of_a_gap(void **state) {
    (void)state;
    for (int step = 0; step < 14; step++) {
        Buffer text = {0};
        buffer_printf(&text,
                      STILL_VIEW "joint j { translate 0.0%d 0.0%d 0\n"
                                 "  box 3 1 1 { rotate_z 8; translate 0 0.5 0; color navy }\n"
                                 "  box 3 1 1 { rotate_z -8; translate 0 -0.5 0; color maroon } }\n"
                                 "box 2.6 1 0.4 { rotate_y 30; color black }",
                      step % 7, step / 2);
        Still still = still_at(0, buffer_text(&text));
        for (int y = 135; y < 165; y++) {
            for (int x = 190; x < 260; x++) {
                assert_at_most(still_pixel(&still, x, y)[1], 100);
            }
        }
        still_free(&still);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_background_does_not_show_at_the_tip_of_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
