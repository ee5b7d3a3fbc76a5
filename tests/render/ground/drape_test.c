#include "support/still.h"

static void a_shadow_down_a_steep_slope_stays_on_the_ground(void **state) {
    (void)state;
#define SLOPE                                                                                      \
    "size 320 180; background transparent; light 1 1 0.3; ground { height (1.5 * x) }\n"           \
    "camera { position 2.2 4 6; target 1.2 2 0 }\n"
    Still bare = still_at(0, SLOPE);
    Still shaded = still_at(0, SLOPE "box 0.5 1.8 0.5 { translate 1.4 3 0 }");
    int darkened = 0;
    for (int y = 0; y < 180; y++) {
        for (int x = 0; x < 150; x++) {
            assert_int_equal(still_pixel(&shaded, x, y)[3] > 0, still_pixel(&bare, x, y)[3] > 0);
            darkened += still_pixel(&shaded, x, y)[1] + 10 < still_pixel(&bare, x, y)[1];
        }
    }
    assert_true(darkened > 20);
    still_free(&bare);
    still_free(&shaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_down_a_steep_slope_stays_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
