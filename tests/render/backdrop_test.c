/* What holds for every kind of ground. */
#include "support/landscape.h"

static Landscape land;
static LandPixels pixels;

static int is_ground(int column, int row) {
    Vec3 point;
    return landscape_ground_at(&land, column, row, &point);
}

static int exact_coverage(int column, int row) {
    return pixels[row][column] == 0xff336699U ? 1 : pixels[row][column] == 0 ? 0 : 2;
}

static void flat_ground_has_its_exact_colour_just_where_rays_hit_it(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (int i = 0; i < 36; i++) {
        landscape_make(&land, (GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        landscape_add_casters(&land, &sampler);
        land.scene.flat_shading = land.scene.has_ground_color = true;
        land.scene.ground_color = (Color){0.2F, 0.4F, 0.6F, 1};
        landscape_place_camera(&land, &sampler, i % 3 == 0 ? 0 : i, -2, 4);
        landscape_paint(&land, pixels);
        assert_at_most(share_mislabelled(is_ground, exact_coverage, 0), 0.0005);
    }
}

static void assert_same_lists(const DrawList *a, const DrawList *b) {
    assert_int_equal(a->items.count, b->items.count);
    assert_int_equal(a->points.count, b->points.count);
    assert_memory_equal(a->points.items, b->points.items, a->points.count * sizeof(Vec2));
    for (size_t i = 0; i < a->items.count; i++) {
        assert_memory_equal(&a->items.items[i].style.color, &b->items.items[i].style.color,
                            sizeof(Color));
    }
}

static void a_frame_does_not_depend_on_the_one_before(void **state) {
    (void)state;
    Sampler sampler = {.stream = 6};
    DrawList fresh = {0};
    DrawList reused = {0};
    for (int kind = GROUND_FLOOR; kind <= GROUND_TILES; kind++) {
        landscape_make(&land, (GroundKind)kind, &sampler);
        Backdrop *backdrop = backdrop_create(&land.scene);
        for (int frame = 0; frame < 8; frame++) {
            if (frame % 2 == 0) {
                landscape_place_camera(&land, &sampler, frame / 2 + 1, 1, 4);
            }
            landscape_add_casters(&land, &sampler);
            landscape_build_with(backdrop, &land, &reused);
            landscape_build(&land, &fresh);
            assert_same_lists(&fresh, &reused);
        }
        backdrop_destroy(backdrop);
    }
    drawlist_free(&fresh);
    drawlist_free(&reused);
}

static void any_camera_gives_points_that_are_safe_to_draw(void **state) {
    (void)state;
    static const Vec3 EYES[] = {{0, 5, 0},       {0, -5, 0},        {0, 0, 5},    {0, 0, 0},
                                {0.1, 0.2, 0.1}, {1e9, 1e9, 1e9},   {3, 1e-9, 1}, {1e300, 1, 1e300},
                                {0, -3, 4},      {1e-9, 1e-9, 1e-9}};
    static const double LENSES[] = {1e-9, 1, 1e9};
    Sampler sampler = {.stream = 7};
    DrawList list = {0};
    for (size_t i = 0; i < COUNT_OF(EYES) * 3 * 3 * 2; i++) {
        landscape_make(&land, (GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        landscape_add_casters(&land, &sampler);
        land.scene.background.is_sky = true;
        land.pose.light = vec3_unit_or(sample_point(&sampler, 1), (Vec3){0, 1, 0});
        land.pose.camera.focal = LENSES[i / 3 % 3];
        land.pose.camera.ortho_width = i / 9 % 2 ? LENSES[i / 3 % 3] : 0;
        camera_aim(&land.pose.camera, EYES[i / 18], (Vec3){0, 0, 0});
        landscape_build(&land, &list);
        for (size_t point = 0; point < list.points.count; point++) {
            assert_at_most(vec2_length(list.points.items[point]), 2 * LAND_WIDTH);
        }
        for (size_t item = 0; item < list.items.count; item++) {
            assert_within(list.items.items[item].style.color.red, 0.5, 0.5);
        }
    }
    drawlist_free(&list);
}

static void the_sky_is_blue_at_the_top_over_any_ground(void **state) {
    (void)state;
    Sampler sampler = {.stream = 8};
    for (int kind = GROUND_NONE; kind <= GROUND_TILES; kind++) {
        landscape_make(&land, (GroundKind)kind, &sampler);
        land.scene.background.is_sky = true;
        camera_aim(&land.pose.camera, (Vec3){0, 1.6, 5}, (Vec3){0, 0.5, 0});
        landscape_paint(&land, pixels);
        const uint32_t top = pixels[0][LAND_WIDTH / 2];
        assert_true((top & 255) > (top >> 16 & 255) + 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_has_its_exact_colour_just_where_rays_hit_it),
        cmocka_unit_test(a_frame_does_not_depend_on_the_one_before),
        cmocka_unit_test(any_camera_gives_points_that_are_safe_to_draw),
        cmocka_unit_test(the_sky_is_blue_at_the_top_over_any_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
