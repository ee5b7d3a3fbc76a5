#include "render/shadow/zero_contour.h"

#include "support/sampling.h"

enum {
    DISCS = 3
};

typedef struct {
    Vec2 centres[DISCS];
    double radii[DISCS];
} Discs;

static double distance_from(const Discs *discs, Vec2 point) {
    double least = INFINITY;
    for (size_t i = 0; i < DISCS; i++) {
        least = lesser(least, vec2_distance(point, discs->centres[i]) - discs->radii[i]);
    }
    return least;
}

static void distances(const void *context, const Vec2 *points, size_t count, double *values) {
    for (size_t i = 0; i < count; i++) {
        values[i] = distance_from(context, points[i]);
    }
}

static void each_disc_gets_a_boundary_within_half_a_pixel_of_its_circle(void **state) {
    (void)state;
    Sampler sampler = {.stream = 11};
    ZeroTracer tracer = {0};
    ContourRefiner grid = {.column_step = {7, 0}, .row_step = {0, 7}, .columns = 30, .rows = 12};
    for (int trial = 0; trial < 100; trial++) {
        Discs discs;
        for (size_t i = 0; i < DISCS; i++) {
            discs.centres[i].x = 60.0 * (double)i + sample_between(&sampler, 35, 42);
            discs.centres[i].y = sample_between(&sampler, 35, 42);
            discs.radii[i] = sample_between(&sampler, 6, 20);
        }
        grid.context = &discs;
        Contours found = {0};
        zero_contour_trace(&tracer, &grid, distances, &found);
        assert_false(contours_failed(&found));
        assert_int_equal(found.spans.count, DISCS);
        for (size_t i = 0; i < DISCS; i++) {
            const Loop loop = contours_loop(&found, i);
            for (size_t k = 0; k < loop.count; k++) {
                const Vec2 middle = vec2_mix(loop.points[k], loop.points[loop_next(loop, k)], 0.5);
                assert_within(distance_from(&discs, loop.points[k]), 0, 0.2);
                assert_within(distance_from(&discs, middle), 0, 0.5);
            }
        }
        contours_free(&found);
    }
    zero_tracer_free(&tracer);
    contour_refiner_free(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_disc_gets_a_boundary_within_half_a_pixel_of_its_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
