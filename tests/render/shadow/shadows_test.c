/* Painted shadows against rays to the sun. */
#include "support/landscape.h"

static Landscape land;
static LandPixels pixels, bare;

static int is_in_shadow(int column, int row) {
    Vec3 at;
    double enter = 0;
    double leave = 0;
    if (!landscape_ground_at(&land, column, row, &at)) {
        return 0;
    }
    const Ray to_sun = {at, land.pose.light};
    const Vec3 off = vec3_add_scaled(at, land.pose.light, 1e-4);
    if (off.y < ground_height(&land.scene.ground, off.x, off.z) ||
        ground_ray(&land.scene.ground, to_sun, 1e-4, HUGE_VAL, &enter)) {
        return LAND_UNSURE;
    }
    for (size_t i = 0; i < LAND_CASTERS; i++) {
        const PlacedSolid placed = pose_solid(&land.scene, &land.pose, i);
        if (solid_ray(&placed, to_sun, &enter, &leave) && leave > 0) {
            return enter > 0 ? 1 : LAND_UNSURE;
        }
    }
    return 0;
}

/* How many coats of shadow a pixel has. */
static int coats(int column, int row) {
    const int darker = pixel_green(bare[row][column]) - pixel_green(pixels[row][column]);
    return darker < 8 ? 0 : darker < 66 ? 1 : 2;
}

static void shadows_fall_once_where_the_sun_is_blocked_and_the_camera_sees(void **state) {
    (void)state;
    Sampler sampler = {.stream = 4};
    for (int i = 0; i < 24; i++) {
        landscape_make(&land, (GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        landscape_place_camera(&land, &sampler, i, 1, 4);
        landscape_paint(&land, bare);
        landscape_add_casters(&land, &sampler);
        landscape_paint(&land, pixels);
        assert_memory_not_equal(pixels, bare, sizeof pixels);
        assert_at_most(share_mislabelled(is_in_shadow, coats, 0), 0.002);
    }
}

static void glowing_wire_and_absent_shapes_cast_nothing_and_nor_does_no_ground(void **state) {
    (void)state;
    Sampler sampler = {.stream = 5};
    for (int i = 0; i < 4; i++) {
        landscape_make(&land, i == 3 ? GROUND_NONE : GROUND_FLOOR, &sampler);
        landscape_place_camera(&land, &sampler, 0, 2, 4);
        landscape_paint(&land, bare);
        landscape_add_casters(&land, &sampler);
        for (int shape = 0; shape < LAND_CASTERS; shape++) {
            land.shapes[shape].glows = i == 0;
            land.shapes[shape].wire = i == 1;
        }
        land.exists = i != 2;
        landscape_paint(&land, pixels);
        assert_memory_equal(pixels, bare, sizeof pixels);
    }
}

static void a_sun_at_or_under_the_horizon_casts_nothing(void **state) {
    (void)state;
    Sampler sampler = {.stream = 12};
    for (int i = 0; i < 6; i++) {
        landscape_make(&land, (GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        land.pose.light = i < 3 ? (Vec3){1, 0, 0} : (Vec3){0.8, -0.6, 0};
        landscape_place_camera(&land, &sampler, 0, 2, 4);
        landscape_paint(&land, bare);
        landscape_add_casters(&land, &sampler);
        landscape_paint(&land, pixels);
        assert_memory_equal(pixels, bare, sizeof pixels);
    }
}

static void a_shadow_darkens_even_dark_ground(void **state) {
    (void)state;
    Sampler sampler = {.stream = 13};
    landscape_make(&land, GROUND_FLOOR, &sampler);
    land.scene.background.is_sky = land.scene.has_ground_color = true;
    land.scene.ground_color = (Color){0.1F, 0.1F, 0.1F, 1};
    camera_aim(&land.pose.camera, (Vec3){0, 8, 1}, (Vec3){0, 0, 0});
    landscape_paint(&land, bare);
    landscape_add_casters(&land, &sampler);
    landscape_paint(&land, pixels);
    assert_true(greatest_change(bare, pixels) >= 10);
    for (int i = 0; i < LAND_WIDTH * LAND_HEIGHT; i++) {
        assert_at_most(pixel_green(pixels[i / LAND_WIDTH][i % LAND_WIDTH]),
                       pixel_green(bare[i / LAND_WIDTH][i % LAND_WIDTH]));
    }
}

/* A pole stands on a crest, and the sun is too low to reach the dip behind it. */
static void a_low_suns_shadow_follows_the_ground_through_a_dip(void **state) {
    (void)state;
    landscape_make(&land, GROUND_MESH, NULL);
    land.pose.light = vec3_unit_or((Vec3){1, 0.12, 0}, (Vec3){0});
    camera_aim(&land.pose.camera, (Vec3){-1, 5, 5}, (Vec3){-1, 0, 0});
    landscape_paint(&land, bare);
    land.shapes[0] = (Shape){.solid = {SOLID_BOX, {0.3, 2, 0.3}}, .color = {0, 0, 0, 1}};
    land.frames[0] = (Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1.4, 1, 0}};
    land.scene.shapes.items = land.shapes;
    land.scene.shapes.count = 1;
    landscape_paint(&land, pixels);
    for (int step = 0; step < 8; step++) {
        const double x = 1 - 0.5 * step;
        Vec2 at_px;
        assert_true(
            camera_project(&land.pose.camera, (Vec3){x, landscape_hill_height(x, 0), 0}, &at_px));
        assert_int_equal(coats((int)at_px.x, (int)at_px.y), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_fall_once_where_the_sun_is_blocked_and_the_camera_sees),
        cmocka_unit_test(glowing_wire_and_absent_shapes_cast_nothing_and_nor_does_no_ground),
        cmocka_unit_test(a_sun_at_or_under_the_horizon_casts_nothing),
        cmocka_unit_test(a_shadow_darkens_even_dark_ground),
        cmocka_unit_test(a_low_suns_shadow_follows_the_ground_through_a_dip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
