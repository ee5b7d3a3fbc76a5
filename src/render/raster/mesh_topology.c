#include "render/raster/mesh_topology.h"

#include <stdlib.h>
#include <string.h>

/* Normals with a greater cosine than this are taken to be the same. */
static const double SAME_NORMAL_COSINE = 0.9999;

/* Where a hash table of indices has none. */
static const uint32_t VACANT = UINT32_MAX;

/* An open-addressed table of indices, at most half full. Its keys are in the caller's arrays. */
typedef struct {
    uint32_t *slots;
    size_t mask;
} IndexTable;

static IndexTable index_table_create(size_t count) {
    size_t size = 2;
    while (size < 2 * count) {
        size *= 2;
    }
    uint32_t *slots = malloc(size * sizeof *slots);
    if (slots != NULL) {
        memset(slots, 0xff, size * sizeof *slots);
    }
    return (IndexTable){slots, size - 1};
}

static size_t first_slot(IndexTable table, uint32_t a, uint32_t b, uint32_t c) {
    const uint64_t golden = 0x9e3779b97f4a7c15U;
    uint64_t hash = (((uint64_t)a << 32 | b) ^ (uint64_t)c << 13) * golden;
    hash = (hash ^ hash >> 32) * golden;
    return (size_t)(hash >> 32) & table.mask;
}

/* Adding 0 makes the two zeros one. */
static uint32_t bits_of(float value) {
    const float number = value + 0.0F;
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Gives each vertex the first that has its position. */
static bool weld_vertices(const Float3 *positions, size_t count, uint32_t *welded) {
    const IndexTable table = index_table_create(count);
    for (uint32_t i = 0; table.slots != NULL && i < count; i++) {
        const Float3 at = positions[i];
        size_t slot = first_slot(table, bits_of(at.x), bits_of(at.y), bits_of(at.z));
        for (; table.slots[slot] != VACANT; slot = (slot + 1) & table.mask) {
            const Float3 other = positions[table.slots[slot]];
            if (other.x == at.x && other.y == at.y && other.z == at.z) {
                break;
            }
        }
        if (table.slots[slot] == VACANT) {
            table.slots[slot] = i;
        }
        welded[i] = table.slots[slot];
    }
    const bool done = table.slots != NULL;
    free(table.slots);
    return done;
}

/* The table holds, for each two vertices, the latest edge between them in one direction. The
 * unpaired ones before it are chained through `earlier`, so that a pile of equal triangles takes no
 * longer than any others. */
static size_t edge_slot(IndexTable table, const uint32_t *corners, uint32_t from, uint32_t to) {
    size_t slot = first_slot(table, from, to, 0);
    for (; table.slots[slot] != VACANT; slot = (slot + 1) & table.mask) {
        const uint32_t edge = table.slots[slot];
        if (corners[edge] == from && corners[edge_after(edge)] == to) {
            break;
        }
    }
    return slot;
}

static bool pair_edges(const uint32_t *corners, size_t count, uint32_t *twins) {
    const IndexTable table = index_table_create(count);
    uint32_t *earlier = malloc((count + 1) * sizeof *earlier);
    const bool has_memory = table.slots != NULL && earlier != NULL;
    for (uint32_t edge = 0; has_memory && edge < count; edge++) {
        const uint32_t from = corners[edge];
        const uint32_t to = corners[edge_after(edge)];
        uint32_t *back = &table.slots[edge_slot(table, corners, to, from)];
        twins[edge] = from == to ? edge : NO_EDGE;
        if (*back != VACANT && twins[*back] == NO_EDGE) {
            twins[edge] = *back;
            twins[*back] = edge;
            *back = earlier[*back] == VACANT ? *back : earlier[*back];
        } else if (from != to) {
            uint32_t *own = &table.slots[edge_slot(table, corners, from, to)];
            earlier[edge] = *own;
            *own = edge;
        }
    }
    free(table.slots);
    free(earlier);
    return has_memory;
}

static bool find_twins(const Mesh *mesh, const MeshLevel *level, uint32_t *twins) {
    const size_t count = 3 * level->triangle_count;
    const size_t vertex_count = level->vertex_count - level->first_vertex;
    uint32_t *welded = calloc(vertex_count + 1, sizeof *welded);
    uint32_t *corners = calloc(count + 1, sizeof *corners);
    bool done = welded != NULL && corners != NULL &&
                weld_vertices(mesh->positions + level->first_vertex, vertex_count, welded);
    for (size_t i = 0; done && i < count; i++) {
        corners[i] = welded[level->indices[i] - level->first_vertex];
    }
    done = done && pair_edges(corners, count, twins);
    free(welded);
    free(corners);
    return done;
}

/* A flood fill over the triangles. */
typedef struct {
    const Mesh *mesh;
    const MeshTopology *topology;
    bool *is_reached;
    uint32_t *members; /* of the region found last */
    size_t count;
} Flood;

static bool have_same_normal(const Flood *flood, uint32_t corner, uint32_t other) {
    const uint32_t *indices = flood->topology->level->indices;
    return vec3_dot(float3_widen(flood->mesh->normals[indices[corner]]),
                    float3_widen(flood->mesh->normals[indices[other]])) > SAME_NORMAL_COSINE;
}

/* Returns whether every edge of the region has a twin. */
static bool flood_from(Flood *flood, uint32_t start, bool stops_at_creases) {
    bool is_closed = true;
    flood->is_reached[start] = true;
    flood->members[0] = start;
    flood->count = 1;
    for (size_t i = 0; i < flood->count; i++) {
        for (uint32_t edge = 3 * flood->members[i]; edge < 3 * flood->members[i] + 3; edge++) {
            const uint32_t twin = flood->topology->twins[edge];
            is_closed = is_closed && twin != NO_EDGE;
            if (twin == NO_EDGE || flood->is_reached[twin / 3] ||
                (stops_at_creases && !(have_same_normal(flood, edge, edge_after(twin)) &&
                                       have_same_normal(flood, edge_after(edge), twin)))) {
                continue;
            }
            flood->is_reached[twin / 3] = true;
            flood->members[flood->count++] = twin / 3;
        }
    }
    return is_closed;
}

/* A shell with holes in its texture shows its inside, as an open one does. */
static uint8_t shell_flags(const Flood *flood) {
    const Mesh *mesh = flood->mesh;
    const uint32_t *indices = flood->topology->level->indices;
    const Vec3 origin = float3_widen(mesh->positions[indices[3 * (size_t)flood->members[0]]]);
    double volume = 0;
    for (size_t i = 0; i < flood->count; i++) {
        const uint32_t *corners = indices + 3 * (size_t)flood->members[i];
        if (mesh->materials[mesh->vertex_materials[corners[0]]].alpha_cutoff > 0) {
            return 0;
        }
        volume += vec3_dot(vec3_sub(float3_widen(mesh->positions[corners[0]]), origin),
                           vec3_cross(vec3_sub(float3_widen(mesh->positions[corners[1]]), origin),
                                      vec3_sub(float3_widen(mesh->positions[corners[2]]), origin)));
    }
    return TRIANGLE_ONE_SIDED | (volume < 0 ? TRIANGLE_INVERTED : 0);
}

static uint8_t face_flags(const Flood *flood) {
    for (size_t i = 0; i < flood->count; i++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            if (!have_same_normal(flood, 3 * flood->members[0], 3 * flood->members[i] + corner)) {
                return 0;
            }
        }
    }
    return TRIANGLE_FLAT;
}

/* Flags whole shells, or else faces, which end at creases. */
static void flag_regions(Flood *flood, bool are_faces) {
    const size_t count = flood->topology->level->triangle_count;
    memset(flood->is_reached, 0, count * sizeof *flood->is_reached);
    for (uint32_t start = 0; start < count; start++) {
        if (flood->is_reached[start]) {
            continue;
        }
        const bool is_closed = flood_from(flood, start, are_faces);
        const uint8_t flags = are_faces ? face_flags(flood) : is_closed ? shell_flags(flood) : 0;
        for (size_t i = 0; i < flood->count; i++) {
            flood->topology->flags[flood->members[i]] |= flags;
        }
    }
}

static bool build_topology(const Mesh *mesh, const MeshTopology *topology) {
    const size_t count = topology->level->triangle_count + 1;
    Flood flood = {.mesh = mesh,
                   .topology = topology,
                   .is_reached = malloc(count * sizeof *flood.is_reached),
                   .members = malloc(count * sizeof *flood.members)};
    const bool done = flood.is_reached != NULL && flood.members != NULL &&
                      find_twins(mesh, topology->level, topology->twins);
    if (done) {
        flag_regions(&flood, false);
        flag_regions(&flood, true);
    }
    free(flood.is_reached);
    free(flood.members);
    return done;
}

bool topology_find(TopologyCache *cache, const Mesh *mesh, const MeshLevel *level,
                   MeshTopology *found) {
    for (size_t i = 0; i < cache->known.count; i++) {
        if (cache->known.items[i].level == level) {
            *found = cache->known.items[i];
            return true;
        }
    }
    const size_t count = level->triangle_count + 1;
    const MeshTopology topology = {level, calloc(3 * count, sizeof *topology.twins),
                                   calloc(count, sizeof *topology.flags)};
    if (topology.twins == NULL || topology.flags == NULL || !build_topology(mesh, &topology) ||
        !ARRAY_PUSH(&cache->known, topology)) {
        free(topology.twins);
        free(topology.flags);
        return false;
    }
    *found = topology;
    return true;
}

void topology_cache_free(TopologyCache *cache) {
    for (size_t i = 0; i < cache->known.count; i++) {
        free(cache->known.items[i].twins);
        free(cache->known.items[i].flags);
    }
    free(cache->known.items);
}
