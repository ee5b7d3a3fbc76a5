#include "render/shadow/shadow_volume.h"

#include "support/sampling.h"

static PlacedSolid some_solid(Sampler *sampler, int turn) {
    static const SolidKind KINDS[] = {SOLID_ELLIPSOID, SOLID_CAPSULE, SOLID_BOX};
    const Vec3 size = {turn % 7 == 1 ? 0.01 : sample_between(sampler, 0.1, 2),
                       sample_between(sampler, 0.1, 1), sample_between(sampler, 0.1, 1)};
    const Vec3 axis = vec3_unit_or(sample_point(sampler, 1), (Vec3){0, 1, 0});
    const Affine rotation = turn % 5 == 0 ? affine_rotation((Vec3){0, 1, 0}, PI / 2)
                                          : affine_rotation(axis, sample_between(sampler, 0, 6));
    const Affine stretch = affine_scaling((Vec3){sample_between(sampler, 0.5, 2), 1, -0.7});
    return (PlacedSolid){.solid = {KINDS[turn % 3], size},
                         .frame = affine_multiply(&rotation, &stretch)};
}

static void it_is_negative_where_a_ray_to_the_sun_hits_and_changes_slowly(void **state) {
    (void)state;
    Sampler sampler = {0};
    int hits = 0;
    for (int turn = 0; turn < 300; turn++) {
        PlacedSolid placed = some_solid(&sampler, turn);
        Affine inverse;
        assert_true(solid_invert_frame(&placed.frame, &inverse));
        const ShadowVolume volume = shadow_volume_of(placed.solid, &placed.frame, &inverse);
        for (int i = 0; i < 200; i++) {
            const Vec3 point = sample_point(&sampler, 1.5);
            const Vec3 other = sample_point(&sampler, 1.5);
            const double distance = shadow_volume_distance(&volume, point);
            double enter = 0;
            double leave = 0;
            const bool hit =
                solid_ray(&placed, (Ray){point, {0, 0, 1}}, &enter, &leave) && leave > 0;
            assert_true(hit == (distance < 0) || fabs(distance) < 1e-6);
            assert_true(fabs(distance - shadow_volume_distance(&volume, other)) <=
                        vec3_distance(point, other) + 1e-9);
            hits += hit;
        }
    }
    assert_true(hits > 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_negative_where_a_ray_to_the_sun_hits_and_changes_slowly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
