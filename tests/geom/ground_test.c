#include "geom/ground.h"

#include "support/sampling.h"

enum {
    COLUMNS = 7,
    ROWS = 5
};

static double heights[(COLUMNS + 1) * (ROWS + 1)];

static Ground rough_ground(GroundKind kind) {
    Sampler sampler = {.stream = 4};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        heights[i] = i < 2 ? 2 * (double)i - 1 : sample_between(&sampler, -1, 1);
    }
    return (Ground){kind, COLUMNS, ROWS, -2, -2.5, 0.6, 0.9, heights, -1, 1};
}

static Vec3 vertex(const Ground *ground, int column, int row) {
    return (Vec3){ground->left + column * ground->cell_x, heights[row * (COLUMNS + 1) + column],
                  ground->back + row * ground->cell_z};
}

/* Where a ray enters one cell, found without any walk; negative for a miss. */
static double cell_ray(const Ground *ground, int column, int row, int half, Ray ray) {
    const Vec3 start = vertex(ground, column, row);
    const Vec3 end = vertex(ground, column + 1, row + 1);
    const Vec3 triangle[] = {start, vertex(ground, column + half, row + 1 - half), end};
    PlacedSolid placed = {.solid = {.kind = SOLID_POLYGON},
                          .frame = affine_identity(),
                          .points_world = triangle,
                          .point_count = 3};
    if (ground->kind == GROUND_TILES) {
        const double top = heights[row * COLUMNS + column];
        const double base = ground_tile_base(ground);
        placed.solid = (Solid){SOLID_BOX, {ground->cell_x, top - base, ground->cell_z}};
        placed.frame.origin = vec3_mix(start, end, 0.5);
        placed.frame.origin.y = 0.5 * (top + base);
    }
    double enter = 0;
    double leave = 0;
    return solid_ray(&placed, ray, &enter, &leave) ? enter : -1;
}

static double nearest_of_all_cells(const Ground *ground, Ray ray) {
    double nearest = HUGE_VAL;
    for (int i = 0; i < 2 * COLUMNS * ROWS; i++) {
        const double found = cell_ray(ground, i / 2 % COLUMNS, i / 2 / COLUMNS, i % 2, ray);
        nearest = found >= 0 ? lesser(nearest, found) : nearest;
    }
    return nearest;
}

static void assert_rays_find_the_nearest_cell(GroundKind kind) {
    const Ground ground = rough_ground(kind);
    Sampler sampler = {.stream = 1};
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        const Vec3 origin = sample_point(&sampler, 4);
        Ray ray = {origin, vec3_sub(sample_point(&sampler, 2), origin)};
        ray.direction.x *= i % 5 != 0;
        ray.direction.y *= i % 11 != 0;
        ray.direction.z *= i % 7 != 0;
        if (kind == GROUND_TILES && origin.y > ground_tile_base(&ground) &&
            origin.y < ground_height(&ground, origin.x, origin.z)) {
            continue;
        }
        const double expected = nearest_of_all_cells(&ground, ray);
        double found = 0;
        assert_int_equal(ground_ray(&ground, ray, 0, HUGE_VAL, &found), isfinite(expected) != 0);
        if (isfinite(expected)) {
            assert_within(found, expected, 1e-8);
            assert_false(ground_ray(&ground, ray, 0, expected - 1e-6, &found));
            hits++;
        }
    }
    assert_in_range(hits, 1000, 3500);
}

static void rays_find_the_nearest_triangle(void **state) {
    (void)state;
    assert_rays_find_the_nearest_cell(GROUND_MESH);
}

static void rays_find_the_nearest_tile(void **state) {
    (void)state;
    assert_rays_find_the_nearest_cell(GROUND_TILES);
}

static void a_falling_ray_lands_at_the_height(void **state) {
    (void)state;
    Sampler sampler = {.stream = 2};
    for (int i = 0; i < 900; i++) {
        const Ground ground = rough_ground((GroundKind)(GROUND_FLOOR + i % 3));
        const Vec3 at = sample_point(&sampler, 2);
        double found = 0;
        assert_true(ground_ray(&ground, (Ray){{at.x, 5, at.z}, {0, -1, 0}}, 0, 10, &found));
        assert_within(5 - found, ground_height(&ground, at.x, at.z), 1e-12);
    }
}

static void no_ray_slips_through_a_vertex(void **state) {
    (void)state;
    const Ground ground = rough_ground(GROUND_MESH);
    for (int row = 1; row < ROWS; row++) {
        for (int column = 1; column < COLUMNS; column++) {
            const Vec3 down = {0.06, -1, 0.09};
            const Ray ray = {vec3_add_scaled(vertex(&ground, column, row), down, -3), down};
            double found = 0;
            assert_true(ground_ray(&ground, ray, 0, 10, &found));
            assert_within(found, 3, 1e-9);
        }
    }
}

static void past_the_edge_the_height_holds_and_nothing_is_hit(void **state) {
    (void)state;
    const Ground mesh = rough_ground(GROUND_MESH);
    const Ground tiles = rough_ground(GROUND_TILES);
    double found = 0;
    assert_within(ground_height(&mesh, 1e300, HUGE_VAL), vertex(&mesh, COLUMNS, ROWS).y, 1e-15);
    assert_within(ground_height(&tiles, -50, -50), heights[0], 0);
    assert_within(ground_height(&tiles, NAN, NAN), heights[0], 0);
    assert_false(ground_ray(&mesh, (Ray){{9, 5, 0}, {0, -1, 0}}, 0, 10, &found));
    assert_false(ground_ray(&mesh, (Ray){{NAN, 5, 0}, {0, NAN, 0}}, 0, 10, &found));
    assert_false(ground_ray(&(Ground){0}, (Ray){{0, 5, 0}, {0, -1, 0}}, 0, 10, &found));
}

static void a_ray_from_inside_a_tile_hits_only_the_next_one_that_it_enters(void **state) {
    (void)state;
    const double walls[] = {2, 2, 0, 2};
    const Ground ground = {GROUND_TILES, 4, 1, 0, 0, 1, 1, walls, 0, 2};
    double found = 0;
    assert_true(ground_ray(&ground, (Ray){{0.5, 1, 0.5}, {1, 0, 0}}, 0, 10, &found));
    assert_within(found, 2.5, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_find_the_nearest_triangle),
        cmocka_unit_test(rays_find_the_nearest_tile),
        cmocka_unit_test(a_falling_ray_lands_at_the_height),
        cmocka_unit_test(no_ray_slips_through_a_vertex),
        cmocka_unit_test(past_the_edge_the_height_holds_and_nothing_is_hit),
        cmocka_unit_test(a_ray_from_inside_a_tile_hits_only_the_next_one_that_it_enters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
