#include "image/png_write.h"
#include "support/likeness.h"
#include "support/test_meshes.h"

#include <string.h>

/* Only the antialiasing of an edge may differ between a solid and the mesh of it. */
enum {
    EDGE_LEVELS = 220
};

static const char SOLIDS[] = "box 1 1 1 { %s; color red }; sphere 1 { %s; color blue }";
static const char MESHES[] =
    "mesh \"cube.obj\" { %s; color red }; mesh \"ball.obj\" { %s; color blue }";

static Still clutter(int seed, const char *setting, bool as_meshes) {
    const char *cube = "translate (random(1) - 0.5) 0.3 0; rotate_y (360 * random(2))\n"
                       "rotate_x (360 * random(3)); scale 1.5 (0.3 + random(4)) (-1)";
    const char *ball = "translate 0.5 (random(5) - 0.2) 0.3; scale 0.6";
    Buffer shapes = {0};
    buffer_printf(&shapes, as_meshes ? MESHES : SOLIDS, cube, ball);
    const Still still = still_of("seed %d; size 240 180; shading flat; background white\n%s\n%s\n"
                                 "capsule 3 0.1 { translate -1.5 0.5 0.2; color lime }",
                                 seed, setting, buffer_text(&shapes));
    buffer_free(&shapes);
    return still;
}

static void meshes_cut_solids_and_the_ground_as_solids_do(void **state) {
    (void)state;
    static const char *const SETTINGS[] = {
        "camera { position 1 2 4; target 0 0.3 0 }",
        "camera { position 3 2 4; target 0 0.3 0; ortho 4 }",
        "ground { height (0.3 * sin(3 * x)) }; camera { position 1 2 4; target 0 0.3 0 }",
        "ground none; camera { position -0.9 0.5 0.4; target 0 0.3 0; fov 120 }"};
    write_test_meshes();
    for (int seed = 1; seed <= 12; seed++) {
        const char *setting = SETTINGS[(size_t)seed % COUNT_OF(SETTINGS)];
        assert_in_range(
            count_unlike(clutter(seed, setting, false), clutter(seed, setting, true), EDGE_LEVELS),
            0, 5);
    }
}

static void a_face_that_reaches_far_behind_the_camera_is_clipped(void **state) {
    (void)state;
    const char *view = "size 160 120; shading flat; ground none; background white\n"
                       "camera { position 0 1 0; target 1 0.8 2 }";
    write_test_meshes();
    assert_in_range(count_unlike(still_of("%s; mesh \"sheet.obj\" { scale 9000; color red }", view),
                                 still_of("%s; box 9000 0.001 9000 { color red }", view),
                                 EDGE_LEVELS),
                    0, 10);
}

static void flat_faces_have_a_boxs_tones_however_they_are_wound(void **state) {
    (void)state;
    const char *view =
        "size 200 200; ground none; light 1 3 2; camera { position 2 2 3; target 0 0 0 }";
    static const char *const CUBES[] = {"\"cube.obj\" {", "\"inverted.obj\" {",
                                        "\"cube.obj\" { scale -1 1 1;"};
    write_test_meshes();
    for (size_t i = 0; i < COUNT_OF(CUBES); i++) {
        const int edge_pixels = 1100;
        assert_in_range(count_unlike(still_of("%s; mesh %s color peru }", view, CUBES[i]),
                                     still_of("%s; box 1 1 1 { color peru }", view), 3),
                        0, edge_pixels);
    }
}

static void a_round_mesh_has_a_spheres_tones(void **state) {
    (void)state;
    const char *view =
        "size 200 200; ground none; light 1 3 2; camera { position 0 0 5; ortho 2.4 }";
    const int edge_pixels = 2000; /* of 22,000: along the rim and the two borders of tones */
    write_test_meshes();
    assert_in_range(count_unlike(still_of("%s; mesh \"ball.obj\" { color peru }", view),
                                 still_of("%s; sphere 1 { color peru }", view), 6),
                    0, edge_pixels);
}

static void a_mesh_shows_through_glass_and_not_where_it_is_in_front(void **state) {
    (void)state;
    write_test_meshes();
    Still still = still_at(0, STILL_VIEW "mesh \"cube.obj\" { scale 3 1 0.1; color red }\n"
                                         "box 1 2 0.1 { translate -1 0 1; color #0000ff80 }\n"
                                         "box 1 2 0.1 { translate 1 0 -1; color #0000ff80 }");
    assert_true(still_shows(&still, 100, 150, 0x7f0080));
    assert_true(still_shows(&still, 300, 150, 0xff0000));
    still_free(&still);
}

static void an_actor_of_meshes_fades_as_one_body(void **state) {
    (void)state;
    write_test_meshes();
    Still still =
        still_at(0, STILL_VIEW
                 "creature pair { joint j { mesh \"cube.obj\" { color black }\n"
                 "  mesh \"ball.obj\" { translate 0.5 0 -2; color red } } }\n"
                 "pair a { opacity 0.5 }; mesh \"cube.obj\" { translate 1.5 0 2; color blue }");
    assert_true(still_shows(&still, 210, 150, 0x7f7f7f));
    assert_true(still_shows(&still, 275, 150, 0xff7f7f));
    assert_true(still_shows(&still, 320, 150, 0x0000ff));
    still_free(&still);
}

static void an_outline_runs_round_an_actor_and_not_between_its_parts(void **state) {
    (void)state;
    write_test_meshes();
    Still still = still_at(0, STILL_VIEW "outline 4 blue; mesh \"ball.obj\" { color red }\n"
                                         "mesh \"cube.obj\" { translate 0 0 2; color red }");
    assert_true(still_shows(&still, 301, 150, 0x0000ff));
    assert_true(still_shows(&still, 306, 150, 0xffffff));
    assert_true(still_shows(&still, 251, 150, 0xff0000));
    still_free(&still);
}

static void a_wire_mesh_has_a_wire_boxs_edges(void **state) {
    (void)state;
    const char *block = "{ wire; width 3; rotate_x 20; rotate_y 30; color black }";
    write_test_meshes();
    assert_int_equal(count_unlike(still_of(STILL_VIEW "mesh \"cube.obj\" %s", block),
                                  still_of(STILL_VIEW "box 1 1 1 %s", block), EDGE_LEVELS),
                     0);
}

static void a_texture_lies_the_right_way_up(void **state) {
    (void)state;
    uint8_t texels[8 * 8][4];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        memcpy(texels[i], (uint8_t[]){i % 8 < 4 ? 255 : 0, 0, i / 8 < 4 ? 255 : 0, 255}, 4);
    }
    Buffer png = {0};
    png_encode_rgba(&(RgbaImage){8, 8, texels[0]}, COMPRESSION_FAST, &png);
    scratch_write_bytes("four.png", png.data, png.length);
    buffer_free(&png);
    scratch_write("card.mtl", "newmtl card\nKd 1 1 1\nmap_Kd four.png\n");
    scratch_write("card.obj",
                  "mtllib card.mtl\nusemtl card\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                  "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    Still still = still_at(0, STILL_VIEW "mesh \"card.obj\"");
    assert_true(still_shows(&still, 150, 100, 0xff00ff));
    assert_true(still_shows(&still, 250, 100, 0x0000ff));
    assert_true(still_shows(&still, 150, 200, 0xff0000));
    still_free(&still);
}

static void vertex_colours_blend_across_a_triangle(void **state) {
    (void)state;
    scratch_write("tinted.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\n"
                                "property float y\nproperty float z\nproperty uchar red\n"
                                "property uchar green\nproperty uchar blue\nelement face 1\n"
                                "property list uchar int vertex_indices\nend_header\n"
                                "-1 -1 0 255 0 0\n1 -1 0 0 255 0\n0 2 0 0 0 255\n3 0 1 2\n");
    Still still = still_at(0, STILL_VIEW "mesh \"tinted.ply\"");
    assert_true(still_shows(&still, 200, 150, 0x555555));
    still_free(&still);
}

static void paths_paint_what_the_pixels_show(void **state) {
    (void)state;
    const char *scene = "size 240 180; shadows all; camera { position 1 2 4; target 0 0.6 0 }\n"
                        "mesh \"ball.obj\" { translate 0 0.6 0; color peru }\n"
                        "mesh \"cube.obj\" { translate 0.9 1.2 0.6; scale 0.6; color teal }";
    write_test_meshes();
    Take *take = take_open("%s", scene);
    Viewer *viewer = viewer_create(take->scene);
    Still paths = {0};
    viewer_use_paths(viewer, true);
    assert_true(viewer_build(viewer, take->pose, &paths.list));
    assert_true(picture_pixels(&paths.list, &paths.image, &paths.diags));
    assert_int_equal(paths.list.pixels.count, 0);
    assert_in_range(count_unlike(paths, still_at(0, scene), 48), 0, 40);
    viewer_destroy(viewer);
    take_close(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(meshes_cut_solids_and_the_ground_as_solids_do),
        SCRATCH_TEST(a_face_that_reaches_far_behind_the_camera_is_clipped),
        SCRATCH_TEST(flat_faces_have_a_boxs_tones_however_they_are_wound),
        SCRATCH_TEST(a_round_mesh_has_a_spheres_tones),
        SCRATCH_TEST(a_mesh_shows_through_glass_and_not_where_it_is_in_front),
        SCRATCH_TEST(an_actor_of_meshes_fades_as_one_body),
        SCRATCH_TEST(an_outline_runs_round_an_actor_and_not_between_its_parts),
        SCRATCH_TEST(a_wire_mesh_has_a_wire_boxs_edges),
        SCRATCH_TEST(a_texture_lies_the_right_way_up),
        SCRATCH_TEST(vertex_colours_blend_across_a_triangle),
        SCRATCH_TEST(paths_paint_what_the_pixels_show)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
