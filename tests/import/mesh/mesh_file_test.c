/* Mesh files of every format, whole and damaged. */
#include "import/mesh/mesh_file.h"

#include "geom/solid.h"
#include "support/ball_stl.h"
#include "support/model_files.h"
#include "support/program.h"
#include "support/sampling.h"

#include <string.h>

#define TRIANGLE_PLY(format, extra)                                                                \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"           \
    "property float z\n" extra "element face 1\nproperty list uchar int vertex_indices\n"          \
    "end_header\n"

static const char TEXT_STL[] =
    "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\n"
    "vertex 0 3 0\nendloop\nendfacet\nendsolid t\n";

static const char DAE[] =
    "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit "
    "meter='0.5'/><up_axis>Z_UP</up_axis>"
    "</asset><library_geometries><geometry id='g'><mesh><source id='s'><float_array id='a' "
    "count='9'>"
    "0 0 0 4 0 0 0 6 0</float_array><technique_common><accessor source='#a' count='3' stride='3'>"
    "<param name='X' type='float'/><param name='Y' type='float'/><param name='Z' type='float'/>"
    "</accessor></technique_common></source><vertices id='v'><input semantic='POSITION' "
    "source='#s'/>"
    "</vertices><triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
    "</triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
    "id='w'>"
    "<node id='n'><instance_geometry "
    "url='#g'/></node></visual_scene></library_visual_scenes><scene>"
    "<instance_visual_scene url='#w'/></scene></COLLADA>";

static const char FBX[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
    "Geometry: 1, \"Geometry::g\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,2,0,0,0,3,0\n}\n"
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::m\", \"Mesh\" {\nVersion: "
    "232\n}\n}\n"
    "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n";

typedef struct {
    Arena arena;
    Buffer files, messages;
    const Mesh *mesh;
} MeshReading;

static MeshReading read_file(const char *path) {
    MeshReading reading = {0};
    Diagnostics diags = {0};
    const AssetRequest request = {path, NOWHERE, &reading.arena, &reading.files, &diags};
    assert_int_equal(mesh_read_batch(&request, 1, 1, &reading.mesh), 1);
    diag_format(&diags, true, false, &reading.messages);
    diag_free(&diags);
    for (size_t i = 0; i < reading.files.length; i++) {
        reading.files.data[i] = (char)(reading.files.data[i] == '\0' ? ';' : reading.files.data[i]);
    }
    return reading;
}

static MeshReading read_bytes(const char *path, const void *bytes, size_t length) {
    scratch_write_bytes(path, bytes, length);
    return read_file(path);
}

static MeshReading read_text(const char *path, const char *text) {
    return read_bytes(path, text, strlen(text));
}

static void finish(MeshReading *reading) {
    arena_free(&reading->arena);
    buffer_free(&reading->files);
    buffer_free(&reading->messages);
}

static const Material *first_material(const Mesh *mesh) {
    return &mesh->materials[mesh->vertex_materials[0]];
}

static void every_format_keeps_its_own_axes(void **state) {
    (void)state;
    const char *const files[][2] = {
        {"t.stl", TEXT_STL},
        {"LOUD.STL", "\xEF\xBB\xBFSOLID T\r\nFACET NORMAL 0 0 1\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\n"
                     "VERTEX 2 0 0\r\nVERTEX 0 3 0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID"},
        {"t.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3"},
        {"typed.obj", "  v 0 .0 0\r\n\tv 2 0 0\r\nv .0 3 0\r\n  f -3 -2 -1\r\n"},
        {"t.ply", TRIANGLE_PLY("ascii", "") "0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n"},
        {"t.dae", DAE},
        {"t.fbx", FBX}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        MeshReading reading = read_text(files[i][0], files[i][1]);
        assert_string_equal(buffer_text(&reading.messages), "");
        assert_int_equal(reading.mesh->levels[0].triangle_count, 1);
        assert_within(vec3_distance(reading.mesh->bounds.high, (Vec3){2, 3, 0}), 0, 1e-6);
        assert_within(reading.mesh->normals[0].z, 1, 1e-6);
        assert_false(first_material(reading.mesh)->has_color);
        finish(&reading);
    }
}

static void a_rig_is_fixed_at_rest_with_its_colour_in_srgb(void **state) {
    (void)state;
    write_puppet();
    MeshReading reading = read_file("puppet.gltf");
    assert_null(reading.mesh->skin);
    assert_within(vec3_distance(reading.mesh->bounds.high, (Vec3){90, 170, 15}), 0, 1e-4);
    assert_within(first_material(reading.mesh)->color.red, 128.0 / 255, 1e-4);
    assert_contains(buffer_text(&reading.files), "puppet.bin;");
    finish(&reading);
}

static void normals_are_smooth_but_for_creases(void **state) {
    (void)state;
    MeshReading cube = read_text("cube.obj", CUBE_OBJ);
    assert_int_equal(cube.mesh->vertex_count, 24);
    finish(&cube);

    Buffer bytes = ball_stl(24);
    MeshReading ball = read_bytes("ball.stl", bytes.data, bytes.length);
    const MeshLevel *whole = ball.mesh->levels;
    assert_int_equal(whole->vertex_count - whole->first_vertex, 23 * 48 + 2);
    for (size_t i = whole->first_vertex; i < whole->vertex_count; i++) {
        assert_within(vec3_distance(float3_widen(ball.mesh->normals[i]),
                                    float3_widen(ball.mesh->positions[i])),
                      0, 0.05);
    }
    finish(&ball);
    buffer_free(&bytes);
}

static void each_level_is_coarser_and_strays_about_as_far_as_it_says(void **state) {
    (void)state;
    Buffer bytes = ball_stl(120);
    MeshReading ball = read_bytes("ball.stl", bytes.data, bytes.length);
    const Mesh *mesh = ball.mesh;
    assert_true(mesh->level_count >= 4);
    for (const MeshLevel *level = mesh->levels + 1; level < mesh->levels + mesh->level_count;
         level++) {
        assert_true(level->triangle_count < level[-1].triangle_count);
        assert_ptr_equal(mesh_level(mesh, level->error), level);
        double sum = 0;
        for (size_t i = 0; i < 3 * level->triangle_count; i += 3) {
            Vec3 centre = {0, 0, 0};
            for (size_t k = i; k < i + 3; k++) {
                assert_in_range(level->indices[k], level->first_vertex, level->vertex_count - 1);
                centre = vec3_add_scaled(centre, float3_widen(mesh->positions[level->indices[k]]),
                                         1.0 / 3);
            }
            sum += 1 - vec3_length(centre);
        }
        assert_true(sum / (double)level->triangle_count < 1.5 * level->error);
    }
    finish(&ball);
    buffer_free(&bytes);
}

static void a_placed_mesh_has_an_extent_and_stops_rays(void **state) {
    (void)state;
    MeshReading cube = read_text("cube.obj", CUBE_OBJ);
    const PlacedSolid placed = {.solid.kind = SOLID_MESH,
                                .mesh = cube.mesh,
                                .frame = {{0, 2, 0}, {-4, 0, 0}, {0, 0, -6}, {10, 0, 0}}};
    assert_within(vec3_distance(solid_bounds(&placed).high, (Vec3){12, 1, 3}), 0, 1e-9);
    double enter = 0;
    double leave = 0;
    assert_true(solid_ray(&placed, (Ray){{0, 0, 0}, {2, 0, 0}}, &enter, &leave));
    assert_within(enter, 4, 1e-9);
    assert_within(leave, 6, 1e-9);
    assert_false(solid_ray(&placed, (Ray){{0, 1.01, 0}, {1, 0, 0}}, &enter, &leave));
    finish(&cube);
}

static void vertex_colours_are_kept(void **state) {
    (void)state;
    MeshReading reading = read_text(
        "t.ply", TRIANGLE_PLY("ascii", "property uchar red\nproperty uchar green\nproperty uchar "
                                       "blue\n") "0 0 0 200 100 50\n2 0 0 0 0 0\n0 3 0 0 0 0\n3 0 "
                                                 "1 2\n");
    assert_memory_equal(reading.mesh->colors, ((Rgba8[]){{200, 100, 50, 255}}), sizeof(Rgba8));
    assert_true(color_equal(first_material(reading.mesh)->color, (Color){1, 1, 1, 1}));
    finish(&reading);
}

static MeshReading read_painted_cube(const char *image) {
    Buffer text = {0};
    buffer_printf(&text, "newmtl m\nKd 0 1 0\nmap_Kd %s\n", image);
    scratch_write("paint.mtl", buffer_text(&text));
    buffer_clear(&text);
    buffer_printf(&text, "mtllib paint.mtl\nusemtl m\n%s", CUBE_OBJ);
    const MeshReading reading = read_text("cube.obj", buffer_text(&text));
    buffer_free(&text);
    return reading;
}

static void a_texture_is_found_by_its_bare_name_and_has_mipmaps(void **state) {
    (void)state;
    scratch_write("scene.txt", "size 8 4; ground none; background #ff8000");
    KINRENDER(0, "scene.txt", "-o", "textures/skin.png");
    MeshReading reading = read_painted_cube("C:\\art\\skin.png");
    const Material *material = first_material(reading.mesh);
    assert_string_equal(buffer_text(&reading.messages), "");
    assert_int_equal(material->texture->mipmap_count, 4);
    assert_memory_equal(material->texture->mipmaps[3].texels, ((Rgba8[]){{255, 128, 0, 255}}), 4);
    assert_true(color_equal(material->color, (Color){1, 1, 1, 1}));
    assert_contains(buffer_text(&reading.files), "paint.mtl;");
    assert_contains(buffer_text(&reading.files), "textures/skin.png;");
    finish(&reading);
}

/* One grey block, whose tables hold only what it needs: a mean of 128 + 8 * 8 and no detail. */
static Buffer grey_jpeg(void) {
    static const char tail[] = "\xFF\xC0\x00\x0B\x08\x00\x08\x00\x08\x01\x01\x11\x00"
                               "\xFF\xC4\x00\x14\x00\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x04"
                               "\xFF\xC4\x00\x14\x10\x01\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x00"
                               "\xFF\xDA\x00\x08\x01\x01\x00\x00\x3F\x00\x43\xFF\xD9";
    Buffer jpeg = {0};
    buffer_append(&jpeg, "\xFF\xD8\xFF\xDB\x00\x43\x00", 7);
    for (int i = 0; i < 64; i++) {
        buffer_append(&jpeg, "\x40", 1);
    }
    buffer_append(&jpeg, tail, sizeof tail - 1);
    return jpeg;
}

static void a_jpeg_is_a_texture_and_a_bad_image_only_a_warning(void **state) {
    (void)state;
    Buffer jpeg = grey_jpeg();
    scratch_write_bytes("whole.jpg", jpeg.data, jpeg.length);
    scratch_write_bytes("cut.jpg", jpeg.data, jpeg.length - 20);
    scratch_write("other.tga", "not an image");
    buffer_free(&jpeg);
    MeshReading whole = read_painted_cube("whole.jpg");
    assert_int_equal(first_material(whole.mesh)->texture->mipmaps[0].texels[0].green, 192);
    finish(&whole);

    const char *const names[] = {"cut.jpg", "other.tga", "gone.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        MeshReading reading = read_painted_cube(names[i]);
        assert_contains(buffer_text(&reading.messages),
                        "warning: cube.obj is drawn without a texture");
        assert_contains(buffer_text(&reading.messages), names[i]);
        assert_true(color_equal(first_material(reading.mesh)->color, (Color){0, 1, 0, 1}));
        finish(&reading);
    }
}

/* assimp by itself falls back on the library that has the mesh's own name. */
static void a_file_that_is_not_named_is_not_read(void **state) {
    (void)state;
    scratch_write("t.mtl", "newmtl m\nKd 1 0 0\n");
    MeshReading reading =
        read_text("t.obj", "mtllib gone.mtl\nusemtl m\nv 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n");
    assert_contains(buffer_text(&reading.messages), "gone.mtl, which is not there");
    assert_true(first_material(reading.mesh)->color.green > 0);
    finish(&reading);
}

static void assert_read_refused(MeshReading reading, const char *name, const char *cause) {
    assert_null(reading.mesh);
    assert_contains(buffer_text(&reading.messages), name);
    assert_contains(buffer_text(&reading.messages), cause);
    finish(&reading);
}

static void a_damaged_file_is_refused_by_name(void **state) {
    (void)state;
    const char *const files[][3] = {
        {"a.stl", "", "is empty"},
        {"a.obj", "# nothing\n", "holds no triangles"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nf 1 2 2\n", "holds no triangles"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\nf 2 4", "cut short"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3", "cut short"},
        {"a.obj", "v 0 0 0\nv nan 0 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"},
        {"a.obj", TEXT_STL, "looks like a .stl"},
        {"a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"a.dae", "<html></html>", "is not the .dae"},
        {"a.ply",
         "ply\nformat ascii 1.0\nelement vertex 4000000000\nproperty float x\nend_header\n1\n",
         "cut short"},
        {"a.gltf", "{\"extensionsRequired\":[\"KHR_mesh_quantization\"]}", "no compression"},
        {"a.step", "ISO-10303-21;", "convert it"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_read_refused(read_text(files[i][0], files[i][1]), files[i][0], files[i][2]);
    }
    assert_read_refused(read_file("gone.stl"), "gone.stl", "cannot read");
}

static void a_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    static const char binary_ply[] = TRIANGLE_PLY(
        "binary_big_endian",
        "") "\0\0\0\0\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x40\0\0\0\0\0\0\0"
            "\3\0\0\0\0\0\0\0\1\0\0\0\2";
    write_puppet();
    Buffer ball = ball_stl(4);
    const struct {
        const char *name;
        Bytes whole;
    } files[] = {{"a.stl", {ball.data, ball.length}},
                 {"b.stl", {TEXT_STL, sizeof TEXT_STL - 1}},
                 {"a.ply", {binary_ply, sizeof binary_ply - 1}},
                 {"a.dae", {DAE, sizeof DAE - 1}},
                 {"a.fbx", {FBX, sizeof FBX - 1}},
                 {"a.gltf", scratch_read("puppet.gltf")}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const Bytes whole = files[i].whole;
        MeshReading sound = read_bytes(files[i].name, whole.data, whole.length);
        assert_non_null(sound.mesh);
        finish(&sound);
        for (size_t length = whole.length - 5; length > whole.length / 8;
             length -= whole.length / 8) {
            assert_read_refused(read_bytes(files[i].name, whole.data, length), files[i].name,
                                "error");
        }
    }
    buffer_free(&ball);
    const Bytes bin = scratch_read("puppet.bin");
    scratch_write_bytes("puppet.bin", bin.data, bin.length - 100);
    assert_read_refused(read_file("puppet.gltf"), "puppet.gltf", "error");
}

/* assimp follows nested elements by recursion, until its stack runs out. */
static void a_crash_in_the_parser_is_an_error(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_print(&text, "FBXHeaderExtension: {\n");
    for (int i = 0; i < 500000; i++) {
        buffer_print(&text, "A: {\n");
    }
    assert_read_refused(read_text("deep.fbx", buffer_text(&text)), "deep.fbx", "error");
    buffer_free(&text);
}

static void a_batch_on_threads_gives_the_same_meshes_and_ends_at_a_failure(void **state) {
    (void)state;
    const char *const paths[] = {"a.stl", "b.stl", "c.stl", "absent.stl", "a.stl"};
    AssetRequest requests[COUNT_OF(paths)];
    const Mesh *meshes[COUNT_OF(paths)];
    Arena arena = {0};
    Diagnostics diags = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        requests[i] = (AssetRequest){paths[i], NOWHERE, &arena, NULL, &diags};
    }
    for (int i = 0; i < 3; i++) {
        Buffer ball = ball_stl(10 + 5 * i);
        scratch_write_bytes(paths[i], ball.data, ball.length);
        buffer_free(&ball);
    }
    assert_int_equal(mesh_read_batch(requests, COUNT_OF(paths), 3, meshes), 4);
    assert_null(meshes[3]);
    assert_int_equal(diags.error_count, 1);
    for (int i = 0; i < 3; i++) {
        MeshReading alone = read_file(paths[i]);
        assert_int_equal(meshes[i]->vertex_count, alone.mesh->vertex_count);
        assert_memory_equal(meshes[i]->normals, alone.mesh->normals,
                            alone.mesh->vertex_count * sizeof(Float3));
        finish(&alone);
    }
    diag_free(&diags);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_format_keeps_its_own_axes),
        SCRATCH_TEST(a_rig_is_fixed_at_rest_with_its_colour_in_srgb),
        SCRATCH_TEST(normals_are_smooth_but_for_creases),
        SCRATCH_TEST(each_level_is_coarser_and_strays_about_as_far_as_it_says),
        SCRATCH_TEST(a_placed_mesh_has_an_extent_and_stops_rays),
        SCRATCH_TEST(vertex_colours_are_kept),
        SCRATCH_TEST(a_texture_is_found_by_its_bare_name_and_has_mipmaps),
        SCRATCH_TEST(a_jpeg_is_a_texture_and_a_bad_image_only_a_warning),
        SCRATCH_TEST(a_file_that_is_not_named_is_not_read),
        SCRATCH_TEST(a_damaged_file_is_refused_by_name),
        SCRATCH_TEST(a_file_cut_anywhere_is_refused),
        SCRATCH_TEST(a_crash_in_the_parser_is_an_error),
        SCRATCH_TEST(a_batch_on_threads_gives_the_same_meshes_and_ends_at_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
