/* Triangles or lines, for programs that cannot draw true outlines, and the pieces that shapes are
 * built from. */
#ifndef KINRENDER_GEOM_TESSELLATION_H
#define KINRENDER_GEOM_TESSELLATION_H

#include "base/array.h"
#include "base/vec.h"

/* A zeroed Tessellation is empty. Running out of memory sets `failed`. Triangles are
 * counter-clockwise from outside. */
typedef struct {
    ARRAY(float) positions, normals; /* three for each vertex; lines and polygons have no normals */
    ARRAY(uint32_t) indices;
    bool is_lines;
    bool failed;
} Tessellation;

/* A circle about the x axis, and the slope of the surface there. */
typedef struct {
    double x, radius;
    Vec2 normal; /* along x, and outwards */
} ProfileRing;

/* The nearest finite float. */
static inline float tessellation_float(double value) {
    return (float)lesser(1e30, greater(-1e30, value));
}

/* Empties it, and keeps its memory. */
void tessellation_start(Tessellation *mesh, bool is_lines);
void tessellation_free(Tessellation *mesh);

/* A point has no normal. */
void tessellation_add_point(Tessellation *mesh, Vec3 point);
void tessellation_add_vertex(Tessellation *mesh, Vec3 point, Vec3 normal);
void tessellation_add_line(Tessellation *mesh, size_t a, size_t b);
void tessellation_add_triangle(Tessellation *mesh, size_t a, size_t b, size_t c);

/* The parallelogram on two sides from a corner; its normal is their cross product. */
void tessellation_add_quad(Tessellation *mesh, Vec3 corner, Vec3 first, Vec3 second);

/* Rings in order along +x, turned about that axis and then stretched. */
void tessellation_add_lathe(Tessellation *mesh, const ProfileRing *rings, size_t count,
                            Vec3 stretch);

/* The size is a length along +x and the radii at its two ends. */
void tessellation_add_capsule(Tessellation *mesh, Vec3 size, Vec3 stretch);

/* The triangles of a polygon, which may be concave, whose points are the first vertices. */
void tessellation_add_face(Tessellation *mesh, const Vec3 *points, size_t count);

/* At right angles to a polygon, and as long as twice its area. */
Vec3 polygon_normal(const Vec3 *points, size_t count);

#endif
