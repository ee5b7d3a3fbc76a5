/* One piece of a solid shape, made ready for the two questions that feet and routes ask of it. */
#ifndef KINRENDER_GEOM_COLLIDER_H
#define KINRENDER_GEOM_COLLIDER_H

#include "base/arena.h"
#include "geom/solid.h"

/* A convex solid, one flat face or triangle of a mesh, or one stretch of a line. */
typedef struct {
    Bounds bounds;
    PlacedSolid placed;
    const Affine *inverse; /* of a convex solid's frame; NULL for a piece that has points */
} Collider;

/* An upright cylinder about a point of the map. */
typedef struct {
    Vec2 centre;
    double radius, low, high;
} Upright;

/* The most pieces that colliders_add makes of a shape. */
size_t colliders_needed(const PlacedSolid *placed);

/* Appends a shape's pieces, but for any that has no extent or is not finite. What they point to is
 * in the arena. False when memory runs out. */
bool colliders_add(Collider *colliders, size_t *count, Arena *arena, const PlacedSolid *placed);

/* The heights between which it lies over a point of the map; false where it does not. */
bool collider_span(const Collider *collider, Vec2 point, double *bottom, double *top);

/* Errs only towards true, by a little at corners. A face counts as its convex hull. */
bool collider_touches(const Collider *collider, const Upright *cylinder);

#endif
