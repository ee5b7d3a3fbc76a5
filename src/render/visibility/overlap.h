/* The pairs of primitives that overlap in the image, and whose order matters. */
#ifndef KINRENDER_RENDER_VISIBILITY_OVERLAP_H
#define KINRENDER_RENDER_VISIBILITY_OVERLAP_H

#include "render/outline/primitives.h"

/* `over` is best painted after `under`. Unless they intersect, it is wholly in front. */
typedef struct {
    int32_t under, over;
    bool intersects;
} Overlap;

/* A primitive as a cell of the search grid lists it. */
typedef struct {
    float left, top, right, bottom;
    int32_t primitive;
    int32_t reach; /* how many of its neighbours in depth it is compared with, on each side */
} BinEntry;

/* Zeroed, it is empty. */
typedef struct {
    ARRAY(Overlap) pairs;
    ARRAY(size_t) cell_ends;
    ARRAY(BinEntry) listed;
} Overlaps;

/* False when memory runs out. */
bool overlaps_find(Overlaps *overlaps, const PrimitiveList *primitive_list);
void overlaps_free(Overlaps *overlaps);

#endif
