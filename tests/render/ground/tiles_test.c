/* Painted tiles against a ray cast. */
#include "support/landscape.h"

static Landscape land;
static LandPixels pixels, before;

/* 0 for a wall, and more for higher tops. */
static int tile_level(int column, int row) {
    Vec3 at;
    if (!landscape_ground_at(&land, column, row, &at)) {
        return LAND_UNSURE;
    }
    const double level = round(at.y / 0.4);
    return fabs(at.y / 0.4 - level) < 1e-9 ? 2 + (int)level : 0;
}

static int level_if_pale(int column, int row) {
    const int level = tile_level(column, row);
    return pixel_green(pixels[row][column]) <= 192 ? 0 : level > 0 ? level : 1;
}

static void tops_and_walls_are_painted_where_rays_find_them(void **state) {
    (void)state;
    Sampler sampler = {.stream = 3};
    for (int i = 0; i < 12; i++) {
        landscape_make(&land, GROUND_TILES, &sampler);
        land.pose.light = (Vec3){0, 1, 0};
        landscape_place_camera(&land, &sampler, i, 1.5, 4);
        landscape_paint(&land, pixels);
        assert_at_most(share_mislabelled(tile_level, level_if_pale, 0), 0.002);
    }
}

/* With the sun 45 degrees up along x, a step 0.4 m high shades that much of the tile below it. */
static int lies_in_the_steps_shadow(int column, int row) {
    Vec3 at;
    return landscape_ground_at(&land, column, row, &at) ? at.x > 0.1 && at.x < 0.5 : LAND_UNSURE;
}

static int is_darkened(int column, int row) {
    return pixel_green(pixels[row][column]) < pixel_green(before[row][column]) - 20;
}

static void a_step_shades_the_tile_below_it(void **state) {
    (void)state;
    Sampler sampler = {.stream = 11};
    landscape_make(&land, GROUND_TILES, &sampler);
    const Ground *ground = &land.scene.ground;
    for (int i = 0; i < ground->columns * ground->rows; i++) {
        land.heights[i] = i % ground->columns > 4 ? 0.4 : 0;
    }
    land.pose.camera.ortho_width = 6;
    camera_aim(&land.pose.camera, (Vec3){0, 9, 0}, (Vec3){0, 0, 0});
    land.pose.light = (Vec3){0, 1, 0};
    landscape_paint(&land, before);
    land.pose.light = (Vec3){sqrt(0.5), sqrt(0.5), 0};
    landscape_paint(&land, pixels);
    assert_at_most(share_mislabelled(lies_in_the_steps_shadow, is_darkened, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tops_and_walls_are_painted_where_rays_find_them),
        cmocka_unit_test(a_step_shades_the_tile_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
