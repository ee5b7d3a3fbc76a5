/* The corners at one site form groups: two join if their triangles share an edge there that is no
 * crease. A group's normal is the sum of its faces', weighted by area, so that a flat face stays
 * flat beside a narrow bevel. The work is in line with the corners, however many meet at a site. */
#include "import/mesh/creases.h"

#include <stdlib.h>

static const double CREASE_COSINE = 0.766044443118978; /* of 40 degrees */
static const uint32_t NO_CORNER = UINT32_MAX;

typedef struct {
    const WeldedTriangles *triangles;
    Float3 *face_normals;   /* unit, or 0 for a face with no area */
    uint32_t *group;        /* for each corner, another of its group, or itself for the root */
    uint32_t *next_at_site; /* for each corner */
    uint32_t *first_at_site;
    uint32_t *edge_corner; /* for each site, the corner that last had an edge to it */
} Grouping;

static uint32_t site_of(const Grouping *grouping, uint32_t corner) {
    return grouping->triangles->sites[grouping->triangles->indices[corner]];
}

static uint32_t root_of(Grouping *grouping, uint32_t corner) {
    uint32_t *group = grouping->group;
    while (group[corner] != corner) {
        group[corner] = group[group[corner]];
        corner = group[corner];
    }
    return corner;
}

/* As long as twice the area. */
static Vec3 area_normal(const WeldedTriangles *triangles, size_t triangle) {
    const uint32_t *corners = triangles->indices + 3 * triangle;
    const Vec3 first = float3_widen(triangles->positions[corners[0]]);
    return vec3_cross(vec3_sub(float3_widen(triangles->positions[corners[1]]), first),
                      vec3_sub(float3_widen(triangles->positions[corners[2]]), first));
}

static void join_across_edge(Grouping *grouping, uint32_t site, uint32_t corner, uint32_t far_end) {
    uint32_t *latest = &grouping->edge_corner[site_of(grouping, far_end)];
    if (*latest != NO_CORNER && site_of(grouping, *latest) == site &&
        vec3_dot(float3_widen(grouping->face_normals[corner / 3]),
                 float3_widen(grouping->face_normals[*latest / 3])) >= CREASE_COSINE) {
        const uint32_t root = root_of(grouping, *latest);
        grouping->group[root_of(grouping, corner)] = root;
    } else {
        *latest = corner;
    }
}

static void group_corners(Grouping *grouping) {
    const WeldedTriangles *triangles = grouping->triangles;
    for (size_t site = 0; site < triangles->site_count; site++) {
        grouping->first_at_site[site] = grouping->edge_corner[site] = NO_CORNER;
    }
    for (uint32_t corner = 0; corner < 3 * triangles->triangle_count; corner++) {
        uint32_t *first = &grouping->first_at_site[site_of(grouping, corner)];
        grouping->group[corner] = corner;
        grouping->next_at_site[corner] = *first;
        *first = corner;
    }
    for (uint32_t site = 0; site < triangles->site_count; site++) {
        for (uint32_t corner = grouping->first_at_site[site]; corner != NO_CORNER;
             corner = grouping->next_at_site[corner]) {
            const uint32_t start = corner - corner % 3;
            join_across_edge(grouping, site, corner, start + (corner + 1) % 3);
            join_across_edge(grouping, site, corner, start + (corner + 2) % 3);
        }
    }
}

/* Each group's sum gathers in its root's place. */
static void sum_normals(Grouping *grouping, Float3 *normals) {
    const uint32_t corner_count = 3 * (uint32_t)grouping->triangles->triangle_count;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        normals[corner] = (Float3){0, 0, 0};
    }
    for (uint32_t first = 0; first < corner_count; first += 3) {
        const Vec3 face = area_normal(grouping->triangles, first / 3);
        for (uint32_t corner = first; corner < first + 3; corner++) {
            grouping->group[corner] = root_of(grouping, corner);
            Float3 *sum = &normals[grouping->group[corner]];
            *sum = float3_narrow(vec3_add(float3_widen(*sum), face));
        }
    }
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        if (grouping->group[corner] == corner) {
            const Vec3 sum = float3_widen(normals[corner]);
            const Vec3 up = {0, 1, 0};
            normals[corner] = float3_narrow(vec3_is_finite(sum) ? vec3_unit_or(sum, up) : up);
        }
    }
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        normals[corner] = normals[grouping->group[corner]];
    }
}

bool crease_normals(const WeldedTriangles *triangles, Float3 *corner_normals) {
    const size_t count = triangles->triangle_count;
    Grouping grouping = {.triangles = triangles,
                         .face_normals = calloc(count, sizeof(Float3)),
                         .group = calloc(3 * count, sizeof(uint32_t)),
                         .next_at_site = calloc(3 * count, sizeof(uint32_t)),
                         .first_at_site = calloc(triangles->site_count, sizeof(uint32_t)),
                         .edge_corner = calloc(triangles->site_count, sizeof(uint32_t))};
    const bool has_room = grouping.face_normals != NULL && grouping.group != NULL &&
                          grouping.next_at_site != NULL && grouping.first_at_site != NULL &&
                          grouping.edge_corner != NULL;
    if (has_room) {
        for (size_t i = 0; i < count; i++) {
            grouping.face_normals[i] =
                float3_narrow(vec3_unit_or(area_normal(triangles, i), (Vec3){0, 0, 0}));
        }
        group_corners(&grouping);
        sum_normals(&grouping, corner_normals);
    }
    free(grouping.face_normals);
    free(grouping.group);
    free(grouping.next_at_site);
    free(grouping.first_at_site);
    free(grouping.edge_corner);
    return has_room;
}
