#include "import/mesh/optimizer.h"

#include <assert.h>
#include <meshoptimizer.h>
#include <stdlib.h>

enum {
    RUN_TRIANGLES = 16384,
    FEWEST_IN_RUNS = 3 * RUN_TRIANGLES
};

/* As a share of the mesh's longest side. */
static const double MOST_ERROR_PER_STEP = 0.03;

/* A run cannot see what the others could spare, so it gives up only what is small beside a typical
 * triangle. If that leaves more than the second share of them, the whole mesh has its turn. */
static const double RUN_ERROR = 0.1;
static const double ENOUGH_FROM_RUNS = 0.65;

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

static double longest_side(const Float3 *positions, size_t count) {
    return meshopt_simplifyScale(&positions->x, count, sizeof *positions);
}

static size_t collapse(Simplification *job, double most_error, unsigned options) {
    const double side = longest_side(job->positions, job->vertex_count);
    const size_t wanted = (size_t)(job->ratio * (double)job->triangle_count);
    float share = 0;
    const size_t index_count =
        meshopt_simplify(job->indices, job->indices, 3 * job->triangle_count, &job->positions->x,
                         job->vertex_count, sizeof *job->positions, 3 * wanted,
                         side > 0 ? (float)(most_error / side) : 0, options, &share);
    job->error = share * side;
    return index_count / 3;
}

/* A run of triangles as a mesh of its own, since the simplifier's work grows with all the vertices
 * that it is given, used or not. */
typedef struct {
    uint32_t *indices;
    uint32_t *vertices; /* of the whole mesh */
    Float3 *positions;
    uint32_t *numbers; /* for each vertex of the whole mesh, its place above if it has one */
} TriangleRun;

static Simplification take_run(const Simplification *whole, size_t first, size_t count,
                               const TriangleRun *run) {
    Simplification part = {.indices = run->indices,
                           .triangle_count = count,
                           .positions = run->positions,
                           .ratio = whole->ratio};
    for (size_t i = 0; i < 3 * count; i++) {
        const uint32_t vertex = whole->indices[3 * first + i];
        uint32_t *number = &run->numbers[vertex];
        if (*number >= part.vertex_count || run->vertices[*number] != vertex) {
            *number = (uint32_t)part.vertex_count++;
            run->vertices[*number] = vertex;
            run->positions[*number] = whole->positions[vertex];
        }
        run->indices[i] = *number;
    }
    return part;
}

/* Where there are several runs, their borders are held so that they still meet. */
static bool collapse_in_runs(Simplification *whole, size_t run_length, double most_error) {
    const size_t total = whole->triangle_count;
    const size_t room = whole->vertex_count < 3 * run_length ? whole->vertex_count : 3 * run_length;
    const TriangleRun run = {calloc(3 * run_length, sizeof(uint32_t)),
                             calloc(room, sizeof(uint32_t)), calloc(room, sizeof(Float3)),
                             calloc(whole->vertex_count, sizeof(uint32_t))};
    const bool has_room =
        run.indices != NULL && run.vertices != NULL && run.positions != NULL && run.numbers != NULL;
    double error = 0;
    whole->triangle_count = 0;
    for (size_t first = 0; has_room && first < total; first += run_length) {
        Simplification part =
            take_run(whole, first, total - first < run_length ? total - first : run_length, &run);
        const size_t count =
            collapse(&part, most_error, run_length < total ? meshopt_SimplifyLockBorder : 0);
        for (size_t i = 0; i < 3 * count; i++) {
            whole->indices[3 * whole->triangle_count + i] = run.vertices[run.indices[i]];
        }
        whole->triangle_count += count;
        error = greater(error, part.error);
    }
    whole->error += error;
    free(run.indices);
    free(run.vertices);
    free(run.positions);
    free(run.numbers);
    return has_room;
}

/* On a large mesh the simplifier waits mostly for memory, so its time grows faster than the mesh.
 * Runs of nearby triangles fit in the cache. */
bool optimizer_simplify(Simplification *job) {
    const double side = longest_side(job->positions, job->vertex_count);
    const double before = (double)job->triangle_count;
    job->error = 0;
    if (job->triangle_count > FEWEST_IN_RUNS) {
        meshopt_spatialSortTriangles(job->indices, job->indices, 3 * job->triangle_count,
                                     &job->positions->x, job->vertex_count, sizeof *job->positions);
        if (!collapse_in_runs(job, RUN_TRIANGLES, RUN_ERROR * side / sqrt(before))) {
            return false;
        }
    }
    return (double)job->triangle_count <= ENOUGH_FROM_RUNS * before ||
           collapse_in_runs(job, job->triangle_count, MOST_ERROR_PER_STEP * side);
}
