/* Polygons and lines. */
#include "render/outline/wire.h"
#include "render/shading/toon.h"

static bool polygon_place(Primitive *primitive) {
    const Vec3 *points = primitive->solid.points_world;
    const size_t count = primitive->solid.point_count;
    if (count < 3) {
        return false;
    }
    Vec3 centre = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        centre = vec3_add_scaled(centre, points[i], 1 / (double)count);
    }
    /* The halves of a bow tie cancel, so any corner that spans an area may have to stand in. */
    const Vec3 normal = polygon_normal(points, count);
    Vec3 facing = normal;
    for (size_t i = 0; i + 3 <= count && vec3_dot(facing, facing) == 0; i++) {
        facing = polygon_normal(points + i, 3);
    }
    const Vec3 z = vec3_unit_or(facing, (Vec3){0, 0, 1});
    const Vec3 x = vec3_perpendicular(z);
    primitive->solid.frame = (Affine){x, vec3_cross(z, x), z, centre};
    primitive->spine[0] = centre;
    primitive->spine[1] = centre;
    primitive->thinnest = INFINITY;
    primitive->section = LEAST_FLATNESS * 0.5 * vec3_length(facing);
    return vec3_dot(facing, facing) > 0;
}

static double polygon_enter(const Primitive *primitive, const Ray *ray) {
    (void)primitive;
    return enter_slab(ray->origin.z, ray->direction.z, 0, 0);
}

static void polygon_trace(Projector *projector, const Primitive *primitive) {
    for (size_t i = 0; i < primitive->solid.point_count; i++) {
        projector_add_point(projector, primitive->solid.points_world[i]);
    }
    projector_project(projector);
}

static void polygon_shade(Tones *tones, Projector *projector, const Primitive *primitive,
                          Vec3 light_view, double group_width_px) {
    (void)group_width_px;
    double nearness = 0;
    const double side =
        primitive_towards_eye(primitive, projector->camera, (Vec3){0, 0, 0}, &nearness).z;
    tones->levels[0] = toon_face_level(primitive, (Vec3){0, 0, side}, light_view);
}

static size_t polygon_normals(const Primitive *primitive, Vec3 at, Vec3 *normals) {
    (void)primitive;
    normals[0] = (Vec3){0, 0, at.z};
    return 1;
}

static void line_wire(Wire *wire, const PlacedSolid *solid) {
    wire_add_polyline(wire, solid->points_world, solid->point_count);
}

static void polygon_wire(Wire *wire, const PlacedSolid *solid) {
    line_wire(wire, solid);
    if (solid->point_count > 2) {
        wire_add_segment(wire, solid->points_world[solid->point_count - 1], solid->points_world[0]);
    }
}

const ShapeDrawing POLYGON_DRAWING = {
    .is_flat = true,
    .place = polygon_place,
    .enter = polygon_enter,
    .trace = polygon_trace,
    .shade = polygon_shade,
    .separating_normals = polygon_normals,
    .wire = polygon_wire,
};

const ShapeDrawing LINE_DRAWING = {.wire = line_wire};
