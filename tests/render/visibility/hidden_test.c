/* Hidden surfaces, against a ray cast. */
#include "base/elementary.h"
#include "support/clutter.h"
#include "support/take.h"

static const Color BLACK = {0, 0, 0, 1};
static const Color RED = {1, 0, 0, 1};
static const Color BLUE = {0, 0, 1, 1};
static const Color WHITE = {1, 1, 1, 1};
static const Vec3 ORIGIN = {0, 0, 0};

enum {
    WIDTH = 200,
    HEIGHT = 150,
    GROUND_CELLS = 16
};

static Solid ball(double radius) {
    return (Solid){SOLID_ELLIPSOID, {radius, radius, radius}};
}

static void add_limb(Studio *studio, Vec3 from, Vec3 to, double radius, Color color) {
    studio_add(studio, (Solid){SOLID_CAPSULE, {vec3_distance(from, to), radius, radius}},
               frame_towards(from, to), color);
}

static void orbit(Studio *studio, double angle_deg, double radius, double height) {
    const SinCos angle = exact_sincos(radians(angle_deg));
    camera_aim(&studio->pose.camera, (Vec3){radius * angle.sin, height, radius * angle.cos},
               ORIGIN);
}

static void check_clutter(double distance, double ortho_width, Ground ground) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        Sampler sampler = {.stream = random_stream(seed, "clutter")};
        Studio *studio = studio_create(WIDTH, HEIGHT);
        add_clutter(studio, &sampler, 15, 1.1);
        Vec3 eye = vec3_scale(sample_direction(&sampler), distance);
        eye.y = ground.kind == GROUND_NONE ? eye.y : fabs(eye.y) + 0.7;
        studio->scene.ground = ground;
        studio->pose.camera.ortho_width = ortho_width;
        camera_aim(&studio->pose.camera, eye, ORIGIN);

        const Agreement agreement = studio_compare_with_rays(studio);
        assert_true(agreement.counted > 500);
        assert_at_most(agreement.wrong, 2 + 0.002 * agreement.counted);
        studio_destroy(studio);
    }
}

static void tangled_solids_of_every_kind_agree_with_rays(void **state) {
    (void)state;
    check_clutter(5, 0, (Ground){0});
    check_clutter(5, 5, (Ground){0});
}

static void solids_that_pass_or_hold_the_camera_agree_with_rays(void **state) {
    (void)state;
    check_clutter(0.8, 0, (Ground){0});
    check_clutter(0.5, 5, (Ground){0});
}

static void solids_sunk_in_every_ground_agree_with_rays(void **state) {
    (void)state;
    static double heights[(GROUND_CELLS + 1) * (GROUND_CELLS + 1)];
    Sampler sampler = {.stream = 3};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        heights[i] = sample_between(&sampler, -0.4, 0.2);
    }
    check_clutter(5, 0, (Ground){.kind = GROUND_FLOOR});
    Ground ground = {GROUND_MESH, GROUND_CELLS, GROUND_CELLS, -4, -4, 0.5, 0.5, heights, -0.4, 0.2};
    check_clutter(5, 0, ground);
    ground.kind = GROUND_TILES;
    check_clutter(5, 0, ground);
}

static void three_logs_each_lie_on_the_next(void **state) {
    (void)state;
    Studio *studio = studio_create(WIDTH, HEIGHT);
    for (size_t i = 0; i < 3; i++) {
        const Affine turn = affine_rotation((Vec3){0, 1, 0}, radians(120) * (double)i);
        add_limb(studio, affine_point(&turn, (Vec3){-1.6, -0.3, 0.6}),
                 affine_point(&turn, (Vec3){1.6, 0.3, 0.6}), 0.12, distinct_color(i));
    }
    orbit(studio, 10, 1, 6);
    assert_int_equal(studio_compare_with_rays(studio).wrong, 0);
    studio_destroy(studio);
}

static Studio *create_figure(void) {
    Studio *studio = studio_create(120, 160);
    add_limb(studio, (Vec3){0, -0.2, 0}, (Vec3){0, 0.2, 0}, 0.17, distinct_color(0));
    studio_add(studio, (Solid){SOLID_CYLINDER, {0.05, 0.175, 0.175}},
               frame_towards((Vec3){0, -0.15, 0}, ORIGIN), distinct_color(1));
    studio_add(studio, ball(0.14), affine_translation((Vec3){0, 0.46, 0}), distinct_color(2));
    for (int side = -1; side <= 1; side += 2) {
        studio_add(studio, ball(0.04), affine_translation((Vec3){0.11, 0.49, 0.05 * side}),
                   distinct_color(3));
        studio_add(studio, ball(0.02), affine_translation((Vec3){0.14, 0.49, 0.055 * side}),
                   distinct_color(4));
        add_limb(studio, (Vec3){0, 0.22, 0.15 * side}, (Vec3){0.15 * side, -0.1, 0.24 * side}, 0.05,
                 distinct_color(5));
        add_limb(studio, (Vec3){0, -0.25, 0.08 * side}, (Vec3){-0.2 * side, -0.65, 0.08 * side},
                 0.08, distinct_color(6));
    }
    return studio;
}

/* A pop is a step in the picture that the truth does not take, so no step may be far from it. */
static void nothing_pops_as_the_camera_orbits_a_figure(void **state) {
    (void)state;
    Studio *studio = create_figure();
    for (int angle = 0; angle < 360; angle += 5) {
        orbit(studio, angle, 1.3, 0.3);
        assert_at_most(studio_compare_with_rays(studio).wrong, 2);
    }
    studio_destroy(studio);
}

static void the_later_of_two_level_faces_is_seen(void **state) {
    (void)state;
    const Vec3 large[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    const Vec3 small[] = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0, 0.5, 0}};
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio_add_points(studio, SOLID_POLYGON, large, COUNT_OF(large), RED);
    studio_add_points(studio, SOLID_POLYGON, small, COUNT_OF(small), BLUE);
    for (int angle = 0; angle < 360; angle += 50) {
        orbit(studio, angle, 5, 1);
        studio_draw(studio);
        assert_at_most(color_distance(studio_pixel(studio, WIDTH / 2, HEIGHT / 2), BLUE), 0);
    }
    studio_destroy(studio);
}

static void no_background_shows_along_a_cut(void **state) {
    (void)state;
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio->scene.background = (Background){0};
    studio_add(studio, ball(0.6), affine_identity(), RED);
    add_limb(studio, (Vec3){-2, 0, 1}, (Vec3){2, 0, -1.5}, 0.25, BLUE);
    studio_draw(studio);
    for (int x = 50; x < 150; x++) {
        for (int y = HEIGHT / 2 - 4; y < HEIGHT / 2 + 4; y++) {
            assert_at_most(1 - studio_pixel(studio, x, y).alpha, 0.1);
        }
    }
    studio_destroy(studio);
}

static void a_line_is_hidden_only_where_it_is_behind(void **state) {
    (void)state;
    const Vec3 points[] = {{-2, 0, 2}, {2, 0, -2}};
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio->pose.camera.ortho_width = 5;
    studio_add_points(studio, SOLID_LINE, points, 2, BLACK);
    studio_add(studio, ball(1), affine_identity(), RED);
    studio_draw(studio);
    /* It enters the ball at x = -0.71, and comes out from behind it at x = 1. */
    const int columns[] = {30, 68, 76, 138, 142, 190};
    const Color wanted[] = {BLACK, BLACK, RED, RED, BLACK, WHITE};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        assert_at_most(color_distance(studio_pixel(studio, columns[i], HEIGHT / 2), wanted[i]), 2);
    }
    studio_destroy(studio);
}

static void a_line_on_the_floor_is_whole_and_one_under_it_is_hidden(void **state) {
    (void)state;
    double inks[3];
    for (int i = 0; i < 3; i++) {
        const double y = i == 2 ? -0.5 : 0;
        const Vec3 points[] = {{-1, y, 0}, {1, y, 0}};
        Studio *studio = studio_create(WIDTH, HEIGHT);
        studio->scene.ground.kind = i == 0 ? GROUND_NONE : GROUND_FLOOR;
        studio->scene.ground_color = WHITE;
        studio_add_points(studio, SOLID_LINE, points, 2, BLACK)->width_px = 4;
        orbit(studio, 0, 5, 1.5);
        studio_draw(studio);
        inks[i] = studio_ink(studio);
        studio_destroy(studio);
    }
    assert_true(inks[0] > 300);
    assert_within(inks[1], inks[0], 1);
    assert_at_most(inks[2], 0);
}

static void glass_blends_over_what_is_behind_it_and_not_over_what_pierces_it(void **state) {
    (void)state;
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio->pose.camera.ortho_width = 5;
    studio->scene.background = (Background){0};
    studio_add(studio, (Solid){SOLID_BOX, {3, 3, 0.1}}, affine_identity(), (Color){0, 0, 1, 0.5F});
    add_limb(studio, (Vec3){-1, 0, 1}, (Vec3){1, 0, -1}, 0.2, RED);
    studio_draw(studio);
    assert_at_most(color_distance(studio_pixel(studio, 70, 75), RED), 1);
    assert_at_most(color_distance(studio_pixel(studio, 130, 75), (Color){0.5F, 0, 0.5F, 1}), 2);
    assert_at_most(color_distance(studio_pixel(studio, 100, 40), (Color){0, 0, 1, 0.5F}), 2);
    studio_destroy(studio);
}

static void panes_that_cross_blend_in_the_order_of_their_depths(void **state) {
    (void)state;
    Studio *studio = studio_create(WIDTH, HEIGHT);
    studio->pose.camera.ortho_width = 5;
    const Solid pane = {SOLID_BOX, {3, 3, 0.01}};
    studio_add(studio, pane, affine_rotation((Vec3){0, 1, 0}, 0.5), (Color){1, 0, 0, 0.5F});
    studio_add(studio, pane, affine_rotation((Vec3){0, 1, 0}, -0.5), (Color){0, 0, 1, 0.5F});
    studio_draw(studio);
    assert_at_most(color_distance(studio_pixel(studio, 80, 75), (Color){0.75F, 0.25F, 0.5F, 1}), 2);
    assert_at_most(color_distance(studio_pixel(studio, 120, 75), (Color){0.5F, 0.25F, 0.75F, 1}),
                   2);
    studio_destroy(studio);
}

static void top_level_shapes_are_not_lifted_by_the_ground(void **state) {
    (void)state;
    Take *take = take_open("ground { height 1 }; sphere 1 { translate 0 3 0 }");
    assert_within(take->pose->shapes[0].origin.y, 3, 0);
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tangled_solids_of_every_kind_agree_with_rays),
        cmocka_unit_test(solids_that_pass_or_hold_the_camera_agree_with_rays),
        cmocka_unit_test(solids_sunk_in_every_ground_agree_with_rays),
        cmocka_unit_test(three_logs_each_lie_on_the_next),
        cmocka_unit_test(nothing_pops_as_the_camera_orbits_a_figure),
        cmocka_unit_test(the_later_of_two_level_faces_is_seen),
        cmocka_unit_test(no_background_shows_along_a_cut),
        cmocka_unit_test(a_line_is_hidden_only_where_it_is_behind),
        cmocka_unit_test(a_line_on_the_floor_is_whole_and_one_under_it_is_hidden),
        cmocka_unit_test(glass_blends_over_what_is_behind_it_and_not_over_what_pierces_it),
        cmocka_unit_test(panes_that_cross_blend_in_the_order_of_their_depths),
        cmocka_unit_test(top_level_shapes_are_not_lifted_by_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
