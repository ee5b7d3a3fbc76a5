/* The shapes of the scene language, in their own frame, and rays against them. */
#ifndef KINRENDER_GEOM_SOLID_H
#define KINRENDER_GEOM_SOLID_H

#include "base/affine.h"

#include <stddef.h>

typedef enum {
    SOLID_ELLIPSOID, /* size: the three radii; a sphere has them equal */
    SOLID_BOX,       /* size: the three full side lengths */
    SOLID_CAPSULE,   /* size: length along +x, radius at the origin, radius at the far end */
    SOLID_CYLINDER,  /* size: as a capsule's */
    SOLID_POLYGON,   /* has points instead */
    SOLID_LINE,      /* has points instead, and hides nothing */
} SolidKind;

typedef struct {
    SolidKind kind;
    Vec3 size;
} Solid;

/* A solid where a pose puts it. */
typedef struct {
    Solid solid;
    Affine frame;
    const Vec3 *points_world;
    size_t point_count;
} PlacedSolid;

/* The points origin + distance * direction; the direction need not be a unit vector. */
typedef struct {
    Vec3 origin, direction;
} Ray;

typedef struct {
    Vec3 low, high;
} Bounds;

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static inline Bounds bounds_with(Bounds bounds, Vec3 point) {
    return bounds_join(bounds, (Bounds){point, point});
}

/* The greatest dot product of a point of the solid with the direction. */
double solid_extent(const PlacedSolid *placed, Vec3 direction_world);

Bounds solid_bounds(const PlacedSolid *placed);

/* Where the ray's whole line enters and leaves the solid; false for a miss. */
bool solid_ray(const PlacedSolid *placed, Ray ray_world, double *enter, double *leave);

/* The same for a ray in the solid's own frame, where many rays share one inverse. Shapes that have
 * points are always missed. */
bool solid_local_ray(Solid solid, Ray ray_local, double *enter, double *leave);

/* Gives a frame that is squashed flat a hair's thickness, and inverts it. False for one that is
 * squashed to a line or a point. */
bool solid_invert_frame(Affine *frame, Affine *inverse);

/* At right angles to a polygon, and as long as twice its area. */
Vec3 polygon_normal(const Vec3 *points, size_t count);

#endif
