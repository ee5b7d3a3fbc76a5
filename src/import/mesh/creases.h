/* Normals that are smooth across an edge unless its two faces meet at over 40 degrees. */
#ifndef KINRENDER_IMPORT_MESH_CREASES_H
#define KINRENDER_IMPORT_MESH_CREASES_H

#include "geom/mesh.h"

typedef struct {
    const Float3 *positions;
    const uint32_t *sites; /* for each vertex, a number that it shares with all at its position */
    size_t site_count;
    const uint32_t *indices;
    size_t triangle_count;
} WeldedTriangles;

/* Gives each corner of each triangle a unit normal. False when memory runs out. */
bool crease_normals(const WeldedTriangles *triangles, Float3 *corner_normals);

#endif
