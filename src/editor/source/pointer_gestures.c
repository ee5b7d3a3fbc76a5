#include "editor/source/pointer_gestures.h"

#include "editor/channel.h"
#include "editor/source/curve_gestures.h"
#include "editor/source/roles.h"
#include "lang/lexer.h"

#include <math.h>
#include <stdlib.h>

#define MARKER "pointer"

enum {
    KEYS_IN_LINE = 3
};

static const double TOLERANCE_M = 0.03;

static const char *curve_text(TextPatch *patch, const char *name, const KeyList *keys) {
    const bool is_long = keys->count > KEYS_IN_LINE;
    const char *text = patch_format(patch, "curve %s {", name);
    for (size_t i = 0; i < keys->count; i++) {
        const char *gap = is_long && i % KEYS_IN_LINE == 0 ? "\n  " : i > 0 ? "; " : " ";
        text = patch_format(patch, "%s%s%s", text, gap, key_text(patch, keys->items[i]));
    }
    return patch_format(patch, "%s%s", text, is_long ? "\n  smooth\n}" : "; smooth }");
}

static void write_curve(TextPatch *patch, const char *name, const json_t *points, size_t column) {
    const int32_t earlier = outline_find_named(patch->outline, TOP_LEVEL, "curve", name);
    const KeyList keys = keys_through(points, column, CURVE_SMOOTH, TOLERANCE_M);
    if (earlier != NO_STATEMENT) {
        replace_keys(patch, earlier, -INFINITY, INFINITY, &keys);
    } else {
        patch_append(patch, TOP_LEVEL, curve_text(patch, name, &keys));
    }
    free(keys.items);
}

static void make_time_for(TextPatch *patch, double end_s, double duration_s) {
    const Outline *outline = patch->outline;
    const int32_t duration = outline_find(outline, TOP_LEVEL, "duration");
    if (end_s <= duration_s) {
        return;
    }
    if (role_is_literal(outline, duration, 0)) {
        patch_value_number(patch, duration, 0, ceil(end_s));
    } else if (duration == NO_STATEMENT && outline_find(outline, TOP_LEVEL, "frames") < 0 &&
               outline_find(outline, TOP_LEVEL, "loop") < 0) {
        patch_insert(patch, TOP_LEVEL, NO_STATEMENT,
                     patch_format(patch, "duration %g", ceil(end_s)));
    } else {
        patch->note = "The recording is longer than the scene, which ends before it does.";
    }
}

void gesture_record_pointer(TextPatch *patch, int32_t unused, const json_t *request) {
    (void)unused;
    static const char *const curves[] = {MARKER "_x", MARKER "_y", MARKER "_z"};
    const Outline *outline = patch->outline;
    const json_t *points = json_object_get(request, "points");
    const bool has_marker = outline_find_named(outline, TOP_LEVEL, "marker", MARKER) >= 0;
    if (json_array_size(points) == 0) {
        patch_refuse(patch, "The pointer never met the ground. Move it over the ground.");
        return;
    }
    if (has_marker && outline_find_named(outline, TOP_LEVEL, "curve", curves[0]) < 0) {
        patch_refuse(patch,
                     "The scene has a marker of its own called '" MARKER "'. Rename it first.");
        return;
    }
    const json_t *last = json_array_get(points, json_array_size(points) - 1);
    make_time_for(patch, json_number_value(json_array_get(last, 0)),
                  request_number(request, "duration", INFINITY));
    for (size_t axis = 0; axis < COUNT_OF(curves); axis++) {
        write_curve(patch, curves[axis], points, axis + 1);
    }
    if (!has_marker) {
        patch_append(patch, TOP_LEVEL,
                     patch_format(patch, "marker " MARKER " { position %s(t) %s(t) %s(t) }",
                                  curves[0], curves[1], curves[2]));
    }
}

/* A target is a name or a point, and the user has asked for another, so any may be replaced. */
static void aim_at_marker(TextPatch *patch, int32_t block, const char *word) {
    const Outline *outline = patch->outline;
    const int32_t earlier = outline_find(outline, block, word);
    if (outline_value_count(outline, earlier) == 0) {
        patch_append(patch, block, patch_format(patch, "%s " MARKER, word));
    } else if (strcmp(outline_name(outline, earlier, 0), MARKER) != 0) {
        const uint32_t from = outline_value(outline, earlier, 0).range.from;
        patch_replace(patch, (TextRange){from, outline->extents[earlier].values_end}, MARKER);
    }
}

void gesture_follow_pointer(TextPatch *patch, int32_t actor, const json_t *request) {
    Outline *outline = patch->outline;
    const char *word = request_text(request, "word");
    const int32_t path = outline_find(outline, actor, "path");
    if (strcmp(word, "chase") != 0 || path == NO_STATEMENT) {
        aim_at_marker(patch, actor, word);
        return;
    }
    const StatementExtent *extent = &outline->extents[path];
    patch_replace(patch, (TextRange){extent->start, extent->end},
                  patch_format(patch, "at %s %s; chase " MARKER,
                               outline_value_text(outline, path, 0),
                               outline_value_text(outline, path, 1)));
    const int32_t closed = outline_find(outline, actor, "closed");
    if (closed != NO_STATEMENT) {
        patch_remove(patch, closed);
    }
    patch->note = "It now chases the pointer instead of walking its path. Undo brings that back.";
}

void gesture_reach_pointer(TextPatch *patch, int32_t joint, const json_t *request) {
    Outline *outline = patch->outline;
    const char *actor = request_text(request, "actor");
    const char *name = request_text(request, "joint");
    if (name_length(name) != strlen(name) || is_digit(*name)) {
        name = patch_format(patch, "\"%s\"", name);
    }
    const bool is_top_level = role_of(outline, joint) == ROLE_JOINT && strcmp(actor, "scene") == 0;
    const char *reference = is_top_level ? name : patch_format(patch, "%s.%s", actor, name);
    for (int32_t s = outline_first(outline, TOP_LEVEL); s >= 0; s = outline_next(outline, s)) {
        if (outline_is(outline, s, "ik") &&
            strcmp(outline_value_text(outline, s, 0), reference) == 0) {
            aim_at_marker(patch, s, "target");
            return;
        }
    }
    patch_append(patch, TOP_LEVEL, patch_format(patch, "ik %s { target " MARKER " }", reference));
}
