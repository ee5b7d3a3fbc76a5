#include "import/mesh/optimizer.h"

#include <assert.h>
#include <meshoptimizer.h>

/* As a share of the mesh's longest side. */
static const float MOST_ERROR_PER_STEP = 0.03F;

size_t optimizer_weld(const WeldStream *streams, size_t stream_count, size_t vertex_count,
                      const uint32_t *indices, size_t index_count, uint32_t *numbers) {
    struct meshopt_Stream theirs[MAX_WELD_STREAMS];
    assert(stream_count <= MAX_WELD_STREAMS);
    for (size_t i = 0; i < stream_count; i++) {
        theirs[i] = (struct meshopt_Stream){streams[i].values, streams[i].value_bytes,
                                            streams[i].value_bytes};
    }
    return meshopt_generateVertexRemapMulti(numbers, indices, index_count, vertex_count, theirs,
                                            stream_count);
}

size_t optimizer_simplify(uint32_t *indices, size_t triangle_count, size_t wanted_count,
                          const Float3 *positions, size_t vertex_count, double *error) {
    float share = 0;
    const size_t index_count =
        meshopt_simplify(indices, indices, 3 * triangle_count, &positions->x, vertex_count,
                         sizeof *positions, 3 * wanted_count, MOST_ERROR_PER_STEP, 0, &share);
    *error += (double)share * meshopt_simplifyScale(&positions->x, vertex_count, sizeof *positions);
    return index_count / 3;
}
