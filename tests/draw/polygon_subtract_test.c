#include "draw/polygon_subtract.h"
#include "render/outline/projector.h"
#include "support/sampling.h"

/* A star of negative area for a negative turn. With few corners and deep dents it is far from
 * convex. */
static void add_star(Contours *out, Sampler *sampler, Vec2 centre, double turn) {
    const int corners = (int)sample_between(sampler, 5, 14);
    const size_t first = out->points.count;
    for (int i = 0; i < corners; i++) {
        const Vec2 spoke = {sample_between(sampler, 0.2, 1), 0};
        polygon2_add(&out->points,
                     vec2_add(centre, turned_by(spoke, exact_sincos(turn * 2 * PI * i / corners))));
    }
    contours_close(out, first);
}

static int winding_at(const Contours *contours, Vec2 point) {
    int winding = 0;
    for (size_t c = 0; c < contours->spans.count; c++) {
        const Loop loop = contours_loop(contours, c);
        for (size_t i = 0; i < loop.count; i++) {
            const Vec2 from = vec2_sub(loop.points[i], point);
            const Vec2 to = vec2_sub(loop.points[loop_next(loop, i)], point);
            if ((from.y > 0) != (to.y > 0) && (vec2_cross(from, to) > 0) == (to.y > 0)) {
                winding += to.y > 0 ? 1 : -1;
            }
        }
    }
    return winding;
}

/* Only the parity of the winding is asked of a polygon that crosses itself. */
static void check_cuts(double turn) {
    Sampler sampler = {.stream = 11};
    PolygonSubtractor cutter = {0};
    for (int trial = 0; trial < 200; trial++) {
        Contours polygon = {0};
        Contours holes = {0};
        Contours left = {0};
        add_star(&polygon, &sampler, (Vec2){0, 0}, turn);
        add_star(&holes, &sampler, (Vec2){sample_between(&sampler, -1.5, 0), 0}, -1);
        add_star(&holes, &sampler, (Vec2){2.01 + holes.points.items[0].x - 0.2, 0.3}, -1);
        const double swell = trial % 2 == 0 ? 1.5 : 5;
        for (size_t i = 0; i < polygon.points.count; i++) {
            polygon.points.items[i] = vec2_scale(polygon.points.items[i], swell);
        }
        polygon_subtract(&cutter, contours_loop(&polygon, 0), &holes, &left);
        for (int i = 0; i < 200; i++) {
            const Vec3 sample = sample_point(&sampler, swell);
            const Vec2 point = {sample.x, sample.y};
            const int wanted = contours_hold(&holes, point) ? 0 : winding_at(&polygon, point);
            const int error = winding_at(&left, point) - wanted;
            assert_int_equal(fabs(turn) == 1 ? error : error % 2, 0);
        }
        contours_free(&polygon);
        contours_free(&holes);
        contours_free(&left);
    }
    polygon_subtractor_free(&cutter);
}

static void what_is_left_winds_as_the_polygon_does_outside_the_holes(void **state) {
    (void)state;
    check_cuts(1);
    check_cuts(-1);
}

static void a_polygon_that_crosses_itself_is_cut_by_the_even_odd_rule(void **state) {
    (void)state;
    check_cuts(2);
}

/* Welded links share one fill, where a piece that wound backwards would cancel its neighbour. */
static void a_hole_that_twists_on_the_edge_leaves_the_winding_alone(void **state) {
    (void)state;
    const Vec2 square[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
    const Vec2 twisted[] = {{5.5, -0.5}, {4, 1.5}, {4, 4.5}, {6, 4.5}, {6, 1.5}, {4, -0.5}};
    for (size_t start = 0; start < COUNT_OF(square); start++) {
        Contours polygon = {0};
        Contours holes = {0};
        Contours left = {0};
        PolygonSubtractor cutter = {0};
        for (size_t i = 0; i < COUNT_OF(square); i++) {
            polygon2_add(&polygon.points, square[(start + i) % COUNT_OF(square)]);
        }
        contours_add(&holes, (Loop){twisted, COUNT_OF(twisted)});
        polygon_subtract(&cutter, polygon2_loop(&polygon.points), &holes, &left);
        assert_int_equal(winding_at(&left, (Vec2){8, 8}), 1);
        assert_int_equal(winding_at(&left, (Vec2){5, 3}), 0);
        contours_free(&polygon);
        contours_free(&holes);
        contours_free(&left);
        polygon_subtractor_free(&cutter);
    }
}

static void settling_keeps_the_area_and_puts_most_corners_between_rows(void **state) {
    (void)state;
    Contours circle = {0};
    const int corners = circle_corners(40);
    for (int i = 0; i < corners; i++) {
        polygon2_add(&circle.points,
                     vec2_add((Vec2){50.3, 50.7},
                              turned_by((Vec2){40, 0}, exact_sincos(2 * PI * i / corners))));
    }
    contours_close(&circle, 0);
    const double area = loop_area(contours_loop(&circle, 0));
    contours_settle(&circle);
    int settled = 0;
    for (int i = 0; i < corners; i++) {
        const Vec2 corner = circle.points.items[i];
        settled += corner.y == floor(corner.y);
        assert_within(vec2_distance(corner, (Vec2){50.3, 50.7}), 40, 0.05);
    }
    assert_within(loop_area(contours_loop(&circle, 0)), area, 1e-6);
    assert_true(settled > 0.7 * corners);
    contours_free(&circle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_winds_as_the_polygon_does_outside_the_holes),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_cut_by_the_even_odd_rule),
        cmocka_unit_test(a_hole_that_twists_on_the_edge_leaves_the_winding_alone),
        cmocka_unit_test(settling_keeps_the_area_and_puts_most_corners_between_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
