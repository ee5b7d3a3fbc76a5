/* Curves between the text and the page: their keys as written, their graphs, and few keys for many
 * points. */
#ifndef KINRENDER_EDITOR_SOURCE_CURVE_KEYS_H
#define KINRENDER_EDITOR_SOURCE_CURVE_KEYS_H

#include "editor/source/outline.h"
#include "kin/curve.h"

#include <jansson.h>

typedef ARRAY(CurveKey) KeyList;

/* Puts a key in its place by time. The list must have room. */
void key_list_insert(KeyList *keys, CurveKey key);

/* In the order of CurveBlend. */
extern const char *const BLEND_WORDS[3];

/* The statement of a curve's block that chooses its blend, or NO_STATEMENT. */
int32_t curve_blend_statement(const Outline *outline, int32_t curve);
CurveBlend curve_written_blend(const Outline *outline, int32_t curve);
bool curve_written_loops(const Outline *outline, int32_t curve);

/* {keys, graph}, each an array of [time, value]. The graph runs from the first key to the last.
 * NULL for more than 1000 keys. */
json_t *curve_describe(const Curve *curve);

/* Chooses few of the points, whose times increase, such that a curve through them passes within the
 * tolerance of all, or as near as 200 keys can. False when memory runs out. */
bool curve_fit(const KeyList *points, CurveBlend blend, double tolerance, KeyList *keys);

#endif
