/* The gestures of the curve editor. A key is moved and deleted like any other statement. */
#ifndef KINRENDER_EDITOR_SOURCE_CURVE_GESTURES_H
#define KINRENDER_EDITOR_SOURCE_CURVE_GESTURES_H

#include "editor/source/curve_keys.h"
#include "editor/source/patch.h"

void gesture_new_curve(TextPatch *patch, int32_t unused, const json_t *request);

/* Adds a looping curve to the joint at or around the statement, and a turn by it about `axis`. */
void gesture_rotation_curve(TextPatch *patch, int32_t statement, const json_t *request);

/* At `time`, with `value`. */
void gesture_add_key(TextPatch *patch, int32_t curve, const json_t *request);

/* Replaces the keys under a stroke of `points`, each [time, value], by few keys that follow it to
 * within `tolerance`. */
void gesture_draw_curve(TextPatch *patch, int32_t curve, const json_t *request);

/* To `blend`, and to `loops`. */
void gesture_blend(TextPatch *patch, int32_t curve, const json_t *request);
void gesture_loop(TextPatch *patch, int32_t curve, const json_t *request);

/* Few keys for one column of points whose first is the time; of those at one time, the last counts.
 * The caller frees the keys. */
KeyList keys_through(const json_t *points, size_t column, CurveBlend blend, double tolerance);

/* Puts keys in place of those of a curve that lie between two times. */
void replace_keys(TextPatch *patch, int32_t curve, double from_s, double to_s, const KeyList *keys);

const char *key_text(TextPatch *patch, CurveKey key);

#endif
