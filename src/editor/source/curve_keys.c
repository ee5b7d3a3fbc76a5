#include "editor/source/curve_keys.h"

#include <math.h>
#include <strings.h>

enum {
    MAX_FITTED_KEYS = 200,
    MAX_PLOTTED_KEYS = 1000,
    GRAPH_POINTS = 400,
    MOST_POINTS_IN_SPAN = 24
};

/* The graph of a step stays level until this share of a span before the next key. */
static const double STEP_EDGE = 1e-4;

const char *const BLEND_WORDS[3] = {
    [CURVE_LINEAR] = "linear", [CURVE_STEP] = "step", [CURVE_SMOOTH] = "smooth"};

int32_t curve_blend_statement(const Outline *outline, int32_t curve) {
    return outline_find(outline, curve, BLEND_WORDS[curve_written_blend(outline, curve)]);
}

CurveBlend curve_written_blend(const Outline *outline, int32_t curve) {
    for (size_t i = 0; i < COUNT_OF(BLEND_WORDS); i++) {
        if (outline_find(outline, curve, BLEND_WORDS[i]) != NO_STATEMENT) {
            return (CurveBlend)i;
        }
    }
    return CURVE_LINEAR;
}

bool curve_written_loops(const Outline *outline, int32_t curve) {
    const int32_t loop = outline_find(outline, curve, "loop");
    const char *flag = outline_name(outline, loop, 0);
    double number = 1;
    outline_number(outline, loop, 0, &number);
    return loop != NO_STATEMENT && number != 0 && strcasecmp(flag, "off") != 0 &&
           strcasecmp(flag, "no") != 0 && strcasecmp(flag, "false") != 0;
}

static void add_point(json_t *points, double time, double value) {
    json_array_append_new(points, json_pack("[ff]", time, value));
}

json_t *curve_describe(const Curve *curve) {
    if (curve->key_count > MAX_PLOTTED_KEYS) {
        return NULL;
    }
    const size_t room = GRAPH_POINTS / curve->key_count + 1;
    const size_t between = room < MOST_POINTS_IN_SPAN ? room : MOST_POINTS_IN_SPAN;
    json_t *keys = json_array();
    json_t *graph = json_array();
    for (size_t i = 0; i < curve->key_count; i++) {
        const CurveKey *key = &curve->keys[i];
        add_point(keys, key->time, key->value);
        add_point(graph, key->time, key->value);
        for (size_t n = 1; n <= between && i + 1 < curve->key_count; n++) {
            const double share = (double)n / (double)between - STEP_EDGE;
            const double time = key->time + share * (key[1].time - key->time);
            add_point(graph, time, curve_at(curve, time));
        }
    }
    return json_pack("{soso}", "keys", keys, "graph", graph);
}

/* The point that the keys miss by most, or NULL if they pass within the tolerance of all. */
static const CurveKey *worst_point(const KeyList *points, const KeyList *keys, CurveBlend blend,
                                   double tolerance) {
    const Curve curve = {.keys = keys->items, .key_count = keys->count, .blend = blend};
    const CurveKey *worst = NULL;
    for (size_t i = 0; i < points->count; i++) {
        const double miss = fabs(curve_at(&curve, points->items[i].time) - points->items[i].value);
        if (miss > tolerance) {
            tolerance = miss;
            worst = &points->items[i];
        }
    }
    return worst;
}

void key_list_insert(KeyList *keys, CurveKey key) {
    size_t at = keys->count++;
    for (; at > 0 && keys->items[at - 1].time > key.time; at--) {
        keys->items[at] = keys->items[at - 1];
    }
    keys->items[at] = key;
}

/* A key is added where the curve is worst, as in Douglas and Peucker's method. Later keys can make
 * an earlier one needless, so each is then tried without. */
bool curve_fit(const KeyList *points, CurveBlend blend, double tolerance, KeyList *keys) {
    keys->count = 0;
    if (points->count == 0 || !ARRAY_RESERVE(keys, MAX_FITTED_KEYS)) {
        return points->count == 0;
    }
    key_list_insert(keys, points->items[0]);
    if (points->count > 1) {
        key_list_insert(keys, points->items[points->count - 1]);
    }
    const CurveKey *worst = NULL;
    while (keys->count < MAX_FITTED_KEYS &&
           (worst = worst_point(points, keys, blend, tolerance)) != NULL) {
        key_list_insert(keys, *worst);
    }
    for (size_t at = keys->count - 1; at-- > 1;) {
        const CurveKey tried = keys->items[at];
        keys->count--;
        memmove(&keys->items[at], &keys->items[at + 1], (keys->count - at) * sizeof tried);
        if (worst_point(points, keys, blend, tolerance) != NULL) {
            key_list_insert(keys, tried);
        }
    }
    return true;
}
