/* Two convex bodies are apart if their shadows on some axis are. Only solid_extent is asked of the
 * shape, so any kind will do. The axes tried are those that part flat sides, edges and corners from
 * a cylinder's wall and rims. */
#include "geom/collider.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_EDGES = 12 /* that are tried, of a face with many */
};

static const double MESH_ERROR_M = 0.002;

static const Vec3 UP = {0, 1, 0};

/* The coarsest that is as good as the whole mesh to stand on. */
static const MeshLevel *level_of(const PlacedSolid *placed) {
    const Affine *frame = &placed->frame;
    const double scale =
        greater(vec3_length(frame->x), greater(vec3_length(frame->y), vec3_length(frame->z)));
    return mesh_level(placed->mesh, MESH_ERROR_M / scale);
}

size_t colliders_needed(const PlacedSolid *placed) {
    if (placed->mesh != NULL) {
        return level_of(placed)->triangle_count;
    }
    return placed->solid.kind == SOLID_LINE ? placed->point_count : 1;
}

static void add_piece(Collider *colliders, size_t *count, const PlacedSolid *placed,
                      const Affine *inverse) {
    const Bounds bounds = solid_bounds(placed);
    if (vec3_is_finite(bounds.low) && vec3_is_finite(bounds.high) &&
        vec3_distance(bounds.low, bounds.high) > 0) {
        colliders[(*count)++] = (Collider){bounds, *placed, inverse};
    }
}

static bool add_convex(Collider *colliders, size_t *count, Arena *arena, PlacedSolid placed) {
    Affine *inverse = arena_alloc(arena, 1, sizeof *inverse);
    if (inverse != NULL && solid_invert_frame(&placed.frame, inverse)) {
        add_piece(colliders, count, &placed, inverse);
    }
    return inverse != NULL;
}

static bool add_triangles(Collider *colliders, size_t *count, Arena *arena,
                          const PlacedSolid *placed) {
    const MeshLevel *level = level_of(placed);
    Vec3 *points = arena_alloc(arena, level->triangle_count, 3 * sizeof *points);
    Float3 *positions = calloc(level->vertex_count + 1, sizeof *positions);
    const bool fits = points != NULL && positions != NULL &&
                      mesh_deform(placed->mesh, &placed->deformation, &placed->frame,
                                  level->vertex_count, positions, NULL);
    for (size_t i = 0; fits && i < 3 * level->triangle_count; i++) {
        points[i] = affine_point(&placed->frame, float3_widen(positions[level->indices[i]]));
        if (i % 3 == 2) {
            const PlacedSolid face = {
                .solid.kind = SOLID_POLYGON, .points_world = points + i - 2, .point_count = 3};
            add_piece(colliders, count, &face, NULL);
        }
    }
    free(positions);
    return fits;
}

bool colliders_add(Collider *colliders, size_t *count, Arena *arena, const PlacedSolid *placed) {
    if (placed->mesh != NULL) {
        return add_triangles(colliders, count, arena, placed);
    }
    if (!solid_geometry(placed->solid.kind)->has_points) {
        return add_convex(colliders, count, arena, *placed);
    }
    Vec3 *points = arena_alloc(arena, placed->point_count, sizeof *points);
    if (points == NULL) {
        return false;
    }
    memcpy(points, placed->points_world, placed->point_count * sizeof *points);
    PlacedSolid piece = *placed;
    piece.point_count = placed->solid.kind == SOLID_LINE ? 2 : placed->point_count;
    for (size_t first = 0; first + piece.point_count <= placed->point_count; first++) {
        piece.points_world = points + first;
        add_piece(colliders, count, &piece, NULL);
    }
    return true;
}

/* By the even-odd rule. An edge is always measured from its end of lesser z, so of two faces that
 * share it just one holds a point that lies on it. */
static bool face_covers(const Vec3 *points, size_t count, Vec2 point) {
    bool is_inside = false;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const bool rises = points[before].z < points[i].z;
        const Vec3 low = points[rises ? before : i];
        const Vec3 high = points[rises ? i : before];
        if (low.z <= point.y && point.y < high.z &&
            (point.x - low.x) * (high.z - low.z) < (high.x - low.x) * (point.y - low.z)) {
            is_inside = !is_inside;
        }
    }
    return is_inside;
}

static bool face_height(const Collider *face, Vec2 point, double *height) {
    const Vec3 *points = face->placed.points_world;
    if (!face_covers(points, face->placed.point_count, point)) {
        return false;
    }
    const Vec3 normal = polygon_normal(points, face->placed.point_count);
    if (normal.y == 0) {
        return false;
    }
    const double fall = normal.x * (point.x - points[0].x) + normal.z * (point.y - points[0].z);
    *height = clamp(points[0].y - fall / normal.y, face->bounds.low.y, face->bounds.high.y);
    return true;
}

bool collider_span(const Collider *collider, Vec2 point, double *bottom, double *top) {
    if (collider->inverse == NULL) {
        if (!face_height(collider, point, top)) {
            return false;
        }
        *bottom = *top;
        return true;
    }
    return solid_ray(&collider->placed, (Ray){{point.x, 0, point.y}, UP}, bottom, top);
}

static bool is_parted_along(const Collider *collider, const Upright *cylinder, Vec3 axis) {
    const Vec2 level = {axis.x, axis.z};
    const double middle = vec2_dot(level, cylinder->centre);
    const double reach = cylinder->radius * vec2_length(level);
    const double at_low = axis.y * cylinder->low;
    const double at_high = axis.y * cylinder->high;
    return solid_extent(&collider->placed, axis) < middle - reach + lesser(at_low, at_high) ||
           -solid_extent(&collider->placed, vec3_scale(axis, -1)) >
               middle + reach + greater(at_low, at_high);
}

static bool is_parted_by_edge(const Collider *collider, const Upright *cylinder, Vec3 edge) {
    const Vec3 beside = vec3_cross(edge, UP);
    return is_parted_along(collider, cylinder, beside) ||
           is_parted_along(collider, cylinder, vec3_cross(edge, beside));
}

static bool is_parted_from_point(const Collider *collider, const Upright *cylinder, Vec3 point) {
    return is_parted_along(collider, cylinder,
                           (Vec3){cylinder->centre.x - point.x, 0, cylinder->centre.y - point.z});
}

static bool face_is_parted(const Collider *face, const Upright *cylinder) {
    const Vec3 *points = face->placed.points_world;
    const size_t count = face->placed.point_count;
    if (is_parted_along(face, cylinder, polygon_normal(points, count))) {
        return true;
    }
    for (size_t i = 0; i < count; i += 1 + count / MOST_EDGES) {
        if (is_parted_by_edge(face, cylinder, vec3_sub(points[(i + 1) % count], points[i])) ||
            is_parted_from_point(face, cylinder, points[i])) {
            return true;
        }
    }
    return false;
}

/* The point of the solid's own bounding box that is nearest, as its frame measures. */
static Vec3 nearest_in_box(const Collider *collider, Vec3 point_world) {
    const PlacedSolid unplaced = {.solid = collider->placed.solid, .frame = affine_identity()};
    const Bounds box = solid_bounds(&unplaced);
    const Vec3 local = affine_point(collider->inverse, point_world);
    return affine_point(&collider->placed.frame, vec3_min(vec3_max(local, box.low), box.high));
}

static bool convex_is_parted(const Collider *collider, const Upright *cylinder) {
    const Affine *frame = &collider->placed.frame;
    const Vec3 edges[] = {frame->x, frame->y, frame->z};
    for (size_t i = 0; i < 3; i++) {
        if (is_parted_along(collider, cylinder, vec3_cross(edges[i], edges[(i + 1) % 3])) ||
            is_parted_by_edge(collider, cylinder, edges[i])) {
            return true;
        }
    }
    const Vec3 centre = vec3_mix(collider->bounds.low, collider->bounds.high, 0.5);
    const Vec3 facing = {cylinder->centre.x, clamp(centre.y, cylinder->low, cylinder->high),
                         cylinder->centre.y};
    const Vec3 outwards = vec3_sub(facing, centre);
    /* The normal of the ellipsoid that the frame makes of a ball, and of the tube about its x. */
    const Vec3 local = affine_vector(collider->inverse, outwards);
    return is_parted_from_point(collider, cylinder, centre) ||
           is_parted_from_point(collider, cylinder, nearest_in_box(collider, facing)) ||
           is_parted_along(collider, cylinder,
                           affine_transposed_vector(collider->inverse, local)) ||
           is_parted_along(
               collider, cylinder,
               affine_transposed_vector(collider->inverse, (Vec3){0, local.y, local.z}));
}

bool collider_touches(const Collider *collider, const Upright *cylinder) {
    return collider->inverse == NULL ? !face_is_parted(collider, cylinder)
                                     : !convex_is_parted(collider, cylinder);
}
