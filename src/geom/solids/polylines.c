/* Polygons and lines, which have points in place of a size. */
#include "geom/solid.h"

static double points_extent(const PlacedSolid *placed, Vec3 direction_world) {
    double extent = -INFINITY;
    for (size_t i = 0; i < placed->point_count; i++) {
        extent = greater(extent, vec3_dot(placed->points_world[i], direction_world));
    }
    return extent;
}

static Vec3 points_support(const PlacedSolid *placed, Vec3 direction_world) {
    Vec3 farthest = placed->points_world[0];
    for (size_t i = 1; i < placed->point_count; i++) {
        const Vec3 point = placed->points_world[i];
        if (vec3_dot(point, direction_world) > vec3_dot(farthest, direction_world)) {
            farthest = point;
        }
    }
    return farthest;
}

static void add_points(Tessellation *mesh, const PlacedSolid *local, bool is_closed) {
    const size_t count = local->point_count;
    for (size_t i = 0; i < count; i++) {
        tessellation_add_point(mesh, local->points_world[i]);
        if (mesh->is_lines && (i + 1 < count || is_closed)) {
            tessellation_add_line(mesh, i, (i + 1) % count);
        }
    }
}

/* Inside is by the even-odd rule: a half-line from the hit crosses an odd number of edges. */
static bool hit_polygon(const Vec3 *points, size_t count, Ray ray, double *distance) {
    const Vec3 normal = vec3_unit_or(polygon_normal(points, count), (Vec3){0, 0, 0});
    const double approach = vec3_dot(normal, ray.direction);
    if (approach == 0) {
        return false;
    }
    *distance = vec3_dot(normal, vec3_sub(points[0], ray.origin)) / approach;
    const Vec3 hit = vec3_add_scaled(ray.origin, ray.direction, *distance);
    const Vec3 along = vec3_perpendicular(normal);
    const Vec3 across = vec3_cross(normal, along);

    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        const Vec3 from = vec3_sub(points[i], hit);
        const Vec3 to = vec3_sub(points[(i + 1) % count], hit);
        const double from_side = vec3_dot(from, across);
        const double to_side = vec3_dot(to, across);
        if ((from_side > 0) != (to_side > 0)) {
            const Vec3 crossing = vec3_mix(from, to, from_side / (from_side - to_side));
            inside = inside != (vec3_dot(crossing, along) > 0);
        }
    }
    return inside;
}

static RaySpan polygon_ray(const PlacedSolid *placed, Ray ray_world) {
    double distance = 0;
    return hit_polygon(placed->points_world, placed->point_count, ray_world, &distance)
               ? (RaySpan){distance, distance}
               : RAY_SPAN_EMPTY;
}

static void polygon_tessellate(Tessellation *mesh, const PlacedSolid *local) {
    add_points(mesh, local, true);
    if (!mesh->is_lines) {
        tessellation_add_face(mesh, local->points_world, local->point_count);
    }
}

const SolidGeometry POLYGON_GEOMETRY = {
    .has_points = true,
    .has_surface = true,
    .extent = points_extent,
    .support = points_support,
    .ray = polygon_ray,
    .tessellate = polygon_tessellate,
};

static RaySpan line_ray(const PlacedSolid *placed, Ray ray_world) {
    (void)placed;
    (void)ray_world;
    return RAY_SPAN_EMPTY;
}

static void line_tessellate(Tessellation *mesh, const PlacedSolid *local) {
    add_points(mesh, local, false);
}

const SolidGeometry LINE_GEOMETRY = {
    .has_points = true,
    .extent = points_extent,
    .support = points_support,
    .ray = line_ray,
    .tessellate = line_tessellate,
};
