/* Shapes and ground as triangles or lines, for programs that cannot draw true outlines. */
#ifndef KINRENDER_EXPORT_TESSELLATE_H
#define KINRENDER_EXPORT_TESSELLATE_H

#include "base/array.h"
#include "geom/ground.h"

/* A zeroed Tessellation is empty. Running out of memory sets `failed`. Triangles are
 * counter-clockwise from outside. Each function below replaces the contents. */
typedef struct {
    ARRAY(float) positions, normals; /* three for each vertex; lines and polygons have no normals */
    ARRAY(uint32_t) indices;
    bool is_lines;
    bool failed;
} Tessellation;

/* A solid that has a size, in its own frame. */
void tessellate_solid(Tessellation *mesh, Solid solid, bool as_wire);

/* A polygon, which may be concave, or a line. The vertices are the points, in order. */
void tessellate_points(Tessellation *mesh, SolidKind kind, const Vec3 *points, size_t count,
                       bool as_wire);

/* The endless floor is cut to an area. */
void tessellate_ground(Tessellation *mesh, const Ground *ground, Bounds floor_area);

void tessellation_free(Tessellation *mesh);

/* The nearest finite float. */
static inline float tessellation_float(double value) {
    return (float)lesser(1e30, greater(-1e30, value));
}

#endif
