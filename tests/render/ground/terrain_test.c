/* A painted mesh: its light, what it hides of itself, its edge and its flecks. */
#include "render/ground/frame_context.h"
#include "support/landscape.h"

#include <stdlib.h>
#include <string.h>

static Landscape land;
static LandPixels pixels, before;

static int hill_green(int column, int row) {
    Vec3 at;
    if (!landscape_ground_at(&land, column, row, &at) || greater(fabs(at.x), fabs(at.z)) > 5.7 ||
        land.pose.camera.eye.y < ground_height(&land.scene.ground, at.x, at.z)) {
        return LAND_UNSURE;
    }
    const Vec3 normal = {
        landscape_hill_height(at.x - 0.1, at.z) - landscape_hill_height(at.x + 0.1, at.z), 0.2,
        landscape_hill_height(at.x, at.z - 0.1) - landscape_hill_height(at.x, at.z + 0.1)};
    const FrameContext context = frame_context_of(&land.scene, &land.pose);
    const Vec3 ray_camera = vec3_unit_or(frame_context_to_eye(&context, at), at);
    if (vec3_dot(ray_camera, vec3_unit_or(normal, at)) < 0.15) {
        return LAND_UNSURE; /* a ridge, whose edge is blended */
    }
    return (int)(255 * frame_context_tone_color(
                           &context, frame_context_tone(&context, vec3_unit_or(normal, at)))
                           .green);
}

static int painted_green(int column, int row) {
    return pixel_green(pixels[row][column]);
}

static void near_hills_hide_far_ones_and_are_lit_by_their_slope(void **state) {
    (void)state;
    Sampler sampler = {.stream = 2};
    for (int i = 0; i < 12; i++) {
        landscape_make(&land, GROUND_MESH, &sampler);
        landscape_place_camera(&land, &sampler, i, 0.9, 2);
        landscape_paint(&land, pixels);
        assert_at_most(share_mislabelled(hill_green, painted_green, 5), 0.005);
    }
}

static void a_far_finer_mesh_of_the_same_hills_draws_little_more(void **state) {
    (void)state;
    const int cells = 1200;
    double *heights = malloc(sizeof(double) * (size_t)(cells + 1) * (size_t)(cells + 1));
    assert_non_null(heights);
    landscape_make(&land, GROUND_MESH, NULL);
    for (int row = 0; heights && row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            heights[row * (cells + 1) + column] =
                landscape_hill_height(0.01 * column - 6, 0.01 * row - 6);
        }
    }
    camera_aim(&land.pose.camera, (Vec3){1, 2, 5}, (Vec3){0, 0, 0});
    DrawList list = {0};
    landscape_build(&land, &list);
    const size_t coarse_points = list.points.count;
    land.scene.ground = (Ground){GROUND_MESH, cells, cells, -6, -6, 0.01, 0.01, heights, -0.5, 0.5};
    landscape_build(&land, &list);
    assert_true(list.points.count < 4 * coarse_points);
    landscape_paint(&land, pixels);
    assert_at_most(share_mislabelled(hill_green, painted_green, 5), 0.005);
    drawlist_free(&list);
    free(heights);
}

static void make_level_mesh(Vec3 eye, Vec3 target) {
    landscape_make(&land, GROUND_MESH, NULL);
    memset(land.heights, 0, sizeof land.heights);
    land.scene.ground.lowest = land.scene.ground.highest = 0;
    land.scene.background.is_sky = true;
    camera_aim(&land.pose.camera, eye, target);
}

/* The greatest change in blue from one row to the next, in the upper half of the picture. */
static int sharpest_step(void) {
    int most = 0;
    for (int row = 1; row < LAND_HEIGHT / 2; row++) {
        const int step = abs((int)(pixels[row][LAND_WIDTH / 2] & 255) -
                             (int)(pixels[row - 1][LAND_WIDTH / 2] & 255));
        most = step > most ? step : most;
    }
    return most;
}

static void the_far_edge_is_a_skyline_from_low_down_and_fades_away_from_above(void **state) {
    (void)state;
    make_level_mesh((Vec3){0, 1, 3}, (Vec3){0, 0, 0});
    landscape_paint(&land, pixels);
    assert_true(sharpest_step() > 15);
    make_level_mesh((Vec3){0, 8, 10}, (Vec3){0, 0, 0});
    landscape_paint(&land, pixels);
    assert_at_most(sharpest_step(), 10);
    assert_true(pixel_green(pixels[0][LAND_WIDTH / 2]) > 235);
}

static void flecks_show_travel_and_stay_where_they_lie(void **state) {
    (void)state;
    const int shift_px = 20;
    for (int step = 0; step < 2; step++) {
        make_level_mesh((Vec3){0.5 * step, 5, 0}, (Vec3){0.5 * step, 0, 0});
        land.pose.camera.ortho_width = 0.5 * LAND_WIDTH / shift_px;
        landscape_paint(&land, step ? pixels : before);
    }
    assert_true(greatest_change(before, pixels) > 10);
    for (int row = 0; row < LAND_HEIGHT; row++) {
        for (int column = 0; column + shift_px < LAND_WIDTH; column++) {
            assert_within(pixel_green(pixels[row][column]) -
                              pixel_green(before[row][column + shift_px]),
                          0.0, 2);
        }
    }
}

static int is_ground_seen(int column, int row) {
    Vec3 point;
    return landscape_ground_at(&land, column, row, &point);
}

static int is_painted(int column, int row) {
    return pixels[row][column] >> 24 == 255;
}

/* From outside, undersides show below the near edge, and dips are not hidden by what is above. */
static void rough_ground_has_no_holes_from_over_it_or_beside_it(void **state) {
    (void)state;
    Sampler sampler = {.stream = 9};
    for (int i = 0; i < 24; i++) {
        landscape_make(&land, GROUND_MESH, &sampler);
        for (size_t vertex = 0; vertex < COUNT_OF(land.heights); vertex++) {
            land.heights[vertex] =
                0.7 * land.heights[vertex] + sample_between(&sampler, -0.15, 0.15);
        }
        landscape_place_camera(&land, &sampler, 0, -0.5, 1.5);
        landscape_paint(&land, pixels);
        assert_at_most(share_mislabelled(is_ground_seen, is_painted, 0), 0);
    }
}

static void closed_bands_leave_no_seams(void **state) {
    (void)state;
    Sampler sampler = {.stream = 14};
    for (int i = 0; i < 12; i++) {
        landscape_make(&land, GROUND_MESH, &sampler);
        landscape_place_camera(&land, &sampler, i, 5, 14);
        landscape_paint(&land, pixels);
        assert_at_most(share_mislabelled(is_ground_seen, is_painted, 0), 0);
    }
}

static void ground_behind_a_ridge_adds_little_to_draw(void **state) {
    (void)state;
    Sampler sampler = {.stream = 10};
    size_t points[2];
    DrawList list = {0};
    for (int is_rough = 0; is_rough < 2; is_rough++) {
        make_level_mesh((Vec3){0, 0.5, 5}, (Vec3){0, 0.5, 0});
        land.scene.ground.highest = 1;
        for (int vertex = 0; vertex < (LAND_CELLS + 1) * (LAND_CELLS + 1); vertex++) {
            const int row = vertex / (LAND_CELLS + 1);
            const double rubble = is_rough && row < 30 ? sample_between(&sampler, 0, 0.3) : 0;
            land.heights[vertex] = row == 34 ? 1 : rubble;
        }
        landscape_build(&land, &list);
        points[is_rough] = list.points.count;
    }
    assert_at_most((double)points[1], 1.5 * (double)points[0]);
    drawlist_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(near_hills_hide_far_ones_and_are_lit_by_their_slope),
        cmocka_unit_test(a_far_finer_mesh_of_the_same_hills_draws_little_more),
        cmocka_unit_test(the_far_edge_is_a_skyline_from_low_down_and_fades_away_from_above),
        cmocka_unit_test(flecks_show_travel_and_stay_where_they_lie),
        cmocka_unit_test(rough_ground_has_no_holes_from_over_it_or_beside_it),
        cmocka_unit_test(closed_bands_leave_no_seams),
        cmocka_unit_test(ground_behind_a_ridge_adds_little_to_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
