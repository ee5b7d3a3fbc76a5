/* Levels of detail, each with vertices and normals of its own. */
#ifndef KINRENDER_IMPORT_MESH_DETAIL_H
#define KINRENDER_IMPORT_MESH_DETAIL_H

#include "base/arena.h"
#include "base/array.h"
#include "geom/mesh.h"

/* Triangles over points, which are vertices that differ in more than their normal. */
typedef struct {
    const Float3 *positions;
    size_t point_count;
    uint32_t *indices; /* simplified in place */
    size_t triangle_count;
    const Float3 *corner_normals; /* the file's, 0 where it has none; or NULL */
    bool has_fine_attributes;     /* a texture, colours or a skin, which a flat face still shows */
} DetailSource;

typedef struct {
    uint32_t point;
    Float3 normal;
    uint32_t earlier; /* the vertex of the same point that was made before it, if any */
} DetailVertex;

typedef ARRAY(DetailVertex) DetailVertices;

/* Sets the mesh's levels, in the arena, and lists the vertices that they index. The caller frees
 * the list. False when memory runs out. */
bool detail_build(const DetailSource *source, Arena *arena, Mesh *mesh, DetailVertices *vertices);

#endif
