/* A closed polygon in space that can be cut by planes. It need be neither flat nor convex: a cut
 * keeps the winding number of what remains. A zeroed polygon is empty. */
#ifndef KINRENDER_DRAW_POLYGON3_H
#define KINRENDER_DRAW_POLYGON3_H

#include "base/array.h"
#include "base/vec.h"

/* The points whose dot product with the normal is at least the offset. */
typedef struct {
    Vec3 normal;
    double offset;
} HalfSpace;

typedef ARRAY(Vec3) RingPoints;

typedef struct {
    RingPoints points, spare;
    bool failed; /* memory ran out at some time, and points were dropped */
} Polygon3;

static inline HalfSpace half_space_through(Vec3 point, Vec3 normal) {
    return (HalfSpace){normal, vec3_dot(point, normal)};
}

/* Positive inside. */
static inline double half_space_height(HalfSpace space, Vec3 point) {
    return vec3_dot(point, space.normal) - space.offset;
}

static inline void polygon3_add(Polygon3 *polygon, Vec3 point) {
    if (!ARRAY_PUSH(&polygon->points, point)) {
        polygon->failed = true;
    }
}

void polygon3_set(Polygon3 *polygon, const Vec3 *points, size_t count);

/* Empties the polygon for rewriting. Its old points stay valid until the next restart or cut. */
RingPoints polygon3_restart(Polygon3 *polygon);

/* Keeps what is inside, by Sutherland and Hodgman's method. All clipping of polygons ends here. */
void polygon3_cut(Polygon3 *polygon, HalfSpace space);

void polygon3_reverse(Polygon3 *polygon);
void polygon3_free(Polygon3 *polygon);

#endif
