/* The pairs of round primitives whose tones blend where they meet: those of one actor, of one
 * colour and of like size that touch or nearly touch, and are not links of one group. */
#ifndef KINRENDER_RENDER_SHADING_BLEND_PAIRS_H
#define KINRENDER_RENDER_SHADING_BLEND_PAIRS_H

#include "render/outline/primitives.h"

typedef struct {
    int32_t primitive;
    int32_t next;    /* the next partner of the same primitive, or NONE */
    double reach;    /* how far from its surface it has any weight, in metres */
    double strength; /* 1, fading to 0 for a pair so small that the blend would not show */
} BlendPair;

/* A primitive that is large enough to blend. */
typedef struct {
    int32_t primitive;
    Bounds bounds; /* in view space, grown by half its reach */
    double reach, strength;
    int partner_count;
} BlendCandidate;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(int32_t) first; /* for each primitive, or NONE */
    ARRAY(BlendPair) all;
    ARRAY(BlendCandidate) candidates;
} BlendPairs;

/* False when memory runs out. */
bool blend_pairs_find(BlendPairs *pairs, const PrimitiveList *primitive_list);
void blend_pairs_free(BlendPairs *pairs);

#endif
