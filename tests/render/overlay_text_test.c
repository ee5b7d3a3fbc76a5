#include "support/still.h"

static void axes_are_marked_each_metre(void **state) {
    (void)state;
    Still still = still_at(0, STILL_VIEW "overlay axes");
    for (int x = 100; x <= 300; x += 200) {
        assert_true(still_pixel(&still, x, 150)[1] < 80);
        assert_true(still_shows(&still, x + 50, 145, 0xFFFFFF));
    }
    assert_true(still_pixel(&still, 200, 50)[0] < 80);
    still_free(&still);
}

static void names_stand_beside_their_joints_and_apart(void **state) {
    (void)state;
    const Rect one = ink_at(0, STILL_VIEW "overlay names; joint elbow { translate 1 0 0 }");
    const Rect two =
        ink_at(0, STILL_VIEW "overlay names; joint elbow { translate 1 0 0; joint wrist }");
    assert_within(one.low.x, 300, 3);
    assert_within(one.high.x, 342, 10);
    assert_true((two.high.x - two.low.x) * (two.high.y - two.low.y) >
                1.5 * (one.high.x - one.low.x) * (one.high.y - one.low.y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(axes_are_marked_each_metre),
        cmocka_unit_test(names_stand_beside_their_joints_and_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
