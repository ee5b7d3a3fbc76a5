#include "draw/contour_refine.h"

#include "support/sampling.h"

typedef struct {
    Vec2 tip, axis;
    double spread;
    bool is_gap; /* in the region, rather than the region itself */
} Wedge;

static bool wedge_holds(const Wedge *wedge, Vec2 point) {
    const Vec2 offset = vec2_sub(point, wedge->tip);
    return (fabs(vec2_cross(wedge->axis, offset)) <
            wedge->spread * vec2_dot(wedge->axis, offset)) != wedge->is_gap;
}

static PointBits holds(const void *context, const PointRun *run) {
    PointBits held = 0;
    for (size_t i = 0; i < run->count; i++) {
        held |= (PointBits)wedge_holds(context, point_run_at(run, i)) << i;
    }
    return held;
}

static void a_narrow_wedge_is_followed_until_it_is_two_pixels_wide(void **state) {
    (void)state;
    Sampler sampler = {.stream = 5};
    int missed = 0;
    for (int trial = 0; trial < 200; trial++) {
        Wedge wedge = {.is_gap = trial % 2 == 0};
        wedge.tip.x = sample_between(&sampler, 30, 37);
        wedge.tip.y = sample_between(&sampler, 66, 73);
        wedge.axis = vec2_unit_or((Vec2){1, sample_between(&sampler, -0.1, 0.1)}, (Vec2){1, 0});
        wedge.spread = sample_between(&sampler, 0.12, 0.3);
        ContourRefiner refiner = {.column_step = {7, 0},
                                  .row_step = {0, 7},
                                  .columns = 21,
                                  .rows = 21,
                                  .test = holds,
                                  .context = &wedge};
        Contours found = {0};
        contour_refine(&refiner, &found);
        missed += contours_hold(&found, vec2_add_scaled(wedge.tip, wedge.axis, 1 / wedge.spread)) ==
                  wedge.is_gap;
        contours_free(&found);
        contour_refiner_free(&refiner);
    }
    assert_int_equal(missed, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_narrow_wedge_is_followed_until_it_is_two_pixels_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
