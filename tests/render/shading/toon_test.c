#include "render/shading/tone_color.h"
#include "support/clutter.h"

static const Color PINK = {0.9F, 0.45F, 0.55F, 1};

enum {
    SIDE = 200
};

/* One pixel to the metre, and toon shading. */
static Studio *create_plan(void) {
    Studio *studio = studio_create(SIDE, SIDE);
    studio->scene.flat_shading = false;
    studio->pose.camera.ortho_width = SIDE;
    camera_aim(&studio->pose.camera, (Vec3){0, 0, 500}, (Vec3){0, 0, 0});
    return studio;
}

static double brightness(Color color) {
    return color.red + color.green + color.blue;
}

static void add_link(Studio *studio, Vec3 from, Vec3 to, double radius) {
    studio_add(studio, (Solid){SOLID_CAPSULE, {vec3_distance(from, to), radius, radius}},
               frame_towards(from, to), PINK);
}

static void shade_is_darker_and_cooler_and_light_is_brighter(void **state) {
    (void)state;
    const Color grey = {0.6F, 0.6F, 0.6F, 0.5F};
    const Color shade = toon_color(grey, -1);
    const Color light = toon_color(grey, 1);
    assert_true(color_equal(toon_color(grey, 0), grey));
    assert_true(brightness(shade) < 1.6 && shade.blue > shade.red && shade.alpha == grey.alpha);
    assert_true(brightness(light) > 2 && light.red > light.blue && light.alpha == grey.alpha);
}

static void every_solid_is_brighter_towards_the_sun(void **state) {
    (void)state;
    const Solid solids[] = {{SOLID_ELLIPSOID, {60, 60, 60}},
                            {SOLID_BOX, {85, 85, 85}},
                            {SOLID_CAPSULE, {40, 60, 60}},
                            {SOLID_CYLINDER, {40, 60, 60}}};
    for (size_t i = 0; i < 2 * COUNT_OF(solids); i++) {
        Studio *studio = create_plan();
        const int up = i % 2 == 0 ? 1 : -1;
        studio->pose.light = (Vec3){0, 0.96 * up, 0.28};
        studio_add(studio, solids[i / 2], affine_rotation((Vec3){1, 0, 0}, PI / 4), PINK);
        studio_draw(studio);
        assert_true(brightness(studio_pixel(studio, 110, SIDE / 2 - 45 * up)) >
                    brightness(studio_pixel(studio, 110, SIDE / 2 + 45 * up)) + 0.2);
        studio_destroy(studio);
    }
}

static void softening_draws_every_tone_towards_the_colour(void **state) {
    (void)state;
    for (int quarters = 0; quarters <= 4; quarters++) {
        Studio *studio = create_plan();
        studio->pose.light = (Vec3){0, 0.96, 0.28};
        studio_add(studio, (Solid){SOLID_ELLIPSOID, {60, 60, 60}},
                   affine_rotation((Vec3){1, 0, 0}, 0), PINK);
        studio->scene.shapes.items[0].softness = quarters / 4.0;
        studio_draw(studio);
        assert_within(brightness(studio_pixel(studio, SIDE / 2, SIDE / 2 + 45)),
                      brightness(toon_color(PINK, quarters / 4.0 - 1)), 0.02);
        studio_destroy(studio);
    }
}

static void a_row_of_links_is_shaded_as_one_long_capsule(void **state) {
    (void)state;
    const Vec3 from = {-70, -50, -60};
    const Vec3 to = {70, 50, 60};
    Studio *whole = create_plan();
    Studio *linked = create_plan();
    add_link(whole, from, to, 15);
    for (int i = 0; i < 19; i++) {
        add_link(linked, vec3_mix(from, to, i / 19.0), vec3_mix(from, to, (i + 1) / 19.0), 15);
    }
    studio_draw(whole);
    studio_draw(linked);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_at_most(color_distance(studio_pixel(whole, i % SIDE, i / SIDE),
                                      studio_pixel(linked, i % SIDE, i / SIDE)),
                       24);
    }
    studio_destroy(whole);
    studio_destroy(linked);
}

static void a_chain_that_crosses_itself_shows_which_stretch_is_in_front(void **state) {
    (void)state;
    const Vec3 points[] = {{0, -80, -40}, {0, 60, -40}, {60, 60, 0}, {60, 0, 40}, {-80, 0, 40}};
    Studio *studio = create_plan();
    for (size_t i = 1; i < COUNT_OF(points); i++) {
        add_link(studio, points[i - 1], points[i], 15);
    }
    studio_draw(studio);
    /* The front stretch's shaded underside runs on across the lit side of the one behind. */
    assert_at_most(color_distance(studio_pixel(studio, 94, 113), studio_pixel(studio, 60, 113)), 1);
    assert_true(color_distance(studio_pixel(studio, 94, 113), studio_pixel(studio, 94, 130)) > 20);
    studio_destroy(studio);
}

/* The greatest step between neighbours along a row of pixels. */
static double greatest_step(const Studio *studio, int y, int left, int right) {
    double greatest = 0;
    for (int x = left; x < right; x++) {
        greatest = greater(
            greatest, color_distance(studio_pixel(studio, x, y), studio_pixel(studio, x + 1, y)));
    }
    return greatest;
}

static void tones_run_on_across_the_crease_of_two_balls(void **state) {
    (void)state;
    int breaks[2] = {0, 0};
    for (int is_alike = 0; is_alike < 2; is_alike++) {
        Studio *studio = create_plan();
        const Solid ball = {SOLID_ELLIPSOID, {60, 60, 60}};
        const Color other = {PINK.red, PINK.green, PINK.blue + (is_alike ? 0 : 0.004F), 1};
        studio_add(studio, ball, affine_translation((Vec3){-25, 0, 0}), PINK);
        studio_add(studio, ball, affine_translation((Vec3){25, 0, 0}), other);
        studio_draw(studio);
        for (int y = 52; y < 148; y++) {
            breaks[is_alike] +=
                greatest_step(studio, y, 99, 100) > 20 || greatest_step(studio, y, 100, 101) > 20;
        }
        studio_destroy(studio);
    }
    assert_true(breaks[0] > 25);
    assert_at_most(breaks[1], 6);
}

static void a_cone_seen_from_its_wide_end_is_shaded_as_a_ball(void **state) {
    (void)state;
    Studio *ball = create_plan();
    Studio *cone = create_plan();
    studio_add(ball, (Solid){SOLID_ELLIPSOID, {60, 60, 60}}, affine_identity(), PINK);
    studio_add(cone, (Solid){SOLID_CAPSULE, {150, 60, 5}},
               frame_towards((Vec3){0, 0, 0}, (Vec3){10, -15, -150}), PINK);
    studio_draw(ball);
    studio_draw(cone);
    int differing = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        differing += color_distance(studio_pixel(ball, i % SIDE, i / SIDE),
                                    studio_pixel(cone, i % SIDE, i / SIDE)) > 20;
    }
    assert_at_most(differing, 100);
    studio_destroy(ball);
    studio_destroy(cone);
}

static void no_pixel_of_a_translucent_solid_is_painted_twice(void **state) {
    (void)state;
    Sampler sampler = {.stream = 9};
    for (int i = 0; i < 60; i++) {
        Studio *studio = create_plan();
        studio->scene.background = (Background){0};
        const Vec3 size = vec3_add(sample_point(&sampler, 20), (Vec3){50, 25, 25});
        studio_add(studio, (Solid){(SolidKind)(i % 4), size}, sample_rotation(&sampler),
                   (Color){0, 0, 1, 0.5F});
        studio_draw(studio);
        for (int at = 0; at < SIDE * SIDE; at++) {
            assert_at_most(studio_pixel(studio, at % SIDE, at / SIDE).alpha, 0.7);
        }
        studio_destroy(studio);
    }
}

static void a_glowing_shape_has_its_exact_colour(void **state) {
    (void)state;
    Studio *studio = create_plan();
    studio_add(studio, (Solid){SOLID_ELLIPSOID, {60, 60, 60}}, affine_identity(), PINK)->glows =
        true;
    studio_draw(studio);
    for (int at = 62; at < 138; at++) {
        assert_at_most(color_distance(studio_pixel(studio, at, at), PINK), 0.51);
    }
    studio_destroy(studio);
}

static void tones_leave_a_shape_its_own_alpha(void **state) {
    (void)state;
    Sampler sampler = {.stream = 5};
    for (int i = 0; i < 16; i++) {
        Studio *studio = create_plan();
        studio->scene.background = (Background){0};
        Color color = PINK;
        color.alpha = i < 8 ? 1 : 0.5F;
        studio_add(studio, (Solid){(SolidKind)(i % 4), {90, 90, 90}}, sample_rotation(&sampler),
                   color);
        camera_aim(&studio->pose.camera,
                   vec3_add_scaled((Vec3){0, 0, 500}, studio->frames.items[0].x, 20),
                   vec3_scale(studio->frames.items[0].x, 20));
        studio_draw(studio);
        for (int at = 0; at < 900; at++) {
            const Color pixel = studio_pixel(studio, 85 + at % 30, 85 + at / 30);
            assert_within((double)pixel.alpha, color.alpha, i < 8 ? 0 : 0.07);
        }
        studio_destroy(studio);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shade_is_darker_and_cooler_and_light_is_brighter),
        cmocka_unit_test(every_solid_is_brighter_towards_the_sun),
        cmocka_unit_test(softening_draws_every_tone_towards_the_colour),
        cmocka_unit_test(a_row_of_links_is_shaded_as_one_long_capsule),
        cmocka_unit_test(a_chain_that_crosses_itself_shows_which_stretch_is_in_front),
        cmocka_unit_test(tones_run_on_across_the_crease_of_two_balls),
        cmocka_unit_test(a_cone_seen_from_its_wide_end_is_shaded_as_a_ball),
        cmocka_unit_test(no_pixel_of_a_translucent_solid_is_painted_twice),
        cmocka_unit_test(a_glowing_shape_has_its_exact_colour),
        cmocka_unit_test(tones_leave_a_shape_its_own_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
