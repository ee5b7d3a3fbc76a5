/* Character packs, and meshes in a scene's file. */
#include "export/gltf/glb_model.h"
#include "geom/bounds.h"

#define LEVER                                                                                      \
    "fps 10; ground { height (0.3*x + 1) }\n"                                                      \
    "creature lever { joint arm { translate 0 1 0; box 2 0.2 0.2 { translate 1 0 0; scale 1 1 -1 " \
    "}\n"                                                                                          \
    "    joint tip { translate 2 0 0; box 0.2 0.2 0.2 { color red } } }\n"                         \
    "  action lift { duration 1; pose arm { rotate_z 90*t } }\n"                                   \
    "  action swell { duration 2; loop; pose tip { scale (1 + 4*sin(pi*t/2)) } } }\n"              \
    "lever a { at 5 5; heading 40; play lift { from 1 } }; humanoid other"

static GlbModel model_read(const char *path) {
    const Bytes bytes = scratch_read(path);
    GlbModel model = {0};
    buffer_append(&model.file, bytes.data, bytes.length);
    model_parse(&model);
    return model;
}

static size_t count_of(const GlbModel *model, size_t accessor) {
    return index_in(item(model->json, "accessors", accessor), "count");
}

static Vec3 vec3_at(const GlbModel *model, size_t accessor, size_t first) {
    return (Vec3){float_at(model, accessor, first), float_at(model, accessor, first + 1),
                  float_at(model, accessor, first + 2)};
}

/* Of a mesh whose vertices each follow one bone. */
static Bounds skinned_bounds(const GlbModel *model, size_t frame) {
    const json_t *skin = item(model->json, "skins", 0);
    const json_t *mesh = item(model->json, "meshes", 0);
    const size_t binds = index_in(skin, "inverseBindMatrices");
    Bounds bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < json_array_size(json_object_get(mesh, "primitives")); i++) {
        const json_t *attributes = json_object_get(item(mesh, "primitives", i), "attributes");
        const size_t positions = index_in(attributes, "POSITION");
        const json_t *bones =
            item(model->json, "bufferViews",
                 index_in(item(model->json, "accessors", index_in(attributes, "JOINTS_0")),
                          "bufferView"));
        for (size_t vertex = 0; vertex < count_of(model, positions); vertex++) {
            const size_t bone = word_at(model->binary + index_in(bones, "byteOffset") + 8 * vertex);
            const Affine unbind = {
                vec3_at(model, binds, 16 * bone), vec3_at(model, binds, 16 * bone + 4),
                vec3_at(model, binds, 16 * bone + 8), vec3_at(model, binds, 16 * bone + 12)};
            const Affine world =
                node_frame(model, (size_t)json_integer_value(item(skin, "joints", bone)), frame);
            bounds = bounds_with(
                bounds,
                affine_point(&world, affine_point(&unbind, vec3_at(model, positions, 3 * vertex))));
        }
    }
    return bounds;
}

static void assert_bounds(Bounds found, Vec3 low, Vec3 high) {
    assert_at_most(vec3_distance(found.low, low) + vec3_distance(found.high, high), 1e-4);
}

static void the_skin_follows_each_action_in_place(void **state) {
    (void)state;
    scratch_write("s.txt", LEVER);
    KINRENDER(0, "export", "s.txt", "--actor", "a", "--actions", "lift, SWELL", "-o", "a.glb");
    GlbModel model = model_read("a.glb");
    assert_int_equal(json_array_size(json_object_get(model.json, "skins")), 1);
    assert_null(json_object_get(model.json, "cameras"));
    assert_bounds(skinned_bounds(&model, 0), (Vec3){0, 0.9, -0.1}, (Vec3){2.1, 1.1, 0.1});
    assert_bounds(skinned_bounds(&model, 10), (Vec3){-0.1, 1, -0.1}, (Vec3){0.1, 3.1, 0.1});
    model.animation = 1;
    assert_string_equal(
        json_string_value(json_object_get(item(model.json, "animations", 1), "name")), "SWELL");
    assert_bounds(skinned_bounds(&model, 10), (Vec3){0, 0.5, -0.5}, (Vec3){2.5, 1.5, 0.5});
    model_close(&model);
}

static void every_cycle_ends_on_its_first_key(void **state) {
    (void)state;
    scratch_write("s.txt", "humanoid a { speed 1.1; attach head { joint ear { rotate_x "
                           "9*sin(1.7*t); sphere 0.1 } } }");
    KINRENDER(0, "export", "s.txt", "--actions", "walk,idle", "-o", "a.glb");
    GlbModel model = model_read("a.glb");
    for (size_t i = 0; i < 2; i++) {
        const json_t *animation = item(model.json, "animations", i);
        const json_t *extras = json_object_get(animation, "extras");
        assert_true(json_is_true(json_object_get(extras, "loop")));
        assert_within(json_number_value(json_object_get(extras, "speed")), i == 0 ? 1.1 : 0, 1e-6);
        for (size_t k = 0; k < json_array_size(json_object_get(animation, "samplers")); k++) {
            const size_t keys = index_in(item(animation, "samplers", k), "output");
            const size_t width =
                strcmp(
                    json_string_value(json_object_get(item(model.json, "accessors", keys), "type")),
                    "VEC4") == 0
                    ? 4
                    : 3;
            assert_true(count_of(&model, keys) > 20);
            for (size_t part = 0; part < width; part++) {
                assert_within(float_at(&model, keys, (count_of(&model, keys) - 1) * width + part),
                              float_at(&model, keys, part), 0);
            }
        }
    }
    model_close(&model);
}

static void a_name_that_the_actor_lacks_is_refused_with_those_it_has(void **state) {
    (void)state;
    scratch_write("s.txt", LEVER);
    REFUSED("did you mean 'lift'", "export", "s.txt", "--actor", "a", "--actions", "lfit", "-o",
            "a.glb");
    REFUSED("takes: lift, swell, idle", "export", "s.txt", "--actor", "a", "--actions", "walk",
            "-o", "a.glb");
    REFUSED("twice", "export", "s.txt", "--actions", "idle,idle", "-o", "a.glb");
    REFUSED("NAME.glb", "export", "s.txt", "--actions", "idle", "-o", "a.bvh");
    REFUSED("does not go with", "sheet", "s.txt", "--actions", "idle", "--frame", "0", "-o",
            "a.png");
    assert_string_equal(scratch_list("."), "s.txt");
}

static void a_mesh_is_written_once_and_the_sun_in_lux(void **state) {
    (void)state;
    scratch_write("m.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n");
    scratch_write("s.txt",
                  "frames 1; ground none; mesh \"m.obj\"; mesh \"m.obj\" { translate 0 0 1 }");
    KINRENDER(0, "export", "s.txt", "-o", "a.glb");
    GlbModel model = model_read("a.glb");
    assert_int_equal(json_array_size(json_object_get(model.json, "meshes")), 1);
    const json_t *attributes =
        json_object_get(item(item(model.json, "meshes", 0), "primitives", 0), "attributes");
    assert_within(json_number_value(item(
                      item(model.json, "accessors", index_in(attributes, "POSITION")), "max", 1)),
                  3, 0);
    const json_t *lights =
        json_object_get(json_object_get(model.json, "extensions"), "KHR_lights_punctual");
    assert_within(json_number_value(json_object_get(item(lights, "lights", 0), "intensity")) / 683,
                  2.5, 0.02);
    model_close(&model);
    KINRENDER(0, "export", "s.txt", "-o", "a.glb", "--sun", "0");
    model = model_read("a.glb");
    assert_null(json_object_get(model.json, "extensions"));
    model_close(&model);
}

static void an_atlas_has_a_tag_for_each_action_and_direction(void **state) {
    (void)state;
    scratch_write("s.txt", LEVER);
    KINRENDER(0, "sheet", "s.txt", "--actor", "a", "--actions", "lift,swell", "--directions", "2",
              "--size", "32x32", "-o", "a.png");
    json_t *atlas = json_load_file("a.json", 0, NULL);
    const json_t *meta = json_object_get(atlas, "meta");
    const json_t *last = item(meta, "frameTags", 3);
    assert_string_equal(json_string_value(json_object_get(last, "name")), "a_swell_180");
    assert_int_equal(index_in(last, "from"), 2 * 11 + 20);
    assert_int_equal(json_array_size(json_object_get(atlas, "frames")), 2 * 11 + 2 * 20);
    assert_null(json_object_get(last, "repeat"));
    assert_non_null(json_object_get(item(meta, "frameTags", 0), "repeat"));
    assert_string_equal(
        json_string_value(item(json_object_get(atlas, "animations"), "a_lift_180", 0)), "11");
    assert_true(json_equal(json_object_get(item(atlas, "frames", 0), "anchor"),
                           json_object_get(item(atlas, "frames", 61), "pivot")));
    assert_pixel(scratch_image("a.png"), 0, 0, 0, 0);
    json_decref(atlas);
}

static void a_run_is_faster_than_a_walk_and_a_jump_comes_back_down(void **state) {
    (void)state;
    scratch_write("s.txt", "humanoid a { speed 0; jump { from 9; height 0.5 } }");
    KINRENDER(0, "export", "s.txt", "--actions", "walk,run,jump", "-o", "a.glb");
    GlbModel model = model_read("a.glb");
    const double speeds[] = {1.3, 3.4, 0};
    for (size_t i = 0; i < 3; i++) {
        const json_t *extras = json_object_get(item(model.json, "animations", i), "extras");
        assert_within(json_number_value(json_object_get(extras, "speed")), speeds[i], 0.3);
    }
    model.animation = 2;
    const json_t *jump = item(model.json, "animations", 2);
    const size_t key_count = count_of(&model, index_in(item(jump, "samplers", 0), "input"));
    model.step_s = float_at(&model, index_in(item(jump, "samplers", 0), "input"), 1);
    const double standing = world_frame(&model, "pelvis", 0).origin.y;
    double highest = 0;
    for (size_t key = 0; key < key_count; key++) {
        highest = greater(highest, world_frame(&model, "pelvis", key).origin.y);
    }
    assert_within(highest - standing, 0.5, 0.1);
    assert_within(world_frame(&model, "pelvis", key_count - 1).origin.y, standing, 0.01);
    model_close(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_skin_follows_each_action_in_place),
        SCRATCH_TEST(every_cycle_ends_on_its_first_key),
        SCRATCH_TEST(a_name_that_the_actor_lacks_is_refused_with_those_it_has),
        SCRATCH_TEST(a_mesh_is_written_once_and_the_sun_in_lux),
        SCRATCH_TEST(an_atlas_has_a_tag_for_each_action_and_direction),
        SCRATCH_TEST(a_run_is_faster_than_a_walk_and_a_jump_comes_back_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
