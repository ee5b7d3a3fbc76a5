#include "geom/solid.h"
#include "support/clutter.h"

/* Straight from each solid's definition: a capsule is a row of balls. */
static bool holds(Solid solid, Vec3 at) {
    const Vec3 size = solid.size;
    if (solid.kind == SOLID_ELLIPSOID) {
        return vec3_length((Vec3){at.x / size.x, at.y / size.y, at.z / size.z}) <= 1;
    }
    if (solid.kind == SOLID_BOX) {
        return 2 * fabs(at.x) <= size.x && 2 * fabs(at.y) <= size.y && 2 * fabs(at.z) <= size.z;
    }
    if (solid.kind == SOLID_CYLINDER) {
        return at.x >= 0 && at.x <= size.x &&
               vec2_length((Vec2){at.y, at.z}) <= mix(size.y, size.z, at.x / size.x);
    }
    for (int i = 0; i <= 400; i++) {
        if (vec3_distance(at, (Vec3){size.x * i / 400, 0, 0}) <= mix(size.y, size.z, i / 400.0)) {
            return true;
        }
    }
    return false;
}

static void a_ray_is_inside_exactly_between_entering_and_leaving(void **state) {
    (void)state;
    Sampler sampler = {.stream = 2};
    int hits = 0;
    for (int i = 0; i < 1200; i++) {
        PlacedSolid placed = {.solid = sample_solid(&sampler, (SolidKind)(i % 4))};
        placed.frame = sample_frame(&sampler, 1);
        Ray local = {.origin = sample_point(&sampler, 0.4)};
        local.direction = i % 5 == 0 ? (Vec3){i % 2 ? 1 : -1, 0, 0} : sample_direction(&sampler);
        const Ray ray = {affine_point(&placed.frame, local.origin),
                         affine_vector(&placed.frame, local.direction)};
        double enter = 0;
        double leave = 0;
        const bool is_hit = solid_ray(&placed, ray, &enter, &leave);
        hits += is_hit;
        for (int step = -20; step <= 20; step++) {
            const double at = 0.1 * step;
            if (!is_hit || lesser(fabs(at - enter), fabs(at - leave)) > 0.01) {
                assert_int_equal(
                    holds(placed.solid, vec3_add_scaled(local.origin, local.direction, at)),
                    is_hit && at > enter && at < leave);
            }
        }
    }
    assert_in_range(hits, 400, 1100);
}

static void a_plane_at_the_extent_only_just_misses(void **state) {
    (void)state;
    const PlacedSolid cone = {.solid = {SOLID_CYLINDER, {2, 1, 0}},
                              .frame = affine_scaling((Vec3){-1, 3, 1})};
    const Bounds bounds = solid_bounds(&cone);
    assert_at_most(vec3_distance(bounds.low, (Vec3){-2, -3, -1}), 1e-12);
    assert_at_most(vec3_distance(bounds.high, (Vec3){0, 3, 1}), 1e-12);

    const PlacedSolid taper = {.solid = {SOLID_CAPSULE, {2, 1, 0.5}}, .frame = affine_identity()};
    assert_within(solid_extent(&taper, (Vec3){0.6, 0.8, 0}), 1.7, 1e-12);
    assert_within(solid_extent(&taper, (Vec3){-0.6, 0.8, 0}), 1, 1e-12);
}

static void a_solid_squashed_flat_is_still_hit(void **state) {
    (void)state;
    PlacedSolid disc = {.solid = {SOLID_ELLIPSOID, {1, 1, 1}},
                        .frame = affine_scaling((Vec3){1, 0, 1})};
    const Ray ray = {{0.5, 2, 0}, {0, -1, 0}};
    double enter = 0;
    double leave = 0;
    assert_true(solid_ray(&disc, ray, &enter, &leave));
    assert_within(enter, 2, 1e-5);
    disc.frame = affine_scaling((Vec3){1, 0, 0});
    assert_false(solid_ray(&disc, ray, &enter, &leave));
}

static void a_concave_polygon_is_missed_in_its_notch(void **state) {
    (void)state;
    const Vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {1, 0.5, 0}, {0, 2, 0}};
    const PlacedSolid face = {
        .solid = {.kind = SOLID_POLYGON}, .points_world = points, .point_count = COUNT_OF(points)};
    double enter = 0;
    double leave = 0;
    assert_false(solid_ray(&face, (Ray){{1, 1, 3}, {0, 0, -1}}, &enter, &leave));
    assert_true(solid_ray(&face, (Ray){{0.2, 1, -3}, {0, 0, 1}}, &enter, &leave));
    assert_within(enter, 3, 1e-12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_is_inside_exactly_between_entering_and_leaving),
        cmocka_unit_test(a_plane_at_the_extent_only_just_misses),
        cmocka_unit_test(a_solid_squashed_flat_is_still_hit),
        cmocka_unit_test(a_concave_polygon_is_missed_in_its_notch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
