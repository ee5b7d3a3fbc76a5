
#include "export/gltf/gltf.h"

#include "export/gltf/glb_model.h"
#include "support/take.h"

#include <stdio.h>
#include <string.h>

enum {
    FRAME_COUNT = 20
};

static GlbModel model_open(const char *scene) {
    Take *take = take_open("%s", scene);
    Recording *recording = recording_create(take->scene);
    for (int frame = 0; frame < FRAME_COUNT; frame++) {
        take_seek(take, 0.1 * frame);
        recording_add(recording, take->pose);
    }
    GlbModel model = {0};
    Diagnostics diags = {0};
    assert_true(gltf_write(recording, (GltfSurroundings){{1, 1, 1, 1}, 1}, &model.file, &diags));
    diag_format(&diags, true, false, &model.warnings);
    diag_free(&diags);
    recording_destroy(recording);
    take_close(take);

    model_parse(&model);
    return model;
}

static void joints_shapes_and_camera_are_where_the_scene_puts_them(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "ground { height 0.1*x }; spider { path 0 0, 1 0, 1 -2; scale 1.5 }",
        "joint a { translate t 1 0; scale 2 1 (-0.5 - t); rotate_z (170*t); box 1 1 1\n"
        "  joint b { translate 1 0 0; rotate_y (200*t); capsule 1 0.1 { rotate_x 30 } } }"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        GlbModel model = model_open(scenes[i]);
        Take *take = take_open("%s", scenes[i]);
        for (size_t frame = 0; frame < FRAME_COUNT; frame += 6) {
            take_seek(take, 0.1 * (double)frame);
            for (size_t joint = 0; joint < take->scene->joints.count; joint++) {
                const Affine found =
                    world_frame(&model, take->scene->joints.items[joint].name, frame);
                assert_at_most(vec3_distance(found.origin, take->pose->joints[joint].origin), 1e-5);
            }
            for (size_t shape = 0; shape < take->scene->shapes.count; shape++) {
                char name[32];
                snprintf(name, sizeof name, "shape %zu", shape);
                assert_at_most(
                    frame_distance(world_frame(&model, name, frame), take->pose->shapes[shape]),
                    1e-4);
            }
            const Camera *camera = &take->pose->camera;
            const Affine view = {camera->right, camera->up, vec3_scale(camera->ahead, -1),
                                 camera->eye};
            assert_at_most(frame_distance(world_frame(&model, "camera", frame), view), 1e-5);
        }
        take_close(take);
        model_close(&model);
    }
}

static void an_actor_has_no_size_until_it_appears(void **state) {
    (void)state;
    GlbModel model = model_open("prey late { appear 1 }");
    assert_within(vec3_length(world_frame(&model, "late", 9).x), 0, 0);
    assert_within(vec3_length(world_frame(&model, "late", 11).x), 1, 1e-6);
    model_close(&model);
}

static void a_polygons_moving_points_are_morphs_with_weights_from_0_to_1(void **state) {
    (void)state;
    GlbModel model = model_open("ground none; polygon 0 0 0, 1 0 0, 0 (9 + 4*t*(t - 1)) 0");
    const json_t *primitive = item(item(model.json, "meshes", 0), "primitives", 0);
    assert_int_equal(json_array_size(json_object_get(primitive, "targets")), 2);
    for (size_t frame = 0; frame < FRAME_COUNT; frame++) {
        double weights[2] = {0};
        double shift = 0;
        read_property(&model, node_named(&model, "shape 0"), "weights", frame, weights, 2);
        for (size_t i = 0; i < 2; i++) {
            assert_within(weights[i], 0.5, 0.5);
            shift += weights[i] *
                     float_at(&model, index_in(item(primitive, "targets", i), "POSITION"), 7);
        }
        const double time_s = 0.1 * (double)frame;
        assert_within(shift, 4 * time_s * (time_s - 1), 1e-5);
    }
    model_close(&model);
}

static void colours_are_linear_and_like_shapes_share_a_mesh(void **state) {
    (void)state;
    GlbModel model = model_open("ground none; repeat i 3 { sphere 1 { color #ff800080 } }");
    assert_int_equal(json_array_size(json_object_get(model.json, "meshes")), 1);
    const json_t *material = item(model.json, "materials", 0);
    const json_t *surface = json_object_get(material, "pbrMetallicRoughness");
    assert_within(json_number_value(item(surface, "baseColorFactor", 1)), 0.21586, 1e-5);
    assert_string_equal(json_string_value(json_object_get(material, "alphaMode")), "BLEND");
    assert_null(json_object_get(model.json, "animations"));
    model_close(&model);
}

static void the_lens_is_kept_and_a_zoom_is_warned_of(void **state) {
    (void)state;
    GlbModel model =
        model_open("size 200 100; sphere 1; camera { position 0 0 5; focal (0.25 + t) }");
    const json_t *lens = json_object_get(item(model.json, "cameras", 0), "perspective");
    assert_within(json_number_value(json_object_get(lens, "yfov")), PI / 2, 1e-6);
    assert_contains(buffer_text(&model.warnings), "cannot zoom");
    model_close(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_shapes_and_camera_are_where_the_scene_puts_them),
        cmocka_unit_test(an_actor_has_no_size_until_it_appears),
        cmocka_unit_test(a_polygons_moving_points_are_morphs_with_weights_from_0_to_1),
        cmocka_unit_test(colours_are_linear_and_like_shapes_share_a_mesh),
        cmocka_unit_test(the_lens_is_kept_and_a_zoom_is_warned_of)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
