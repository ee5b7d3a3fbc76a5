/* Shapes and ground as triangles or lines, for programs that cannot draw true outlines. */
#ifndef KINRENDER_EXPORT_TESSELLATE_H
#define KINRENDER_EXPORT_TESSELLATE_H

#include "base/array.h"
#include "geom/ground.h"

/* A zeroed Mesh is empty. Running out of memory sets `failed`. Triangles are counter-clockwise from
 * outside. Each function below replaces the contents. */
typedef struct {
    ARRAY(float) positions, normals; /* three for each vertex; lines and polygons have no normals */
    ARRAY(uint32_t) indices;
    bool is_lines;
    bool failed;
} Mesh;

/* A solid that has a size, in its own frame. */
void mesh_of_solid(Mesh *mesh, Solid solid, bool as_wire);

/* A polygon, which may be concave, or a line. The vertices are the points, in order. */
void mesh_of_points(Mesh *mesh, SolidKind kind, const Vec3 *points, size_t count, bool as_wire);

/* The endless floor is cut to an area. */
void mesh_of_ground(Mesh *mesh, const Ground *ground, Bounds floor_area);

void mesh_free(Mesh *mesh);

/* The nearest finite float. */
static inline float mesh_float(double value) {
    return (float)lesser(1e30, greater(-1e30, value));
}

#endif
