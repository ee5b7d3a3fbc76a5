/* Each gesture, from the text before it to the text after. An @ marks the statement it is about. */
#include "editor/source/gestures.h"

#include "base/random.h"
#include "creatures/creatures.h"
#include "editor/channel.h"
#include "editor/source/curve_keys.h"
#include "loader/load.h"
#include "sim/sim.h"

#include "support/program.h"

#include <math.h>
#include <stdlib.h>

/* Applies a request, written with ' for ", to ASCII text. The result is the new text, with an @ at
 * what it selects, or the refusal. It lasts until the next call. */
static const char *after(const char *marked, const char *request_source) {
    static Buffer result;
    Buffer text = {0};
    Buffer json = {0};
    const size_t at = strcspn(marked, "@");
    buffer_append(&text, marked, at);
    buffer_print(&text, marked + at + (marked[at] == '@'));
    for (const char *c = request_source; *c != '\0'; c++) {
        buffer_append(&json, *c == '\'' ? "\"" : c, 1);
    }
    json_t *request = json_loads(buffer_text(&json), 0, NULL);
    assert_non_null(request);
    json_object_set_new(request, "at", json_integer((json_int_t)at));
    Outline outline;
    assert_true(outline_init(&outline, buffer_text(&text)));
    json_t *reply = gesture_answer(&outline, request);

    buffer_clear(&result);
    buffer_print(&result, request_text(reply, "refused"));
    const json_t *edits = json_object_get(reply, "edits");
    size_t done = 0;
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const json_t *edit = json_array_get(edits, i);
        const size_t from = (size_t)request_number(edit, "from", 0);
        assert_true(from >= done);
        buffer_append(&result, text.data + done, from - done);
        buffer_print(&result, request_text(edit, "text"));
        done = (size_t)request_number(edit, "to", 0);
    }
    buffer_print(&result, edits != NULL ? text.data + done : "");
    if (json_object_get(reply, "select") != NULL) {
        const size_t select = (size_t)request_number(reply, "select", 0);
        buffer_print(&result, "@");
        memmove(result.data + select + 1, result.data + select, result.length - 1 - select);
        result.data[select] = '@';
    }
    json_decref(request);
    json_decref(reply);
    outline_free(&outline);
    buffer_free(&text);
    buffer_free(&json);
    return buffer_text(&result);
}

#define assert_edit(before, request, expected) assert_string_equal(after(before, request), expected)

/* It loads and runs with not even a warning. */
static void assert_runs(const char *marked) {
    Buffer text = {0};
    for (const char *c = marked; *c != '\0'; c++) {
        buffer_append(&text, c, *c != '@');
    }
    Diagnostics diags = {0};
    Survey survey;
    Scene *scene = scene_load_bytes("scene.txt", text.data, text.length,
                                    &(Overrides){.duration = "1"}, &diags);
    if (scene == NULL || !survey_run(scene, &survey, &diags) || diags.count > 0) {
        buffer_clear(&text);
        diag_format(&diags, true, false, &text);
        fail_msg("%s", buffer_text(&text));
    }
    scene_destroy(scene);
    buffer_free(&text);
}

#define MOVE_Y "{'gesture': 'set', 'word': 'translate', 'values': [null, 2.5, null]}"
#define TURN "{'gesture': 'set', 'word': 'rotate_z', 'values': [30]}"
#define PAINT "{'gesture': 'set', 'word': 'color', 'values': ['#102030']}"
#define REMOVE "{'gesture': 'remove'}"

static void a_value_is_replaced_where_it_stands(void **state) {
    (void)state;
    assert_edit("@joint a {\n\tTranslate = 1.50,  -2 , +3 // up\n}", MOVE_Y,
                "joint a {\n\tTranslate = 1.50,  2.5 , +3 // up\n}");
    assert_edit("@joint a { translate t 1 (t + 1) }", MOVE_Y,
                "joint a { translate t 2.5 (t + 1) }");
    assert_edit("@joint a { translate 0 2.50 0 }", MOVE_Y, "joint a { translate 0 2.50 0 }");
    assert_edit("@sphere 1 { colour Red }", PAINT, "sphere 1 { colour #102030 }");
    assert_edit("@param a 'x' # y", "{'gesture': 'set', 'values': [null, {'string': 'a\\\\b\\n'}]}",
                "param a \"a\\\\b\\n\" # y");
}

static void an_expression_is_never_written_over(void **state) {
    (void)state;
    assert_contains(after("\n@joint a { translate 0 1/3 0 }", MOVE_Y), "1/3 is an expression");
    assert_contains(after("\n@joint a { translate 0 1/3 0 }", MOVE_Y), "'translate' on line 2");
    assert_contains(after("let h 1; @joint a { translate 0 h 0 }", MOVE_Y), "h is an expression");
    assert_contains(after("let red #f00; @sphere 1 { color red }", PAINT), "red is an expression");
    assert_contains(after("@sphere 1 { color rgb(1, 2, 3) }", PAINT), "is an expression");
    assert_contains(after("@curve c { key 0 0; key 1 (2 * 3); key 2 0 }",
                          "{'gesture': 'draw_curve', 'points': [[0, 1], [2, 1]]}"),
                    "(2 * 3) is an expression");
    assert_contains(after("@curve c { repeat i 3 { key i 0 } }", "{'gesture': 'add_key'}"),
                    "repeat");
    assert_contains(after("camera { position (3 * cos(t)) 1 2 }",
                          "{'gesture': 'camera', 'position': [1, 2, 3]}"),
                    "is an expression");
}

static void a_text_with_a_mistake_is_left_alone(void **state) {
    (void)state;
    assert_contains(after("@joint a { translate 0 1 0", MOVE_Y), "has a mistake");
    assert_contains(after("joint@ a { translate 0 1 0 }", MOVE_Y), "no longer in the text");
}

static void a_new_statement_follows_the_layout_around_it(void **state) {
    (void)state;
    assert_edit("@sphere 1 # ball", TURN, "sphere 1 { rotate_z 30 } # ball");
    assert_edit("@joint a {}", TURN, "joint a { rotate_z 30 }");
    assert_edit("@joint a { sphere 1 }", TURN, "joint a { rotate_z 30; sphere 1 }");
    assert_edit("@joint a { translate 1 2 3; scale 2; sphere 1 }", TURN,
                "joint a { translate 1 2 3; rotate_z 30; scale 2; sphere 1 }");
    assert_edit(
        "@joint a # {x}\n{ # }\n    translate 1 2 3 # here\n    sphere 1\n}", TURN,
        "joint a # {x}\n{ # }\n    translate 1 2 3 # here\n    rotate_z 30\n    sphere 1\n}");
    assert_edit("joint a {\n\t@joint b {\n\t}\n}", TURN,
                "joint a {\n\tjoint b {\n\t\trotate_z 30\n\t}\n}");
    assert_edit("@joint a { capsule 2 1 }", "{'gesture': 'add_part', 'part': 'joint'}",
                "joint a { capsule 2 1\n  @joint part {\n    translate 2 0 0\n  }\n}");
}

static void a_longer_bone_takes_its_joint_along(void **state) {
    (void)state;
    assert_edit(
        "joint a { @capsule 1 0.1; joint b { translate 1 0 0 }; joint c { translate 2 0 0 } }",
        "{'gesture': 'set', 'values': [3, null]}",
        "joint a { capsule 3 0.1; joint b { translate 3 0 0 }; joint c { translate 2 0 0 } }");
}

static void removing_keeps_comments_and_leaves_no_loose_ends(void **state) {
    (void)state;
    assert_edit("curve c {\n  key 0 0\n  @key 1 1\n}", REMOVE, "curve c {\n  key 0 0\n}");
    assert_edit("curve c {\n  key 0 0\n  @key 1 1 # top\n}", REMOVE,
                "curve c {\n  key 0 0\n  # top\n}");
    assert_edit("curve c { @key 0 0; key 1 1 }", REMOVE, "curve c { key 1 1 }");
    assert_edit("curve c { key 0 0; @key 1 1 }", REMOVE, "curve c { key 0 0 }");
    assert_edit("creature c {\n gaze h\n walk\n leg f\n joint b { @joint h { joint f } }\n}",
                REMOVE, "creature c {\n joint b { }\n}");
    assert_edit("@creature c { sphere 1 }\nc a\nprey\ncamera { follow a }\n", REMOVE, "prey\n");
}

static void the_view_goes_into_the_camera_in_use(void **state) {
    (void)state;
    const char *view =
        "{'gesture': 'camera', 'time': 3, 'position': [1, 2, 3], 'target': [0, 1, 0]}";
    assert_edit("prey # one\n", view, "prey # one\ncamera { position 1 2 3; target 0 1 0 }\n");
    assert_edit("camera { classic 2 }", view, "camera { focal 2; position 1 2 3; target 0 1 0 }");
    assert_edit(
        "camera { fov 9 }\ncamera { from 2 }\ncamera { from 4 }", view,
        "camera { fov 9 }\ncamera { from 2; position 1 2 3; target 0 1 0 }\ncamera { from 4 }");
}

static void keys_stay_in_order(void **state) {
    (void)state;
    const char *curve = "@curve c { key 1 0; key 2 0; loop }";
    assert_edit(curve, "{'gesture': 'add_key', 'time': 0, 'value': 5}",
                "curve c { key 0 5; key 1 0; key 2 0; loop }");
    assert_edit(curve, "{'gesture': 'add_key', 'time': 2, 'value': 5}",
                "curve c { key 1 0; key 2 5; loop }");
    assert_edit(curve,
                "{'gesture': 'draw_curve', 'tolerance': 0.1,"
                " 'points': [[4, 9], [3.5, 5], [3, 1], [2.25, 2], [1.5, 3], [4, 9.01]]}",
                "curve c { key 1 0; key 1.5 3; key 3 1; key 4 9.01; loop }");
    assert_edit("@curve c { key 0 0; loop off }", "{'gesture': 'loop', 'loops': true}",
                "curve c { key 0 0; loop on }");
}

static void few_keys_pass_within_the_tolerance_of_a_shaky_stroke(void **state) {
    (void)state;
    KeyList points = {0};
    KeyList keys = {0};
    for (uint64_t seed = 0; seed < 30; seed++) {
        points.count = 0;
        for (int i = 0; i <= 400; i++) {
            const double value = random_noise(seed, i / 100.0, 0) + 0.02 * random_at(seed, i);
            assert_true(ARRAY_PUSH(&points, (CurveKey){i / 100.0, value}));
        }
        const CurveBlend blend = seed % 2 == 0 ? CURVE_SMOOTH : CURVE_LINEAR;
        assert_true(curve_fit(&points, blend, 0.05, &keys));
        assert_in_range(keys.count, 2, 20);
        const Curve curve = {keys.items, keys.count, blend, false};
        for (size_t i = 0; i < points.count; i++) {
            assert_true(fabs(curve_at(&curve, points.items[i].time) - points.items[i].value) <=
                        0.05);
        }
    }
    free(points.items);
    free(keys.items);
}

static void a_recording_replaces_the_last_and_makes_time_for_itself(void **state) {
    (void)state;
    const char *first = after("duration 2\nprey\n", "{'gesture': 'record_pointer', 'duration': 2,"
                                                    " 'points': [[0, 1, 0, 2], [2.5, 3, 0, 4]]}");
    assert_contains(first, "duration 3\nprey\ncurve pointer_x { key 0 1; key 2.5 3; smooth }\n");
    assert_edit(first, "{'gesture': 'record_pointer', 'points': [[0, 7, 8, 9]]}",
                "duration 3\nprey\n"
                "curve pointer_x { key 0 7; smooth }\n"
                "curve pointer_y { key 0 8; smooth }\n"
                "curve pointer_z { key 0 9; smooth }\n"
                "marker pointer { position pointer_x(t) pointer_y(t) pointer_z(t) }\n");
    assert_edit("@prey { path 1 2, 3 4; closed }", "{'gesture': 'follow_pointer', 'word': 'chase'}",
                "prey { at 1 2; chase pointer }");
    assert_edit("ik a.hand { target 1 2 3 }",
                "{'gesture': 'reach_pointer', 'actor': 'a', 'joint': 'hand'}",
                "ik a.hand { target pointer }");
}

/* The text with its @ before the first statement that starts so. */
static const char *selecting(const char *text, const char *start, Buffer *out) {
    buffer_clear(out);
    for (const char *c = text; *c != '\0'; c++) {
        buffer_append(out, c, *c != '@');
    }
    buffer_print(out, "@");
    char *place = strstr(buffer_text(out), start);
    assert_non_null(place);
    memmove(place + 1, place, strlen(place) - 1);
    *place = '@';
    return out->data;
}

static void whatever_is_built_runs(void **state) {
    (void)state;
    static const char *const steps[][2] = {
        {"joint body", "{'gesture': 'add_legs'}"},
        {"joint body", "{'gesture': 'add_part', 'part': 'head'}"},
        {"joint body", "{'gesture': 'add_legs'}"},
        {"joint knee", "{'gesture': 'add_part', 'part': 'limb'}"},
        {"sphere 0.04", "{'gesture': 'add_part', 'part': 'head'}"},
        {"joint limb", "{'gesture': 'rotation_curve', 'axis': 'x'}"},
        {"joint body", "{'gesture': 'add_legs'}"},
        {"joint body", "{'gesture': 'gait', 'gait': 'run'}"},
        {"critter { at", "{'gesture': 'gait', 'gait': 'scuttle'}"},
        {"creature", "{'gesture': 'add_part', 'part': 'cylinder'}"},
        {"joint hip2", REMOVE},
        {"joint head", REMOVE},
        {"joint hip3", REMOVE},
        {"joint hip_", REMOVE},
    };
    Buffer selected = {0};
    const char *text = after("# empty", "{'gesture': 'new_creature'}");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        assert_runs(text);
        text = after(selecting(text, steps[i][0], &selected), steps[i][1]);
    }
    assert_runs(text);
    buffer_free(&selected);
}

static void a_run_is_a_faster_walk(void **state) {
    (void)state;
    assert_edit("@creature c { leg f; if 1 { scuttle; speed 1 } }",
                "{'gesture': 'gait', 'gait': 'run'}",
                "creature c { leg f; if 1 { walk; run; speed 2.3 } }");
    assert_edit("@creature c { leg f; walk; run; speed 3 }", "{'gesture': 'gait', 'gait': 'walk'}",
                "creature c { leg f; walk; run; speed 0.7 }");
    assert_edit("@creature c { leg f; walk; run; speed 1 }",
                "{'gesture': 'gait', 'gait': 'scuttle'}", "creature c { leg f; scuttle; speed 1 }");
}

static void every_built_in_can_be_copied(void **state) {
    (void)state;
    Buffer text = {0};
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        buffer_clear(&text);
        buffer_printf(&text, "{'gesture': 'new_creature', 'from': '%s'}", creature->kind);
        const char *copy = after("prey", buffer_text(&text));
        assert_contains(copy, "@creature my_");
        assert_runs(copy);
        buffer_clear(&text);
        buffer_printf(&text, "prey food\n@%s", creature->kind);
        assert_runs(after(buffer_text(&text), "{'gesture': 'copy_builtin'}"));
    }
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_replaced_where_it_stands),
        cmocka_unit_test(an_expression_is_never_written_over),
        cmocka_unit_test(a_text_with_a_mistake_is_left_alone),
        cmocka_unit_test(a_new_statement_follows_the_layout_around_it),
        cmocka_unit_test(a_longer_bone_takes_its_joint_along),
        cmocka_unit_test(removing_keeps_comments_and_leaves_no_loose_ends),
        cmocka_unit_test(the_view_goes_into_the_camera_in_use),
        cmocka_unit_test(keys_stay_in_order),
        cmocka_unit_test(few_keys_pass_within_the_tolerance_of_a_shaky_stroke),
        cmocka_unit_test(a_recording_replaces_the_last_and_makes_time_for_itself),
        cmocka_unit_test(whatever_is_built_runs),
        cmocka_unit_test(a_run_is_a_faster_walk),
        cmocka_unit_test(every_built_in_can_be_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
