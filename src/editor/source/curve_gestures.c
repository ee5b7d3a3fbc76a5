#include "editor/source/curve_gestures.h"

#include "editor/channel.h"
#include "editor/source/roles.h"
#include "editor/source/value_gestures.h"
#include "lang/lexer.h"

#include <math.h>
#include <stdlib.h>

const char *key_text(TextPatch *patch, CurveKey key) {
    return patch_format(patch, "key %s %s", patch_number(patch, key.time),
                        patch_number(patch, key.value));
}

void gesture_new_curve(TextPatch *patch, int32_t unused, const json_t *request) {
    (void)unused;
    (void)request;
    const char *name = patch_free_name(patch, "motion");
    patch_append(patch, TOP_LEVEL,
                 patch_format(patch, "curve %s { key 0 0; key 1 1; key 2 0; smooth }", name));
    patch->note = patch_format(patch, "Write %s(t) wherever a number may change with time.", name);
}

void gesture_rotation_curve(TextPatch *patch, int32_t statement, const json_t *request) {
    Outline *outline = patch->outline;
    statement = role_joint(outline, statement);
    if (statement < 0) {
        patch_refuse(patch, "Select a joint of your own first, by a click on one of its shapes.");
        return;
    }
    const char *joint = outline_value_text(outline, statement, 0);
    const int stem = (int)name_length(joint);
    const char *name =
        patch_free_name(patch, patch_format(patch, "%.*s%sturn", stem, joint,
                                            stem > 0 && joint[stem - 1] != '_' ? "_" : ""));
    const int32_t after = last_rigid_transform(outline, statement);
    patch_insert(patch, statement, after,
                 patch_format(patch, "rotate_%s %s(t)", request_text(request, "axis"), name));
    patch_insert(patch, statement, after,
                 patch_format(patch,
                              "curve %s {\n  key 0 0; key 0.5 25; key 1.5 -25; key 2 0\n"
                              "  smooth; loop\n}",
                              name));
}

/* The curve's own keys must all have plain times, or their order is not known here. */
static bool check_times(TextPatch *patch, int32_t curve) {
    const Outline *outline = patch->outline;
    for (int32_t s = curve + 1; s < outline_end(outline, curve); s++) {
        double time = 0;
        if (outline_is(outline, s, "key") &&
            (outline->extents[s].parent != curve || !outline_number(outline, s, 0, &time))) {
            return patch_refuse(patch, "The times of this curve's keys come from an expression or "
                                       "a repeat, so they are left as they are. Change them in "
                                       "the text.");
        }
    }
    return true;
}

/* The keys that are there take the new numbers, so that the layout and the comments stay. */
void replace_keys(TextPatch *patch, int32_t curve, double from_s, double to_s,
                  const KeyList *keys) {
    const Outline *outline = patch->outline;
    if (!check_times(patch, curve)) {
        return;
    }
    size_t placed = 0;
    int32_t after = NO_STATEMENT;
    for (int32_t s = outline_first(outline, curve); s >= 0; s = outline_next(outline, s)) {
        double time = 0;
        if (!outline_is(outline, s, "key") || !outline_number(outline, s, 0, &time) ||
            time > to_s) {
            continue;
        }
        if (time < from_s) {
            after = s;
        } else if (placed < keys->count) {
            patch_value_number(patch, s, 0, keys->items[placed].time);
            patch_value_number(patch, s, 1, keys->items[placed++].value);
            after = s;
        } else if (role_is_literal(outline, s, 1)) {
            patch_remove(patch, s);
        } else {
            patch_value(patch, s, 1, "");
        }
    }
    for (; placed < keys->count; placed++) {
        patch_insert(patch, curve, after, key_text(patch, keys->items[placed]));
    }
}

void gesture_add_key(TextPatch *patch, int32_t curve, const json_t *request) {
    CurveKey key = {request_number(request, "time", 0), request_number(request, "value", 0)};
    replace_keys(patch, curve, key.time, key.time, &(KeyList){&key, 1, 1});
}

static int compare_times(const void *first, const void *second) {
    const CurveKey *a = first;
    const CurveKey *b = second;
    return (a->time > b->time) - (a->time < b->time);
}

/* A point is put in its place, since a stroke may run backwards or go over itself. */
static void add_point(KeyList *points, CurveKey point) {
    CurveKey *same = points->count > 0 ? bsearch(&point, points->items, points->count, sizeof point,
                                                 compare_times)
                                       : NULL;
    if (same != NULL) {
        *same = point;
    } else if (ARRAY_RESERVE(points, points->count + 1)) {
        key_list_insert(points, point);
    }
}

KeyList keys_through(const json_t *points, size_t column, CurveBlend blend, double tolerance) {
    KeyList sorted = {0};
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        add_point(&sorted, (CurveKey){json_number_value(json_array_get(point, 0)),
                                      json_number_value(json_array_get(point, column))});
    }
    KeyList keys = {0};
    curve_fit(&sorted, blend, tolerance, &keys);
    free(sorted.items);
    return keys;
}

void gesture_draw_curve(TextPatch *patch, int32_t curve, const json_t *request) {
    const KeyList keys = keys_through(json_object_get(request, "points"), 1,
                                      curve_written_blend(patch->outline, curve),
                                      request_number(request, "tolerance", 0));
    if (keys.count > 0) {
        replace_keys(patch, curve, keys.items[0].time, keys.items[keys.count - 1].time, &keys);
    }
    free(keys.items);
}

void gesture_blend(TextPatch *patch, int32_t curve, const json_t *request) {
    const Outline *outline = patch->outline;
    const char *blend = request_text(request, "blend");
    const int32_t written = curve_blend_statement(outline, curve);
    if (strcmp(blend, BLEND_WORDS[curve_written_blend(outline, curve)]) == 0) {
        return;
    }
    if (written != NO_STATEMENT) {
        const StatementExtent *extent = &outline->extents[written];
        patch_replace(patch, (TextRange){extent->start, extent->word_end}, blend);
    } else {
        patch_append(patch, curve, blend);
    }
}

void gesture_loop(TextPatch *patch, int32_t curve, const json_t *request) {
    const bool loops = json_is_true(json_object_get(request, "loops"));
    const int32_t written = outline_find(patch->outline, curve, "loop");
    if (outline_value_count(patch->outline, written) > 0) {
        patch_value(patch, written, 0, loops ? "on" : "off");
    } else if (loops && written == NO_STATEMENT) {
        patch_append(patch, curve, "loop");
    } else if (!loops && written != NO_STATEMENT) {
        patch_remove(patch, written);
    }
}
