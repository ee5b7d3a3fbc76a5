/* The corners at one site form groups: two join if their triangles share an edge there that is no
 * crease. A group's normal is the sum of its faces', weighted by area, so that a flat face stays
 * flat beside a narrow bevel. The work is in line with the corners, however many meet at a site. */
#include "import/mesh/creases.h"

#include <stdlib.h>

static const float CREASE_COSINE = 0.76604444F; /* of 40 degrees */

typedef struct {
    Float3 normal; /* unit, or 0 for a face with no area */
    float area;
} Facet;

/* One of the corners at a site, with the sites at the far ends of its two edges. */
typedef struct {
    uint32_t corner;
    uint32_t far_ends[2];
    uint32_t group; /* another entry of its group, or itself for the root */
} FanEntry;

typedef struct {
    Facet *facets;
    FanEntry *entries;  /* those of each site together */
    uint32_t *fan_ends; /* for each site, where its entries end */
    uint32_t *edges;    /* for each site, 1 + the entry that last had an edge to it; or 0 */
} Fans;

static Facet facet_of(const Float3 *positions, const uint32_t *corners) {
    const Vec3 first = float3_widen(positions[corners[0]]);
    const Vec3 normal = vec3_cross(vec3_sub(float3_widen(positions[corners[1]]), first),
                                   vec3_sub(float3_widen(positions[corners[2]]), first));
    const double area = vec3_length(normal);
    return area > 0
               ? (Facet){float3_narrow(vec3_scale(normal, 1 / area)), (float)lesser(area, 1e30)}
               : (Facet){{0, 0, 0}, 0};
}

/* A counting sort of the corners by their sites. */
static void fill_fans(const WeldedTriangles *triangles, Fans *fans) {
    const uint32_t corner_count = 3 * (uint32_t)triangles->triangle_count;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        fans->fan_ends[triangles->sites[triangles->indices[corner]]]++;
    }
    for (uint32_t site = 0, start = 0; site < triangles->site_count; site++) {
        const uint32_t count = fans->fan_ends[site];
        fans->fan_ends[site] = start;
        start += count;
    }
    for (uint32_t first = 0; first < corner_count; first += 3) {
        const uint32_t *corners = triangles->indices + first;
        const uint32_t a = triangles->sites[corners[0]];
        const uint32_t b = triangles->sites[corners[1]];
        const uint32_t c = triangles->sites[corners[2]];
        fans->facets[first / 3] = facet_of(triangles->positions, corners);
        fans->entries[fans->fan_ends[a]++] = (FanEntry){.corner = first, .far_ends = {b, c}};
        fans->entries[fans->fan_ends[b]++] = (FanEntry){.corner = first + 1, .far_ends = {c, a}};
        fans->entries[fans->fan_ends[c]++] = (FanEntry){.corner = first + 2, .far_ends = {a, b}};
    }
}

static uint32_t root_of(FanEntry *entries, uint32_t entry) {
    while (entries[entry].group != entry) {
        entries[entry].group = entries[entries[entry].group].group;
        entry = entries[entry].group;
    }
    return entry;
}

static bool meet_smoothly(const Fans *fans, uint32_t first, uint32_t second) {
    const Float3 a = fans->facets[fans->entries[first].corner / 3].normal;
    const Float3 b = fans->facets[fans->entries[second].corner / 3].normal;
    return a.x * b.x + a.y * b.y + a.z * b.z >= CREASE_COSINE;
}

static void group_fan(Fans *fans, uint32_t start, uint32_t end) {
    FanEntry *entries = fans->entries;
    for (uint32_t entry = start; entry < end; entry++) {
        entries[entry].group = entry;
        for (int side = 0; side < 2; side++) {
            uint32_t *latest = &fans->edges[entries[entry].far_ends[side]];
            if (*latest > start && meet_smoothly(fans, entry, *latest - 1)) {
                const uint32_t root = root_of(entries, *latest - 1);
                entries[root_of(entries, entry)].group = root;
            } else {
                *latest = entry + 1;
            }
        }
    }
}

/* Each group's sum gathers in its root's place. */
static void sum_fan(Fans *fans, uint32_t start, uint32_t end, Float3 *normals) {
    FanEntry *entries = fans->entries;
    for (uint32_t entry = start; entry < end; entry++) {
        normals[entries[entry].corner] = (Float3){0, 0, 0};
    }
    for (uint32_t entry = start; entry < end; entry++) {
        const Facet facet = fans->facets[entries[entry].corner / 3];
        entries[entry].group = root_of(entries, entry);
        Float3 *sum = &normals[entries[entries[entry].group].corner];
        sum->x += facet.area * facet.normal.x;
        sum->y += facet.area * facet.normal.y;
        sum->z += facet.area * facet.normal.z;
    }
    for (uint32_t entry = start; entry < end; entry++) {
        Float3 *sum = &normals[entries[entry].corner];
        if (entries[entry].group == entry) {
            *sum = float3_narrow(vec3_unit_or(float3_widen(*sum), (Vec3){0, 1, 0}));
        }
    }
    for (uint32_t entry = start; entry < end; entry++) {
        normals[entries[entry].corner] = normals[entries[entries[entry].group].corner];
    }
}

bool crease_normals(const WeldedTriangles *triangles, Float3 *corner_normals) {
    Fans fans = {.facets = calloc(triangles->triangle_count, sizeof(Facet)),
                 .entries = calloc(3 * triangles->triangle_count, sizeof(FanEntry)),
                 .fan_ends = calloc(triangles->site_count, sizeof(uint32_t)),
                 .edges = calloc(triangles->site_count, sizeof(uint32_t))};
    const bool has_room =
        fans.facets != NULL && fans.entries != NULL && fans.fan_ends != NULL && fans.edges != NULL;
    if (has_room) {
        fill_fans(triangles, &fans);
    }
    for (uint32_t site = 0, start = 0; has_room && site < triangles->site_count; site++) {
        group_fan(&fans, start, fans.fan_ends[site]);
        sum_fan(&fans, start, fans.fan_ends[site], corner_normals);
        start = fans.fan_ends[site];
    }
    free(fans.facets);
    free(fans.entries);
    free(fans.fan_ends);
    free(fans.edges);
    return has_room;
}
