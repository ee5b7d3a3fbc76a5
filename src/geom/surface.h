/* What can be stood on and run into: the ground and the solid shapes together, under one bounding
 * volume hierarchy. It is constant once built. Points of the map hold the world's x and z. */
#ifndef KINRENDER_GEOM_SURFACE_H
#define KINRENDER_GEOM_SURFACE_H

#include "base/arena.h"
#include "geom/collider.h"
#include "geom/ground.h"

typedef struct SurfaceNode SurfaceNode;

/* With only its ground set, it has no solids. */
typedef struct {
    const Ground *ground;
    Collider *colliders;
    size_t collider_count;
    SurfaceNode *nodes;
    const struct Occupancy *occupancy;
} Surface;

/* It lives in the arena, and borrows only the ground. False when memory runs out. */
bool surface_build(Surface *surface, Arena *arena, const Ground *ground, const PlacedSolid *solids,
                   size_t count);

static inline bool surface_has_solids(const Surface *surface) {
    return surface->collider_count > 0;
}

/* The box that holds all the solids, of a surface that has some. */
Bounds surface_bounds(const Surface *surface);

/* What is under a point, from that height: the highest top of a solid that is not above it, or
 * else the ground, however high that is. */
double surface_height(const Surface *surface, Vec2 point, double from_height);

/* The height at which one arrives who goes straight there from a point of the surface, in steps
 * that rise by no more than `step_up`. Whatever is higher is passed through or under. */
double surface_height_reached(const Surface *surface, Vec3 from, Vec2 to, double step_up);

/* The lowest surface at a point, from the one under `from_height` upwards, with that much room
 * above it. */
double surface_floor(const Surface *surface, Vec2 point, double from_height, double headroom);

/* Whether any solid's bounding box meets that one. */
bool surface_is_near(const Surface *surface, Bounds box);

/* Whether any solid reaches into the cylinder. */
bool surface_touches(const Surface *surface, const Upright *cylinder);

/* The box of any height that reaches that far from a point of the map. */
static inline Bounds column_about(Vec2 point, double reach) {
    return (Bounds){{point.x - reach, -INFINITY, point.y - reach},
                    {point.x + reach, INFINITY, point.y + reach}};
}

#endif
