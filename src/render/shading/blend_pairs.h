/* The pairs of round parts whose tones blend where they meet: those of one actor, of one colour
 * and of like size that touch or nearly touch, and are not links of one form. */
#ifndef KINRENDER_RENDER_SHADING_BLEND_PAIRS_H
#define KINRENDER_RENDER_SHADING_BLEND_PAIRS_H

#include "render/outline/primitives.h"

typedef struct {
    int32_t primitive;
    int32_t next;    /* the next mate of the same part, or NONE */
    double reach;    /* how far from its surface it has a say, in metres */
    double strength; /* 1, fading to 0 for a pair so small that the blend would not show */
} BlendPair;

/* A part that is large enough to blend. */
typedef struct {
    int32_t primitive;
    Bounds bounds; /* in view space, grown by half its reach */
    double reach, strength;
    int partner_count;
} BlendCandidate;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(int32_t) first; /* for each part, or NONE */
    ARRAY(BlendPair) all;
    ARRAY(BlendCandidate) lumps;
} BlendPairs;

/* False when memory runs out. */
bool blend_pairs_find(BlendPairs *partners, const PrimitiveList *primitive_list);
void blend_pairs_free(BlendPairs *partners);

#endif
