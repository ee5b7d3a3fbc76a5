#include "support/clutter.h"

static const Color BLACK = {0, 0, 0, 1};

enum {
    SIDE = 200
};

/* One pixel to the metre. */
static Studio *create_plan(void) {
    Studio *studio = studio_create(SIDE, SIDE);
    studio->pose.camera.ortho_width = SIDE;
    camera_aim(&studio->pose.camera, (Vec3){0, 0, 500}, (Vec3){0, 0, 0});
    return studio;
}

static double ink_of(Solid solid, Affine frame) {
    Studio *studio = create_plan();
    studio_add(studio, solid, frame, BLACK);
    studio_draw(studio);
    const double ink = studio_ink(studio);
    studio_destroy(studio);
    return ink;
}

static void outlines_have_their_true_area_at_any_size(void **state) {
    (void)state;
    const double radii[] = {0.7, 1.5, 4, 11, 30};
    const Affine tilt = affine_rotation((Vec3){0, 0, 1}, 0.4);
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        const double r = radii[i];
        const double slack = 0.1 + 0.05 * r;
        assert_within(ink_of((Solid){SOLID_ELLIPSOID, {2 * r, r, r}}, tilt), 2 * PI * r * r,
                      2 * slack);
        assert_within(ink_of((Solid){SOLID_CAPSULE, {50, r, r}}, tilt), PI * r * r + 100 * r,
                      0.5 + slack);
        assert_within(ink_of((Solid){SOLID_CYLINDER, {50, r, 0}}, tilt), 50 * r, 0.5 + slack);
    }
}

static void a_flattened_solid_is_a_face_and_a_vanished_one_is_nothing(void **state) {
    (void)state;
    const Solid ball = {SOLID_ELLIPSOID, {20, 20, 20}};
    assert_within(ink_of(ball, affine_scaling((Vec3){1, -1, 0})), 400 * PI, 2);
    assert_within(ink_of((Solid){SOLID_BOX, {20, 30, 0}}, affine_identity()), 600, 1);
    assert_at_most(ink_of(ball, affine_scaling((Vec3){0, 1, 1})), 0);
    assert_at_most(ink_of(ball, affine_scaling((Vec3){0, 0, 0})), 0);
}

static void a_cylinder_seen_square_on_is_a_rectangle(void **state) {
    (void)state;
    for (int quarter = 0; quarter < 4; quarter++) {
        const Affine turn = affine_rotation((Vec3){0, 0, 1}, quarter * PI / 2);
        assert_within(ink_of((Solid){SOLID_CYLINDER, {60, 20, 20}}, turn), 2400, 2);
    }
}

static void vast_solids_keep_their_edges(void **state) {
    (void)state;
    const Solid solids[] = {{SOLID_ELLIPSOID, {1e6, 1e6, 1e6}},
                            {SOLID_BOX, {1e9, 2e6, 1e9}},
                            {SOLID_CAPSULE, {1e12, 1e6, 1e6}},
                            {SOLID_CYLINDER, {1e12, 1e6, 1e6}}};
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        Studio *studio = studio_create(120, 90);
        studio_add(studio, solids[i], affine_translation((Vec3){0, -1e6 - 2, 0}), BLACK);
        const Agreement agreement = studio_compare_with_rays(studio);
        assert_true(agreement.counted > 2000);
        assert_int_equal(agreement.wrong, 0);
        studio_destroy(studio);
    }
}

static void no_size_gives_cairo_a_number_that_it_cannot_draw(void **state) {
    (void)state;
    const double scales[] = {1e-300, 1e-20, 1e-3, 1e5, 1e18, 1e150, 1e300};
    Sampler sampler = {.stream = 4};
    for (size_t i = 0; i < 4 * COUNT_OF(scales); i++) {
        Studio *studio = studio_create(48, 32);
        studio->scene.flat_shading = false;
        studio->pose.camera.ortho_width = i % 4 == 0 ? 3 : 0;
        add_clutter(studio, &sampler, 10, 1);
        for (size_t s = 0; s < 10; s++) {
            Affine *frame = &studio->frames.items[s];
            frame->x = vec3_scale(frame->x, scales[i / 4]);
            frame->y = vec3_scale(frame->y, s % 3 == 0 ? 1 : scales[i / 4]);
            frame->z = vec3_scale(frame->z, s % 2 == 0 ? 1 : scales[i / 4]);
            studio->scene.shapes.items[s].wire = i % 4 == 1;
        }
        studio_draw(studio);
        assert_true(studio->list.items.count > 0);
        studio_destroy(studio);
    }
}

static void a_wire_box_is_its_edges_at_their_width(void **state) {
    (void)state;
    Studio *studio = create_plan();
    Shape *shape = studio_add(studio, (Solid){SOLID_BOX, {100, 60, 40}}, affine_identity(), BLACK);
    shape->wire = true;
    shape->width_px = 4;
    studio_draw(studio);
    assert_within(studio_ink(studio), 320 * 4, 6);
    assert_within(studio_pixel(studio, SIDE / 2, SIDE / 2).red, 1, 0);
    studio_destroy(studio);
}

static void a_small_ball_has_fewer_corners_than_a_large_one(void **state) {
    (void)state;
    Studio *studio = create_plan();
    studio_add(studio, (Solid){SOLID_ELLIPSOID, {2, 2, 2}}, affine_identity(), BLACK);
    studio_draw(studio);
    assert_in_range(studio->list.points.count, 6, 12);
    studio->frames.items[0] = affine_scaling((Vec3){40, 40, 40});
    studio_draw(studio);
    assert_in_range(studio->list.points.count, 40, 64);
    studio_destroy(studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outlines_have_their_true_area_at_any_size),
        cmocka_unit_test(a_flattened_solid_is_a_face_and_a_vanished_one_is_nothing),
        cmocka_unit_test(a_cylinder_seen_square_on_is_a_rectangle),
        cmocka_unit_test(vast_solids_keep_their_edges),
        cmocka_unit_test(no_size_gives_cairo_a_number_that_it_cannot_draw),
        cmocka_unit_test(a_wire_box_is_its_edges_at_their_width),
        cmocka_unit_test(a_small_ball_has_fewer_corners_than_a_large_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
