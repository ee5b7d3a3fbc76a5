/* Welding and simplifying. The only user of meshoptimizer. */
#ifndef KINRENDER_IMPORT_MESH_OPTIMIZER_H
#define KINRENDER_IMPORT_MESH_OPTIMIZER_H

#include "geom/mesh.h"

enum {
    MAX_WELD_STREAMS = 8
};

/* One attribute of every vertex, with no gaps. */
typedef struct {
    const void *values;
    size_t value_bytes;
} WeldStream;

/* Gives vertices the same number where their bytes agree in all streams, counting up in the order
 * of first use, and returns how many numbers there are. An unused vertex gets none. */
size_t optimizer_weld(const WeldStream *streams, size_t stream_count, size_t vertex_count,
                      const uint32_t *indices, size_t index_count, uint32_t *numbers);

typedef struct {
    uint32_t *indices;
    size_t triangle_count;
    const Float3 *positions;
    size_t vertex_count;
    double ratio; /* the share of the triangles to keep */
    double error; /* about how far the last simplifying moved the surface */
} Simplification;

/* Collapses edges, in place, until about that share of the triangles is left or the shape would
 * suffer. False when memory runs out. */
bool optimizer_simplify(Simplification *job);

#endif
