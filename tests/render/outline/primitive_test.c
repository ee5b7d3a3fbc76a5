#include "render/outline/primitive.h"

#include "support/sampling.h"

enum {
    SIDE = 200
};

/* Some of the solids reach behind the camera, and some capsules are seen end on. */
static void a_run_of_points_gets_the_depths_of_single_ones(void **state) {
    (void)state;
    static const SolidKind KINDS[] = {SOLID_ELLIPSOID, SOLID_CAPSULE, SOLID_BOX, SOLID_CYLINDER};
    Sampler sampler = {.stream = 7};
    for (size_t trial = 0; trial < 600; trial++) {
        const Camera camera = {
            .width = SIDE, .height = SIDE, .focal = 1.5, .ortho_width = trial % 3 == 0 ? 3 : 0};
        PlacedSolid solid = {.solid = {KINDS[trial % 4], {0.5, 0.3, 0.3}},
                             .frame = trial % 5 == 0 ? affine_rotation((Vec3){0, 1, 0}, -PI / 2)
                                                     : sample_rotation(&sampler)};
        solid.solid.size.z += trial % 7 < 3 ? 0 : sample_between(&sampler, -0.2, 0.8);
        solid.frame.origin.z = sample_between(&sampler, 0.6, 4);
        Primitive primitive = {0};
        assert_true(primitive_place(&primitive, &camera, &solid));

        Vec2 points[RUN_POINTS];
        for (size_t i = 0; i < RUN_POINTS; i++) {
            points[i].x = sample_between(&sampler, 0, SIDE);
            points[i].y = sample_between(&sampler, 0, SIDE);
        }
        PointRun run;
        point_run_load(&run, points, 1 + trial % (RUN_POINTS + 1) % RUN_POINTS);
        PointBits wanted = point_bits_all(&run) & ~(PointBits)(trial * 2654435761U);
        Lanes depths[RUN_LANES];
        primitive_depths(&primitive, &run, wanted, depths);
        while (wanted != 0) {
            const size_t point = point_bits_take(&wanted);
            assert_within(point_value(depths, point), primitive_depth(&primitive, points[point]),
                          0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_of_points_gets_the_depths_of_single_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
