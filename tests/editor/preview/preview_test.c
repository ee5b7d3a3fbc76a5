/* Picking, handles and keeping a view, on scenes that are seen straight on. */
#include "editor/preview/preview.h"

#include "editor/channel.h"
#include "editor/preview/frames.h"
#include "editor/preview/handles.h"
#include "editor/preview/picking.h"
#include "editor/preview/viewpoint.h"

#include "support/program.h"

/* A metre is 100 pixels, and the point (0, 1) is at pixel (200, 100). */
#define FRONT "size 400 200; camera { position 0 1 9; target 0 1 0; ortho 4 }\n"

static Preview preview;
static json_t *replies;

static json_t *kept(json_t *value) {
    assert_non_null(value);
    json_array_append_new(replies, value);
    return value;
}

static int begin(void **state) {
    replies = json_array();
    return scratch_enter(state);
}

static int end(void **state) {
    json_decref(replies);
    preview_free(&preview);
    return scratch_leave(state);
}

static const json_t *load(const char *text) {
    Buffer picture = {0};
    preview_free(&preview);
    preview = (Preview){.path = "scene.txt"};
    const json_t *reply =
        kept(frames_load(&preview, kept(json_pack("{ss}", "text", text)), &picture));
    buffer_free(&picture);
    return reply;
}

static int place_of(const char *start) {
    const char *text = preview.outline.source.text;
    assert_non_null(strstr(text, start));
    return (int)(strstr(text, start) - text);
}

static int picked(const char *role, int x, int y) {
    assert_true(preview.is_loaded);
    const json_t *request = kept(json_pack("{sisi}", "x", x, "y", y));
    return (int)request_number(kept(picking_shape(&preview, request)), role, -1);
}

static void assert_near(const json_t *array, Vec3 expected) {
    assert_int_equal(json_array_size(array), 3);
    assert_true(vec3_distance(vec3_requested(array), expected) < 1e-6);
}

static const json_t *load_frame(const char *text, bool checks_later, Buffer *picture) {
    preview_free(&preview);
    preview = (Preview){.path = "scene.txt"};
    const json_t *request =
        kept(json_pack("{ss si sb}", "text", text, "frame", 20, "checksLater", checks_later));
    return kept(frames_load(&preview, request, picture));
}

static void a_picture_before_the_check_is_the_one_after_it(void **state) {
    (void)state;
    static const char *const cameras[] = {"camera { follow a; position 3 1 (2 + t) }", ""};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        Buffer text = {0};
        Buffer pictures[2] = {{0}, {0}};
        buffer_printf(&text, "size 96 54; dog a; %s", cameras[i]);
        load_frame(buffer_text(&text), false, &pictures[0]);
        const json_t *reply = load_frame(buffer_text(&text), true, &pictures[1]);
        assert_int_equal(json_is_true(json_object_get(reply, "isUnchecked")), i == 0);
        assert_int_equal(pictures[0].length, pictures[1].length);
        assert_memory_equal(pictures[0].data, pictures[1].data, pictures[0].length);
        buffer_free(&text);
        buffer_free(&pictures[0]);
        buffer_free(&pictures[1]);
    }
}

static void the_nearest_shape_is_picked(void **state) {
    (void)state;
    load(FRONT "joint far { translate 0 1 0; box 2 1 1 }\n"
               "joint near { translate 0 1 2; sphere 0.2 }\n"
               "line -1.5 1 0, -1.5 2 0\n"
               "polygon 1.2 1 0, 1.9 1 0, 1.9 2 0\n");
    assert_int_equal(picked("joint", 200, 100), place_of("joint near"));
    assert_int_equal(picked("shape", 250, 100), place_of("box"));
    assert_int_equal(picked("shape", 53, 50), place_of("line"));
    assert_int_equal(picked("shape", 380, 90), place_of("polygon"));
    assert_int_equal(picked("shape", 200, 10), -1);
}

static void a_mesh_is_picked_by_its_triangles(void **state) {
    (void)state;
    scratch_write("wedge.obj", "v 0 1 0\nv 1 1 0\nv 0 2 0\nf 1 2 3\n");
    load(FRONT "joint holder { mesh \"wedge.obj\" }");
    assert_int_equal(picked("shape", 220, 80), place_of("mesh"));
    assert_int_equal(picked("shape", 280, 20), -1);
    const json_t *request = kept(json_pack("{si}", "selected", place_of("mesh")));
    const json_t *box = json_object_get(kept(handles_describe(&preview, request)), "lines");
    assert_near(json_array_get(json_array_get(box, 0), 1), (Vec3){1, 1, 0});
}

static void what_the_ground_hides_is_not_picked(void **state) {
    (void)state;
    load("size 100 100; camera { position 0 5 0; target 0 0 0 }\nsphere 1 { translate 0 -2 0 }");
    assert_int_equal(picked("shape", 50, 50), -1);
}

static void a_part_from_another_file_leads_to_its_actor(void **state) {
    (void)state;
    scratch_write("ball.txt", "creature ball { joint b { translate 0 1 0; sphere 0.5 } }");
    load(FRONT "include \"ball.txt\"\nball mine");
    assert_int_equal(picked("joint", 200, 100), -1);
    assert_int_equal(picked("actor", 200, 100), place_of("ball mine"));
}

static void handles_lie_along_what_each_number_does(void **state) {
    (void)state;
    load(FRONT
         "joint a { rotate_z 90; scale 2; joint b { rotate_y 90; translate 1 0 0; sphere 1 } }");
    const json_t *handles =
        kept(handles_describe(&preview, kept(json_pack("{si}", "selected", place_of("joint b")))));
    assert_near(json_object_get(handles, "origin"), (Vec3){0, 0, -2});
    assert_near(json_array_get(json_object_get(handles, "move"), 0), (Vec3){0, 0, -2});
    assert_near(json_array_get(json_object_get(handles, "turn"), 1), (Vec3){-2, 0, 0});
}

static void a_kept_view_counts_from_what_the_camera_follows(void **state) {
    (void)state;
    load("size 64 36; spider { at 5 7; speed 0 }\ncamera { follow spider; position 0 1 3; target 0 "
         "0.5 0 }");
    Diagnostics diags = {0};
    const json_t *request =
        kept(json_pack("{s{s[iii]s[iii]}}", "view", "offset", 2, 0, 0, "pan", 0, 1, 0));
    assert_true(preview_pose(&preview, request, &diags));
    const json_t *view = kept(viewpoint_describe(&preview));
    assert_near(json_object_get(view, "position"), (Vec3){2, 1.5, 0});
    assert_near(json_object_get(view, "target"), (Vec3){0, 1.5, 0});

    load("size 64 36; duration 8; humanoid ada");
    const json_t *follow = json_object_get(kept(viewpoint_describe(&preview)), "follow");
    assert_string_equal(json_string_value(json_array_get(follow, 0)), "ada");
}

static void a_mistake_has_its_place_only_in_the_edited_text(void **state) {
    (void)state;
    scratch_write("other.txt", "sphere oops");
    const json_t *problems =
        json_object_get(load("box 1 1 nope\ninclude \"other.txt\""), "problems");
    assert_int_equal(json_array_size(problems), 2);
    assert_int_equal(request_number(json_array_get(problems, 0), "from", -1), 8);
    assert_int_equal(request_number(json_array_get(problems, 0), "to", -1), 12);
    assert_null(json_object_get(json_array_get(problems, 1), "from"));
    assert_string_equal(request_text(json_array_get(problems, 1), "file"), "other.txt");
}

static void a_huge_image_is_shown_smaller(void **state) {
    (void)state;
    load("size 16000 4000; ground none; sphere 1");
    assert_int_equal(preview.pose->camera.width, 3036);
    assert_int_equal(preview.pose->camera.height, 759);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_picture_before_the_check_is_the_one_after_it, begin, end),
        cmocka_unit_test_setup_teardown(the_nearest_shape_is_picked, begin, end),
        cmocka_unit_test_setup_teardown(a_mesh_is_picked_by_its_triangles, begin, end),
        cmocka_unit_test_setup_teardown(what_the_ground_hides_is_not_picked, begin, end),
        cmocka_unit_test_setup_teardown(a_part_from_another_file_leads_to_its_actor, begin, end),
        cmocka_unit_test_setup_teardown(handles_lie_along_what_each_number_does, begin, end),
        cmocka_unit_test_setup_teardown(a_kept_view_counts_from_what_the_camera_follows, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_mistake_has_its_place_only_in_the_edited_text, begin,
                                        end),
        cmocka_unit_test_setup_teardown(a_huge_image_is_shown_smaller, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
