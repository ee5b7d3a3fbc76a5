#include "render/shading/sun_lighting.h"
#include "support/sampling.h"
#include "support/studio.h"

enum {
    SIDE = 200,
    NODES = 21,
    TRIALS = 200
};

static Vec3 any_direction(Sampler *sampler) {
    const double x = sample_between(sampler, -1, 1);
    const double y = sample_between(sampler, -1, 1);
    return vec3_unit_or((Vec3){x, y, sample_between(sampler, -1, 1)}, (Vec3){0, 1, 0});
}

static Primitive placed(const Camera *camera, Solid solid, Vec3 axis) {
    const Vec3 middle = {0, 0, 5};
    Primitive primitive = {0};
    assert_true(primitive_place(
        &primitive, camera,
        &(PlacedSolid){.solid = solid, .frame = frame_towards(middle, vec3_add(middle, axis))}));
    return primitive;
}

static void a_ball_is_as_bright_as_its_normal_faces_the_sun(void **state) {
    (void)state;
    const Camera camera = {.width = SIDE, .height = SIDE, .ortho_width = 2};
    const Primitive ball = placed(&camera, (Solid){SOLID_ELLIPSOID, {1, 1, 1}}, (Vec3){1, 0, 0});
    const PrimitiveLight light = primitive_light(&ball, &camera, (Vec3){0, 0.6, -0.8});
    ShadingNode nodes[] = {
        {.point_px = {100, 40}}, {.point_px = {100, 100}}, {.point_px = {160, 100}}};
    primitive_light_nodes(&ball, &light, nodes, COUNT_OF(nodes));
    assert_within(nodes[0].value, 1, 1e-9);
    assert_within(nodes[1].value, 0.8, 1e-9);
    assert_within(nodes[2].value, 0.64, 1e-9);
}

static void nodes_get_the_bits_of_the_rays_through_them(void **state) {
    (void)state;
    Sampler sampler = {.stream = random_stream(1, "lanes")};
    for (int trial = 0; trial < TRIALS; trial++) {
        const Camera camera = {
            .width = SIDE, .height = SIDE, .focal = 1.5, .ortho_width = trial % 4 < 2 ? 0 : 3};
        const Solid solid = {trial % 2 == 0 ? SOLID_CAPSULE : SOLID_ELLIPSOID,
                             {1, sample_between(&sampler, 0.1, 0.8), 0.4}};
        const Primitive primitive = placed(&camera, solid, any_direction(&sampler));
        const PrimitiveLight light = primitive_light(&primitive, &camera, any_direction(&sampler));
        ShadingNode nodes[NODES];
        for (int i = 0; i < NODES; i++) {
            nodes[i].point_px.x = sample_between(&sampler, 0, SIDE);
            nodes[i].point_px.y = sample_between(&sampler, 0, SIDE);
        }
        primitive_light_nodes(&primitive, &light, nodes, NODES);
        SightRun sights = {.count = 0};
        for (int i = 0; i < NODES; i++) {
            sight_run_add(&sights, primitive_ray(&primitive, nodes[i].point_px), false);
        }
        double values[RUN_POINTS];
        primitive_light_rays(&light, &sights, values);
        for (int i = 0; i < NODES; i++) {
            assert_within(nodes[i].value, values[i], 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_is_as_bright_as_its_normal_faces_the_sun),
        cmocka_unit_test(nodes_get_the_bits_of_the_rays_through_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
