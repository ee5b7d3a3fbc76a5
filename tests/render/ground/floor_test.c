/* The endless floor and its squares. */
#include "support/landscape.h"

#include <stdlib.h>

static Landscape land;
static LandPixels pixels, before;

static void make_floor(Vec3 eye, Vec3 target) {
    landscape_make(&land, GROUND_FLOOR, NULL);
    land.scene.background.is_sky = true;
    camera_aim(&land.pose.camera, eye, target);
}

static int square_parity(int column, int row) {
    Vec3 at;
    return landscape_ground_at(&land, column, row, &at)
               ? abs((int)floor(at.x) + (int)floor(at.z)) % 2
               : LAND_UNSURE;
}

static int is_unlike_the_ground(int column, int row) {
    return abs(pixel_green(pixels[row][column]) - (int)(255 * land.scene.ground_color.green)) > 2;
}

static void every_other_square_metre_stands_out_on_any_colour(void **state) {
    (void)state;
    static const Color COLORS[] = {{0, 0, 0, 1}, {0.6F, 0.4F, 0.4F, 1}, {1, 1, 1, 1}};
    for (size_t i = 0; i < 2 * COUNT_OF(COLORS); i++) {
        make_floor((Vec3){0.5, 3, 1}, (Vec3){0, 0, 0});
        land.pose.camera.ortho_width = i % 2 ? 8 : 0;
        land.scene.has_ground_color = true;
        land.scene.ground_color = COLORS[i / 2];
        landscape_paint(&land, pixels);
        assert_at_most(share_mislabelled(square_parity, is_unlike_the_ground, 0), 0);
    }
}

static void a_floor_looks_the_same_at_any_scale(void **state) {
    (void)state;
    make_floor((Vec3){0.25, 0.125, 0.5}, (Vec3){0, 0.0625, 0});
    landscape_paint(&land, before);
    make_floor(vec3_scale((Vec3){0.25, 0.125, 0.5}, 729), (Vec3){0, 0.0625 * 729, 0});
    landscape_paint(&land, pixels);
    assert_at_most(greatest_change(before, pixels), 1);
}

static void travel_shows_also_in_a_level_parallel_view(void **state) {
    (void)state;
    for (int is_parallel = 0; is_parallel < 2; is_parallel++) {
        for (int step = 0; step < 2; step++) {
            make_floor((Vec3){0.4 * step, 1, 5}, (Vec3){0.4 * step, 1, 0});
            land.pose.camera.ortho_width = 8 * is_parallel;
            landscape_paint(&land, step ? pixels : before);
        }
        assert_true(greatest_change(before, pixels) >= 4);
    }
}

/* The subject's distance sets the size of the squares, and moves nothing in the picture. */
static void the_squares_change_size_without_a_jump(void **state) {
    (void)state;
    make_floor((Vec3){0, 2, 1}, (Vec3){0, 0, 0});
    int changes = 0;
    for (int step = 0; step < 60; step++) {
        land.pose.camera.subject_distance = 9 + 0.05 * step;
        landscape_paint(&land, step % 2 ? pixels : before);
        const int change = step > 0 ? greatest_change(before, pixels) : 0;
        assert_at_most(change, 3);
        changes += change;
    }
    assert_true(changes > 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_other_square_metre_stands_out_on_any_colour),
        cmocka_unit_test(a_floor_looks_the_same_at_any_scale),
        cmocka_unit_test(travel_shows_also_in_a_level_parallel_view),
        cmocka_unit_test(the_squares_change_size_without_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
