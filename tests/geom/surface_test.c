/* The surface query, against every shape asked in turn. */
#include "geom/surface.h"

#include "base/array.h"
#include "support/sampling.h"

enum {
    SOLIDS = 60
};

static const Ground FLOOR = {.kind = GROUND_FLOOR};

static PlacedSolid box_at(Vec3 middle, Vec3 size) {
    return (PlacedSolid){.solid = {SOLID_BOX, size}, .frame = affine_translation(middle)};
}

static Vec3 sample_within(Sampler *sampler, double low, double high) {
    const double x = sample_between(sampler, low, high);
    const double y = sample_between(sampler, low, high);
    return (Vec3){x, y, sample_between(sampler, low, high)};
}

static void scatter(Sampler *sampler, PlacedSolid *solids) {
    static const SolidKind KINDS[] = {SOLID_BOX, SOLID_ELLIPSOID, SOLID_CAPSULE, SOLID_CYLINDER};
    for (size_t i = 0; i < SOLIDS; i++) {
        const Vec3 axis = vec3_unit_or(sample_within(sampler, -1, 1), (Vec3){0, 1, 0});
        solids[i] = (PlacedSolid){.solid = {KINDS[i % 4], sample_within(sampler, 0.1, 0.9)}};
        solids[i].frame = affine_rotation(axis, sample_between(sampler, 0, 6));
        solids[i].frame.origin = sample_within(sampler, 0, 6);
    }
}

static void the_height_is_the_highest_top_not_above_the_asker(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    PlacedSolid solids[SOLIDS];
    scatter(&sampler, solids);
    Arena arena = {0};
    Surface surface;
    assert_true(surface_build(&surface, &arena, &FLOOR, solids, SOLIDS));
    int on_solids = 0;
    for (int i = 0; i < 2000; i++) {
        const Vec3 from = sample_within(&sampler, 0, 6);
        double expected = 0;
        for (size_t s = 0; s < SOLIDS; s++) {
            double enter;
            double leave;
            if (solid_ray(&solids[s], (Ray){from, {0, -1, 0}}, &enter, &leave) && enter >= 0) {
                expected = greater(expected, from.y - enter);
            }
        }
        assert_within(surface_height(&surface, (Vec2){from.x, from.z}, from.y), expected, 1e-9);
        on_solids += expected > 0;
    }
    assert_true(on_solids > 300);
    arena_free(&arena);
}

static void a_cylinder_about_a_point_of_a_solid_touches_it_and_a_far_one_does_not(void **state) {
    (void)state;
    Sampler sampler = {.stream = 2};
    PlacedSolid solids[SOLIDS];
    scatter(&sampler, solids);
    for (size_t i = 0; i < SOLIDS; i++) {
        Arena arena = {0};
        Surface surface;
        assert_true(surface_build(&surface, &arena, &FLOOR, &solids[i], 1));
        for (int trial = 0; trial < 20; trial++) {
            const Vec3 way = vec3_unit_or(sample_within(&sampler, -1, 1), (Vec3){1, 0, 0});
            const Vec3 on = solid_support(&solids[i], way);
            const Vec3 off = vec3_add_scaled(on, way, 0.7);
            assert_true(surface_touches(
                &surface, &(Upright){{on.x + 0.19, on.z}, 0.2, on.y - 0.01, on.y + 0.3}));
            assert_false(surface_touches(
                &surface, &(Upright){{off.x, off.z}, 0.2, off.y - 0.1, off.y + 0.1}));
        }
        arena_free(&arena);
    }
}

static void stairs_are_climbed_but_a_wall_and_a_bridge_are_not(void **state) {
    (void)state;
    const PlacedSolid solids[] = {box_at((Vec3){2, 0.15, 0}, (Vec3){2, 0.3, 1}),
                                  box_at((Vec3){2.2, 0.45, 0}, (Vec3){1.6, 0.3, 1}),
                                  box_at((Vec3){2.4, 0.75, 0}, (Vec3){1.2, 0.3, 1}),
                                  box_at((Vec3){-2, 0.45, 0}, (Vec3){1, 0.9, 1}),
                                  box_at((Vec3){0, 2, 3}, (Vec3){1, 0.2, 1})};
    Arena arena = {0};
    Surface surface;
    assert_true(surface_build(&surface, &arena, &FLOOR, solids, COUNT_OF(solids)));
    const Vec3 origin = {0, 0, 0};
    assert_within(surface_height_reached(&surface, origin, (Vec2){2.5, 0}, 0.4), 0.9, 1e-12);
    assert_within(surface_height_reached(&surface, origin, (Vec2){-2, 0}, 0.4), 0, 0);
    assert_within(surface_height_reached(&surface, origin, (Vec2){0, 3}, 0.4), 0, 0);
    assert_within(surface_floor(&surface, (Vec2){2.5, 0}, -INFINITY, 1.8), 0.9, 1e-12);
    assert_within(surface_floor(&surface, (Vec2){0, 3}, -INFINITY, 1.8), 0, 0);
    assert_within(surface_floor(&surface, (Vec2){0, 3}, -INFINITY, 2), 2.1, 1e-12);
    arena_free(&arena);
}

static void no_point_falls_between_two_faces_that_share_an_edge(void **state) {
    (void)state;
    const Vec3 points[] = {{0, 1, 0}, {3, 2, 0.7}, {0, 1, 2}, {3, 2, 0.7}, {0, 1, 0}, {3, 2, -2}};
    const PlacedSolid faces[] = {
        {.solid.kind = SOLID_POLYGON, .points_world = points, .point_count = 3},
        {.solid.kind = SOLID_POLYGON, .points_world = points + 3, .point_count = 3}};
    Arena arena = {0};
    Surface surface;
    assert_true(surface_build(&surface, &arena, &FLOOR, faces, 2));
    for (int i = 1; i < 1000; i++) {
        const double share = i / 1000.0;
        assert_within(surface_height(&surface, (Vec2){3 * share, 0.7 * share}, 5), 1 + share, 1e-9);
    }
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_height_is_the_highest_top_not_above_the_asker),
        cmocka_unit_test(a_cylinder_about_a_point_of_a_solid_touches_it_and_a_far_one_does_not),
        cmocka_unit_test(stairs_are_climbed_but_a_wall_and_a_bridge_are_not),
        cmocka_unit_test(no_point_falls_between_two_faces_that_share_an_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
