/* How the triangles of one level of detail join up: what culling, silhouettes and shading need
 * beyond the mesh itself. */
#ifndef KINRENDER_RENDER_RASTER_MESH_TOPOLOGY_H
#define KINRENDER_RENDER_RASTER_MESH_TOPOLOGY_H

#include "base/array.h"
#include "geom/mesh.h"

enum {
    TRIANGLE_ONE_SIDED = 1, /* of a watertight shell, so from outside only one side can show */
    TRIANGLE_INVERTED = 2,  /* of such a shell that is wound inside out */
    TRIANGLE_FLAT = 4       /* of a face that is flat up to its creases, as a box's are */
};

#define NO_EDGE UINT32_MAX

/* Edge 3 t + k runs from corner k of triangle t to its next corner. */
typedef struct {
    const MeshLevel *level;
    uint32_t *twins; /* for each edge, the one that runs back along it, or NO_EDGE */
    uint8_t *flags;  /* for each triangle */
} MeshTopology;

/* The levels that one thread has met so far. Zeroed, it is empty. */
typedef struct {
    ARRAY(MeshTopology) known;
} TopologyCache;

static inline uint32_t edge_after(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* The arrays of the result last as long as the cache. False when memory runs out. */
bool topology_find(TopologyCache *cache, const Mesh *mesh, const MeshLevel *level,
                   MeshTopology *found);

void topology_cache_free(TopologyCache *cache);

#endif
