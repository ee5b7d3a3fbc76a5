#include "geom/camera.h"
#include "support/sampling.h"

static void the_classic_view_follows_the_textbook_formula(void **state) {
    (void)state;
    Camera camera = {.focal = 3.5, .width = 800, .height = 600};
    camera_aim(&camera, (Vec3){0, 0, 3.5}, (Vec3){0, 0, 0});
    Vec2 point;
    assert_true(camera_project(&camera, (Vec3){0.1, 0.2, 1.5}, &point));
    assert_within(point.x, 400 + 800 * 3.5 * 0.1 / 2, 1e-9);
    assert_within(point.y, 300 - 800 * 3.5 * 0.2 / 2, 1e-9);
    assert_false(camera_project(&camera, (Vec3){0, 0, 3.495}, &point));
}

static void a_view_straight_down_has_minus_z_at_the_top(void **state) {
    (void)state;
    Camera camera = {0};
    camera_aim(&camera, (Vec3){1, 5, 2}, (Vec3){1, 0, 2});
    assert_at_most(vec3_distance(camera.up, (Vec3){0, 0, -1}), 1e-12);
    assert_at_most(vec3_distance(camera.right, (Vec3){1, 0, 0}), 1e-12);
}

static void a_point_of_a_ray_projects_to_its_pixel_at_its_depth(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (int i = 0; i < 100; i++) {
        Camera camera = {.focal = 1.2, .ortho_width = 4 * (i % 2), .width = 640, .height = 360};
        const Vec3 eye = sample_point(&sampler, 10);
        camera_aim(&camera, eye, sample_point(&sampler, 10));
        const Vec3 sample = sample_point(&sampler, 500);
        const Ray ray = camera_ray(&camera, (Vec2){sample.x, sample.y});
        const Vec3 point = vec3_add_scaled(ray.origin, ray.direction, 7);
        Vec2 pixel;
        assert_true(camera_project(&camera, point, &pixel));
        assert_at_most(vec2_distance(pixel, (Vec2){sample.x, sample.y}), 1e-9);
        assert_within(camera_to_view(&camera, point).z, 7, 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_view_follows_the_textbook_formula),
        cmocka_unit_test(a_view_straight_down_has_minus_z_at_the_top),
        cmocka_unit_test(a_point_of_a_ray_projects_to_its_pixel_at_its_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
