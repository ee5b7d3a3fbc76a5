/* The order in which groups are painted, and what is left for holes to put right. */
#ifndef KINRENDER_RENDER_VISIBILITY_DEPTH_SORT_H
#define KINRENDER_RENDER_VISIBILITY_DEPTH_SORT_H

#include "render/visibility/overlap.h"

/* A primitive that may be in front of one that is painted after it. An opaque one hides that. Where
 * it is translucent, so is the other, and the piece behind is painted just before it instead. */
typedef struct {
    int32_t primitive, behind;
    int32_t next;        /* the next for the same primitive behind, or NONE */
    int32_t next_behind; /* the next for the same translucent primitive, or NONE */
    bool intersects;
} Occluder;

/* One group's need to be painted after another. */
typedef struct {
    int32_t group;
    int32_t next;
    double strength;
} Dependency;

typedef struct {
    int32_t dependency; /* the first that is still to be met, or NONE */
    bool is_open, is_done;
} Visit;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(int32_t) groups;         /* in the order of painting */
    ARRAY(int32_t) first_occluder; /* for each primitive, or NONE */
    ARRAY(int32_t)
    first_behind; /* for each translucent primitive: an occluder that is it, or NONE */
    ARRAY(Occluder) occluders;
    ARRAY(uint64_t) by_pass; /* each group's pass in the high half, and its index in the low */
    ARRAY(Dependency) dependencies;
    ARRAY(Visit) visits;
    ARRAY(int32_t) open;
} DepthSort;

/* Also sets each group's turn. False when memory runs out. */
bool depth_sort_run(DepthSort *order, PrimitiveList *primitive_list, const Overlaps *overlaps);
void depth_sort_free(DepthSort *order);

#endif
