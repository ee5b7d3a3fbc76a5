#include "geom/solid.h"

#define SOLID_GEOMETRY_ROW(name) &name##_GEOMETRY,
const SolidGeometry *const SOLID_GEOMETRIES[] = {EACH_SOLID_KIND(SOLID_GEOMETRY_ROW)};

Bounds solid_bounds(const PlacedSolid *placed) {
    return (Bounds){
        .low = {-solid_extent(placed, (Vec3){-1, 0, 0}), -solid_extent(placed, (Vec3){0, -1, 0}),
                -solid_extent(placed, (Vec3){0, 0, -1})},
        .high = {solid_extent(placed, (Vec3){1, 0, 0}), solid_extent(placed, (Vec3){0, 1, 0}),
                 solid_extent(placed, (Vec3){0, 0, 1})}};
}

bool solid_invert_frame(Affine *frame, Affine *inverse) {
    Vec3 *const axes[] = {&frame->x, &frame->y, &frame->z};
    Vec3 normal = {0, 0, 0};
    size_t thinnest = 0;
    for (size_t i = 0; i < 3; i++) {
        const Vec3 across = vec3_cross(*axes[(i + 1) % 3], *axes[(i + 2) % 3]);
        if (vec3_dot(across, across) > vec3_dot(normal, normal)) {
            normal = across;
            thinnest = i;
        }
    }
    const double area = vec3_length(normal);
    if (!(area > 0)) {
        return false;
    }
    const double least = SOLID_LEAST_THICKNESS * sqrt(area);
    const double thickness = vec3_dot(*axes[thinnest], normal) / area;
    if (fabs(thickness) < least) {
        *axes[thinnest] = vec3_add_scaled(*axes[thinnest], normal, (least - thickness) / area);
    }
    return affine_invert(frame, inverse);
}

bool solid_ray_to_local(const PlacedSolid *placed, Ray ray_world, Ray *ray_local) {
    Affine frame = placed->frame;
    Affine inverse;
    if (!solid_invert_frame(&frame, &inverse)) {
        return false;
    }
    *ray_local = (Ray){affine_vector(&inverse, vec3_sub(ray_world.origin, frame.origin)),
                       affine_vector(&inverse, ray_world.direction)};
    return true;
}

RaySpan solid_ray_in_frame(const PlacedSolid *placed, Ray ray_world) {
    Ray ray;
    return solid_ray_to_local(placed, ray_world, &ray)
               ? solid_geometry(placed->solid.kind)->local_ray(&placed->solid, ray)
               : RAY_SPAN_EMPTY;
}

bool solid_ray(const PlacedSolid *placed, Ray ray_world, double *enter, double *leave) {
    const RaySpan inside = solid_geometry(placed->solid.kind)->ray(placed, ray_world);
    *enter = inside.enter;
    *leave = inside.leave;
    return inside.enter <= inside.leave;
}

void tessellate_solid(Tessellation *mesh, Solid solid, bool as_wire) {
    tessellation_start(mesh, as_wire);
    solid_geometry(solid.kind)->tessellate(mesh, &(PlacedSolid){.solid = solid});
}

void tessellate_points(Tessellation *mesh, SolidKind kind, const Vec3 *points, size_t count,
                       bool as_wire) {
    const SolidGeometry *geometry = solid_geometry(kind);
    tessellation_start(mesh, as_wire || !geometry->has_surface);
    geometry->tessellate(
        mesh,
        &(PlacedSolid){.solid = {.kind = kind}, .points_world = points, .point_count = count});
}
