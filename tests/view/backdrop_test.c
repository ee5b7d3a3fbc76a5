/* The painted backdrop against a ray cast, pixel by pixel. */
#include "view/backdrop.h"

#include "base/elementary.h"
#include "paint/painter.h"
#include "paint/slices.h"
#include "support/sampling.h"
#include "view/stage.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 240,
    HEIGHT = 136,
    CELLS = 48,
    TILES = 9,
    CASTERS = 8,
    UNSURE = -1
};

typedef struct {
    Scene scene;
    Pose pose;
    bool exists;
    double heights[(CELLS + 1) * (CELLS + 1)];
    Shape shapes[CASTERS];
    Affine frames[CASTERS];
    Vec3 no_points[1];
} World;

typedef uint32_t Pixels[HEIGHT][WIDTH];
typedef int Labels[HEIGHT][WIDTH];

static World world;
static Pixels pixels, bare;
static Labels labels;

static double hill_height(double x, double z) {
    return 0.5 * exact_sin(1.1 * x) * exact_cos(0.9 * z);
}

static void make_world(GroundKind kind, Sampler *sampler) {
    world = (World){.exists = true};
    world.scene.ground.kind = kind;
    world.pose = (Pose){.camera = {.focal = 0.9, .width = WIDTH, .height = HEIGHT},
                        .light = vec3_unit_or((Vec3){0.45, 0.8, 0.4}, (Vec3){0}),
                        .exists = &world.exists,
                        .shapes = world.frames,
                        .points = world.no_points};
    if (kind == GROUND_MESH) {
        for (int row = 0; row <= CELLS; row++) {
            for (int column = 0; column <= CELLS; column++) {
                world.heights[row * (CELLS + 1) + column] =
                    hill_height(0.25 * column - 6, 0.25 * row - 6);
            }
        }
        world.scene.ground =
            (Ground){kind, CELLS, CELLS, -6, -6, 0.25, 0.25, world.heights, -0.5, 0.5};
    } else if (kind == GROUND_TILES) {
        for (int i = 0; i < TILES * TILES; i++) {
            world.heights[i] = 0.4 * floor(sample_between(sampler, -1, 2));
        }
        world.scene.ground =
            (Ground){kind, TILES, TILES, -4.5, -4.5, 1, 1, world.heights, -0.4, 0.4};
    }
}

/* Some float, and some are partly buried. */
static void add_casters(Sampler *sampler) {
    for (int i = 0; i < CASTERS; i++) {
        const SolidKind kind = (SolidKind)(i % 4);
        const Vec3 size = kind < SOLID_CAPSULE ? (Vec3){0.7, 0.5, 0.4} : (Vec3){1.2, 0.3, 0.2};
        world.shapes[i] = (Shape){.solid = {kind, size}, .color = {0, 0, 0, 1}};
        world.frames[i] = sample_rotation(sampler);
        const Vec3 at = sample_point(sampler, 2.5);
        const double height = ground_height(&world.scene.ground, at.x, at.z) + (i < 4 ? 0 : 1.2);
        world.frames[i].origin = (Vec3){at.x, height, at.z};
    }
    world.scene.shapes.items = world.shapes;
    world.scene.shapes.count = CASTERS;
}

static void place_camera(Sampler *sampler, int turn, double low, double high) {
    Vec3 eye = sample_point(sampler, 8);
    eye.y = sample_between(sampler, low, high);
    world.pose.camera.ortho_width = turn % 4 == 3 ? 9 : 0;
    camera_aim(&world.pose.camera, turn % 4 == 3 ? vec3_scale(eye, 20) : eye, (Vec3){0, 0, 0});
}

static void build(DrawList *list) {
    Backdrop *backdrop = backdrop_create(&world.scene);
    assert_non_null(backdrop);
    backdrop_build(backdrop, &world.pose, list);
    assert_false(list->failed);
    backdrop_destroy(backdrop);
}

static void paint(Pixels out) {
    DrawList list = {0};
    build(&list);
    Painter *painter = painter_create(picture_format(&list));
    assert_true(painter && painter_begin(painter, &list));
    for (int i = 0; i < band_count(picture_format(&list)); i++) {
        Band band;
        assert_true(painter_paint_band(painter, i, &band));
        memcpy(out[band.top], band.pixels, (size_t)band.rows * sizeof out[0]);
    }
    painter_destroy(painter);
    drawlist_free(&list);
}

static int green(uint32_t pixel) {
    return (int)(pixel >> 8 & 255);
}

static bool ground_at(int column, int row, Vec3 *point) {
    const Ray ray = camera_ray(&world.pose.camera, (Vec2){column + 0.5, row + 0.5});
    double distance = 0;
    const bool is_hit = ground_ray(&world.scene.ground, ray, CAMERA_NEAR_M, HUGE_VAL, &distance);
    *point = vec3_add_scaled(ray.origin, ray.direction, distance);
    return is_hit;
}

/* Whether a pixel and its neighbours all have about one label. */
static bool is_well_inside(int column, int row, int slack) {
    for (int i = 0; i < 9; i++) {
        const int label = labels[row + i / 3 - 1][column + i % 3 - 1];
        if (label == UNSURE || abs(label - labels[row][column]) > slack) {
            return false;
        }
    }
    return true;
}

/* The share of the pixels well inside an area of one label that were painted as another. */
static double wrong_share(int (*expected)(int, int), int (*painted)(int, int), int slack) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        labels[i / WIDTH][i % WIDTH] = expected(i % WIDTH, i / WIDTH);
    }
    int wrong = 0;
    int counted = 0;
    for (int row = 1; row < HEIGHT - 1; row++) {
        for (int column = 1; column < WIDTH - 1; column++) {
            if (is_well_inside(column, row, slack)) {
                counted++;
                wrong += abs(painted(column, row) - labels[row][column]) > slack;
            }
        }
    }
    assert_true(counted > 500);
    return (double)wrong / counted;
}

static int is_ground(int column, int row) {
    Vec3 point;
    return ground_at(column, row, &point);
}

static int exact_coverage(int column, int row) {
    return pixels[row][column] == 0xff336699U ? 1 : pixels[row][column] == 0 ? 0 : 2;
}

static void flat_ground_has_its_exact_colour_just_where_rays_hit_it(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (int i = 0; i < 36; i++) {
        make_world((GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        add_casters(&sampler);
        world.scene.flat_shading = world.scene.has_ground_color = true;
        world.scene.ground_color = (Color){0.2F, 0.4F, 0.6F, 1};
        place_camera(&sampler, i % 3 == 0 ? 0 : i, -2, 4);
        paint(pixels);
        assert_at_most(wrong_share(is_ground, exact_coverage, 0), 0.0005);
    }
}

static int hill_green(int column, int row) {
    Vec3 at;
    if (!ground_at(column, row, &at) || greater(fabs(at.x), fabs(at.z)) > 5.7 ||
        world.pose.camera.eye.y < ground_height(&world.scene.ground, at.x, at.z)) {
        return UNSURE;
    }
    const Vec3 normal = {hill_height(at.x - 0.1, at.z) - hill_height(at.x + 0.1, at.z), 0.2,
                         hill_height(at.x, at.z - 0.1) - hill_height(at.x, at.z + 0.1)};
    const Stage stage = stage_of(&world.scene, &world.pose);
    const Vec3 sight = vec3_unit_or(stage_to_eye(&stage, at), at);
    if (vec3_dot(sight, vec3_unit_or(normal, at)) < 0.15) {
        return UNSURE; /* a ridge, whose edge is blended */
    }

    return (int)(255 *
                 stage_tone_color(&stage, stage_tone(&stage, vec3_unit_or(normal, at))).green);
}

static int painted_green(int column, int row) {
    return green(pixels[row][column]);
}

static void near_hills_hide_far_ones_and_are_lit_by_their_slope(void **state) {
    (void)state;
    Sampler sampler = {.stream = 2};
    for (int i = 0; i < 12; i++) {
        make_world(GROUND_MESH, &sampler);
        place_camera(&sampler, i, 0.9, 2);
        paint(pixels);
        assert_at_most(wrong_share(hill_green, painted_green, 5), 0.005);
    }
}

/* 0 for a wall, and more for higher tops. */
static int tile_level(int column, int row) {
    Vec3 at;
    if (!ground_at(column, row, &at)) {
        return UNSURE;
    }
    const double level = round(at.y / 0.4);
    return fabs(at.y / 0.4 - level) < 1e-9 ? 2 + (int)level : 0;
}

static int level_if_pale(int column, int row) {
    const int level = labels[row][column] > 0 ? labels[row][column] : 1;
    return green(pixels[row][column]) > 186 ? level : 0;
}

static void tops_and_walls_are_painted_where_rays_find_them(void **state) {
    (void)state;
    Sampler sampler = {.stream = 3};
    for (int i = 0; i < 12; i++) {
        make_world(GROUND_TILES, &sampler);
        world.pose.light = (Vec3){0, 1, 0};
        place_camera(&sampler, i, 1.5, 4);
        paint(pixels);
        assert_at_most(wrong_share(tile_level, level_if_pale, 0), 0.002);
    }
}

static int is_in_shadow(int column, int row) {
    Vec3 at;
    double enter = 0;
    double leave = 0;
    if (!ground_at(column, row, &at)) {
        return 0;
    }
    const Ray to_sun = {at, world.pose.light};
    const Vec3 off = vec3_add_scaled(at, world.pose.light, 1e-4);
    if (off.y < ground_height(&world.scene.ground, off.x, off.z) ||
        ground_ray(&world.scene.ground, to_sun, 1e-4, HUGE_VAL, &enter)) {
        return UNSURE;
    }
    for (size_t i = 0; i < CASTERS; i++) {
        const PlacedSolid placed = pose_solid(&world.scene, &world.pose, i);
        if (solid_ray(&placed, to_sun, &enter, &leave) && leave > 0) {
            return enter > 0 ? 1 : UNSURE;
        }
    }
    return 0;
}

/* How many coats of shadow a pixel has. */
static int coats(int column, int row) {
    const int darker = green(bare[row][column]) - green(pixels[row][column]);
    return darker < 8 ? 0 : darker < 60 ? 1 : 2;
}

static void shadows_fall_once_where_the_sun_is_blocked_and_the_camera_sees(void **state) {
    (void)state;
    Sampler sampler = {.stream = 4};
    for (int i = 0; i < 24; i++) {
        make_world((GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        place_camera(&sampler, i, 1, 4);
        paint(bare);
        add_casters(&sampler);
        paint(pixels);
        assert_memory_not_equal(pixels, bare, sizeof pixels);
        assert_at_most(wrong_share(is_in_shadow, coats, 0), 0.002);
    }
}

static void glowing_wire_and_absent_shapes_cast_nothing_and_nor_does_no_ground(void **state) {
    (void)state;
    Sampler sampler = {.stream = 5};
    for (int i = 0; i < 4; i++) {
        make_world(i == 3 ? GROUND_NONE : GROUND_FLOOR, &sampler);
        place_camera(&sampler, 0, 2, 4);
        paint(bare);
        add_casters(&sampler);
        for (int shape = 0; shape < CASTERS; shape++) {
            world.shapes[shape].glows = i == 0;
            world.shapes[shape].wire = i == 1;
        }
        world.exists = i != 2;
        paint(pixels);
        assert_memory_equal(pixels, bare, sizeof pixels);
    }
}

static void a_mesh_fades_into_the_sky_before_its_far_edge(void **state) {
    (void)state;
    make_world(GROUND_MESH, NULL);
    memset(world.heights, 0, sizeof world.heights);
    world.scene.background.is_sky = true;
    camera_aim(&world.pose.camera, (Vec3){0, 2, 3}, (Vec3){0, 0, 0});
    paint(pixels);
    for (int row = 1; row < HEIGHT; row++) {
        assert_at_most(abs(green(pixels[row][WIDTH / 2]) - green(pixels[row - 1][WIDTH / 2])), 8);
    }
}

static void a_floor_looks_the_same_at_any_scale(void **state) {
    (void)state;
    make_world(GROUND_FLOOR, NULL);
    world.scene.background.is_sky = true;
    camera_aim(&world.pose.camera, (Vec3){0.25, 0.125, 0.5}, (Vec3){0, 0.0625, 0});
    paint(bare);
    camera_aim(&world.pose.camera, (Vec3){256, 128, 512}, (Vec3){0, 64, 0});
    paint(pixels);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_at_most(abs(green(pixels[i / WIDTH][i % WIDTH]) - green(bare[i / WIDTH][i % WIDTH])),
                       1);
    }
    world.pose.camera.eye.x += 30;
    paint(bare);
    assert_memory_not_equal(pixels, bare, sizeof pixels);
}

static void a_frame_does_not_depend_on_the_one_before(void **state) {
    (void)state;
    Sampler sampler = {.stream = 6};
    DrawList fresh = {0};
    DrawList reused = {0};
    for (int kind = GROUND_FLOOR; kind <= GROUND_TILES; kind++) {
        make_world((GroundKind)kind, &sampler);
        Backdrop *backdrop = backdrop_create(&world.scene);
        for (int frame = 0; frame < 8; frame++) {
            if (frame % 2 == 0) {
                place_camera(&sampler, frame / 2 + 1, 1, 4);
            }
            add_casters(&sampler);
            backdrop_build(backdrop, &world.pose, &reused);
            build(&fresh);
            assert_true(slices_equal(&fresh, &reused));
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
        make_world((GroundKind)(GROUND_FLOOR + i % 3), &sampler);
        add_casters(&sampler);
        world.scene.background.is_sky = true;
        world.pose.light = vec3_unit_or(sample_point(&sampler, 1), (Vec3){0, 1, 0});
        world.pose.camera.focal = LENSES[i / 3 % 3];
        world.pose.camera.ortho_width = i / 9 % 2 ? LENSES[i / 3 % 3] : 0;
        camera_aim(&world.pose.camera, EYES[i / 18], (Vec3){0, 0, 0});
        build(&list);
        for (size_t point = 0; point < list.points.count; point++) {
            assert_at_most(vec2_length(list.points.items[point]), 2 * WIDTH);
        }
        for (size_t item = 0; item < list.items.count; item++) {
            assert_within(list.items.items[item].style.color.red, 0.5, 0.5);
        }
    }
    drawlist_free(&list);
}

static void a_far_finer_mesh_of_the_same_hills_draws_little_more(void **state) {
    (void)state;
    const int cells = 1200;
    double *heights = malloc(sizeof(double) * (size_t)(cells + 1) * (size_t)(cells + 1));
    assert_non_null(heights);
    make_world(GROUND_MESH, NULL);
    for (int row = 0; heights && row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            heights[row * (cells + 1) + column] = hill_height(0.01 * column - 6, 0.01 * row - 6);
        }
    }
    camera_aim(&world.pose.camera, (Vec3){1, 2, 5}, (Vec3){0, 0, 0});
    DrawList list = {0};
    build(&list);
    const size_t coarse_points = list.points.count;
    world.scene.ground =
        (Ground){GROUND_MESH, cells, cells, -6, -6, 0.01, 0.01, heights, -0.5, 0.5};
    build(&list);
    assert_true(list.points.count < 4 * coarse_points);
    paint(pixels);
    assert_at_most(wrong_share(hill_green, painted_green, 5), 0.005);
    drawlist_free(&list);
    free(heights);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_has_its_exact_colour_just_where_rays_hit_it),
        cmocka_unit_test(near_hills_hide_far_ones_and_are_lit_by_their_slope),
        cmocka_unit_test(tops_and_walls_are_painted_where_rays_find_them),
        cmocka_unit_test(shadows_fall_once_where_the_sun_is_blocked_and_the_camera_sees),
        cmocka_unit_test(glowing_wire_and_absent_shapes_cast_nothing_and_nor_does_no_ground),
        cmocka_unit_test(a_mesh_fades_into_the_sky_before_its_far_edge),
        cmocka_unit_test(a_floor_looks_the_same_at_any_scale),
        cmocka_unit_test(a_frame_does_not_depend_on_the_one_before),
        cmocka_unit_test(any_camera_gives_points_that_are_safe_to_draw),
        cmocka_unit_test(a_far_finer_mesh_of_the_same_hills_draws_little_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
