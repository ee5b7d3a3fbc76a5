#include "import/mesh/detail.h"

#include "import/mesh/creases.h"
#include "import/mesh/optimizer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LEVELS = 24,
    FEWEST_WORTH_SIMPLIFYING = 200, /* triangles */
    RECENT_VERTICES = 16            /* of a point, among which a repeated normal is sought */
};

/* Of the triangles, from one level to the next. The first step costs the most, and shows least. */
static const double FIRST_RATIO = 0.3;
static const double LEVEL_RATIO = 0.45;
static const double LEAST_SAVING = 0.2;

/* The simplifier sees only the shape. So where other attributes vary, a level counts as straying
 * by this share of a typical triangle's side, and is used only when its triangles are tiny. */
static const double ATTRIBUTE_ERROR_PER_SIDE = 0.15;

static const uint32_t NO_VERTEX = UINT32_MAX;

typedef struct {
    const DetailSource *source;
    WeldedTriangles welded;
    Float3 *corner_normals;
    uint32_t *latest_vertex; /* of each point */
} Splitter;

static bool same_normal(Float3 a, Float3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* NO_VERTEX when memory runs out. */
static uint32_t vertex_for(Splitter *splitter, DetailVertex wanted, DetailVertices *vertices) {
    uint32_t *latest = &splitter->latest_vertex[wanted.point];
    uint32_t vertex = *latest;
    for (int tries = 0; vertex != NO_VERTEX && tries < RECENT_VERTICES; tries++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a listed vertex has been added */
        if (same_normal(vertices->items[vertex].normal, wanted.normal)) {
            return vertex;
        }
        vertex = vertices->items[vertex].earlier;
    }
    wanted.earlier = *latest;
    if (!ARRAY_PUSH(vertices, wanted)) {
        return NO_VERTEX;
    }
    *latest = (uint32_t)vertices->count - 1;
    return *latest;
}

/* Turns a level's indices from points to vertices, which it adds. */
static bool split_level(Splitter *splitter, const Float3 *given_normals, uint32_t *indices,
                        size_t triangle_count, DetailVertices *vertices) {
    splitter->welded.indices = indices;
    splitter->welded.triangle_count = triangle_count;
    if (!crease_normals(&splitter->welded, splitter->corner_normals)) {
        return false;
    }
    for (size_t i = 0; i < splitter->source->point_count; i++) {
        splitter->latest_vertex[i] = NO_VERTEX;
    }
    for (size_t i = 0; i < 3 * triangle_count; i++) {
        const bool is_given = given_normals != NULL && !same_normal(given_normals[i], (Float3){0});
        const DetailVertex wanted = {.point = indices[i],
                                     .normal =
                                         (is_given ? given_normals : splitter->corner_normals)[i]};
        indices[i] = vertex_for(splitter, wanted, vertices);
        if (indices[i] == NO_VERTEX) {
            return false;
        }
    }
    return true;
}

/* The root of the mean square side, where each triangle counts by its area. */
static double typical_side(const DetailSource *source, size_t triangle_count) {
    double sum = 0;
    double total_area = 0;
    for (const uint32_t *at = source->indices; at < source->indices + 3 * triangle_count; at += 3) {
        const Vec3 corner = float3_widen(source->positions[at[0]]);
        const Vec3 first = vec3_sub(float3_widen(source->positions[at[1]]), corner);
        const Vec3 second = vec3_sub(float3_widen(source->positions[at[2]]), corner);
        const double area = vec3_length(vec3_cross(first, second));
        sum += area * (vec3_dot(first, first) + vec3_dot(second, second)) / 2;
        total_area += area;
    }
    return total_area > 0 ? sqrt(sum / total_area) : 0;
}

/* Each level is simplified from the one before, so their errors add. Returns how many there are,
 * or 0 when memory runs out. */
static size_t simplify(const DetailSource *source, Arena *arena, MeshLevel *levels,
                       uint32_t **level_indices) {
    size_t count = 0;
    size_t triangle_count = source->triangle_count;
    double shape_error = 0;
    double error = 0;
    while (count < MAX_LEVELS) {
        level_indices[count] = arena_alloc(arena, 3 * triangle_count, sizeof(uint32_t));
        if (level_indices[count] == NULL) {
            return 0;
        }
        memcpy(level_indices[count], source->indices, 3 * triangle_count * sizeof(uint32_t));
        levels[count] = (MeshLevel){
            .indices = level_indices[count], .triangle_count = triangle_count, .error = error};
        count++;
        if (triangle_count < FEWEST_WORTH_SIMPLIFYING) {
            break;
        }
        const double before = (double)triangle_count;
        Simplification step = {.indices = source->indices,
                               .triangle_count = triangle_count,
                               .positions = source->positions,
                               .vertex_count = source->point_count,
                               .ratio = count == 1 ? FIRST_RATIO : LEVEL_RATIO};
        if (!optimizer_simplify(&step)) {
            return 0;
        }
        triangle_count = step.triangle_count;
        shape_error += step.error;
        if (triangle_count == 0 || (double)triangle_count > (1 - LEAST_SAVING) * before) {
            break;
        }
        error = greater(error, shape_error);
        if (source->has_fine_attributes) {
            error = greater(error, ATTRIBUTE_ERROR_PER_SIDE * typical_side(source, triangle_count));
        }
    }
    return count;
}

/* The coarsest level's vertices come first, so that skinning a level skips the finer ones'. */
static bool split_levels(const DetailSource *source, MeshLevel *levels, uint32_t **level_indices,
                         size_t level_count, DetailVertices *vertices) {
    uint32_t *sites = calloc(source->point_count, sizeof *sites);
    Splitter splitter = {.source = source,
                         .welded = {.positions = source->positions, .sites = sites},
                         .corner_normals = calloc(3 * source->triangle_count, sizeof(Float3)),
                         .latest_vertex = calloc(source->point_count, sizeof(uint32_t))};
    bool is_done =
        sites != NULL && splitter.corner_normals != NULL && splitter.latest_vertex != NULL;
    if (is_done) {
        const WeldStream positions = {source->positions, sizeof(Float3)};
        splitter.welded.site_count =
            optimizer_weld(&positions, 1, source->point_count, level_indices[0],
                           3 * source->triangle_count, sites);
    }
    for (size_t level = level_count; is_done && level-- > 0;) {
        levels[level].first_vertex = vertices->count;
        is_done = split_level(&splitter, level == 0 ? source->corner_normals : NULL,
                              level_indices[level], levels[level].triangle_count, vertices);
        levels[level].vertex_count = vertices->count;
    }
    free(sites);
    free(splitter.corner_normals);
    free(splitter.latest_vertex);
    return is_done;
}

bool detail_build(const DetailSource *source, Arena *arena, Mesh *mesh, DetailVertices *vertices) {
    MeshLevel *levels = arena_alloc(arena, MAX_LEVELS, sizeof *levels);
    uint32_t *level_indices[MAX_LEVELS];
    mesh->levels = levels;
    mesh->level_count = levels != NULL ? simplify(source, arena, levels, level_indices) : 0;
    return mesh->level_count > 0 &&
           split_levels(source, levels, level_indices, mesh->level_count, vertices);
}
