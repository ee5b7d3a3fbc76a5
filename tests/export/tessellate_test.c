#include "export/tessellate.h"

#include "support/sampling.h"
#include "support/scene_text.h"

static Vec3 corner_of(const Tessellation *mesh, const float *values, size_t index) {
    const float *first = values + 3 * (size_t)mesh->indices.items[index];
    return (Vec3){first[0], first[1], first[2]};
}

static Vec3 position_of(const Tessellation *mesh, size_t index) {
    return corner_of(mesh, mesh->positions.items, index);
}

/* Along the triangle's normal, and as long as its area. */
static Vec3 area_of(const Tessellation *mesh, size_t first) {
    const Vec3 corner = position_of(mesh, first);
    return vec3_scale(vec3_cross(vec3_sub(position_of(mesh, first + 1), corner),
                                 vec3_sub(position_of(mesh, first + 2), corner)),
                      0.5);
}

static void solids_are_closed_face_outwards_and_have_their_volume(void **state) {
    (void)state;
    static const struct {
        Solid solid;
        double volume;
    } cases[] = {{{SOLID_BOX, {1, 2, 3}}, 6},
                 {{SOLID_ELLIPSOID, {1, 2, 3}}, 8 * PI},
                 {{SOLID_CAPSULE, {2, 1, 1}}, 10 * PI / 3},
                 {{SOLID_CAPSULE, {1, 1, 3}}, 36 * PI},
                 {{SOLID_CYLINDER, {3, 1, 2}}, 7 * PI},
                 {{SOLID_CYLINDER, {3, 1, 0}}, PI}};
    Tessellation mesh = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tessellate_solid(&mesh, cases[i].solid, false);
        Vec3 leak = {0, 0, 0};
        double volume = 0;
        for (size_t first = 0; first < mesh.indices.count; first += 3) {
            const Vec3 area = area_of(&mesh, first);
            const Vec3 normal = corner_of(&mesh, mesh.normals.items, first);
            assert_true(vec3_dot(area, normal) > 0.9 * vec3_length(area));
            assert_within(vec3_length(normal), 1, 1e-6);
            leak = vec3_add(leak, area);
            volume += vec3_dot(area, position_of(&mesh, first)) / 3;
        }
        assert_at_most(vec3_length(leak), 1e-5);
        assert_within(volume / cases[i].volume, 0.985, 0.0151);
    }
    tessellation_free(&mesh);
}

static void a_concave_polygon_is_covered_once(void **state) {
    (void)state;
    static const Vec3 comb[] = {{0, 0, 0}, {5, 0, 0}, {5, 3, 0}, {4, 3, 0},
                                {4, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}};
    Tessellation mesh = {0};
    tessellate_points(&mesh, SOLID_POLYGON, comb, COUNT_OF(comb), false);
    double area = 0;
    for (size_t first = 0; first < mesh.indices.count; first += 3) {
        area += vec3_length(area_of(&mesh, first));
    }
    assert_within(area, 9, 1e-9);
    tessellation_free(&mesh);
}

static void the_ground_is_the_one_that_feet_stand_on(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "sphere 1; ground { height (sin(3*x) * cos(2*z)); size 4 3; cell 0.5 }",
        "sphere 1; ground { tiles { row 0 1 2 1; row 3 0 -1 1; row 0 0 0 0 }; cell 1 }"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Scene *scene = scene_from_text(scenes[i]);
        Tessellation mesh = {0};
        tessellate_ground(&mesh, &scene->ground, (Bounds){0});
        double covered = 0;
        for (size_t first = 0; first < mesh.indices.count; first += 3) {
            const Vec3 middle =
                vec3_mix(vec3_mix(position_of(&mesh, first), position_of(&mesh, first + 1), 0.5),
                         position_of(&mesh, first + 2), 0.3);
            covered += area_of(&mesh, first).y;
            if (area_of(&mesh, first).y != 0) {
                assert_within(middle.y, ground_height(&scene->ground, middle.x, middle.z), 1e-5);
            }
        }
        assert_within(covered, 12, 1e-5);
        tessellation_free(&mesh);
        scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_are_closed_face_outwards_and_have_their_volume),
        cmocka_unit_test(a_concave_polygon_is_covered_once),
        cmocka_unit_test(the_ground_is_the_one_that_feet_stand_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
