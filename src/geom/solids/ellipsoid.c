#include "geom/solid.h"

static double ellipsoid_extent(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 size = placed->solid.size;
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    const Vec3 stretched = {size.x * direction.x, size.y * direction.y, size.z * direction.z};
    return vec3_dot(placed->frame.origin, direction_world) + vec3_length(stretched);
}

static Vec3 ellipsoid_support(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 size = placed->solid.size;
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    const Vec3 stretched = {size.x * direction.x, size.y * direction.y, size.z * direction.z};
    const Vec3 unit = vec3_unit_or(stretched, (Vec3){0, 0, 0});
    return affine_point(&placed->frame, (Vec3){size.x * unit.x, size.y * unit.y, size.z * unit.z});
}

static RaySpan ellipsoid_ray(const Solid *solid, Ray ray) {
    const Vec3 radii = solid->size;
    const double least = SOLID_LEAST_THICKNESS * greater(radii.x, greater(radii.y, radii.z));
    if (!(least > 0)) {
        return RAY_SPAN_EMPTY;
    }
    const Vec3 per = {1 / greater(radii.x, least), 1 / greater(radii.y, least),
                      1 / greater(radii.z, least)};
    const Vec3 origin = {ray.origin.x * per.x, ray.origin.y * per.y, ray.origin.z * per.z};
    const Vec3 direction = {ray.direction.x * per.x, ray.direction.y * per.y,
                            ray.direction.z * per.z};
    return ray_through_ball(origin, direction, 1);
}

static void ellipsoid_tessellate(Tessellation *mesh, const PlacedSolid *local) {
    tessellation_add_capsule(mesh, (Vec3){0, 1, 1}, local->solid.size);
}

const SolidGeometry ELLIPSOID_GEOMETRY = {
    .has_surface = true,
    .extent = ellipsoid_extent,
    .support = ellipsoid_support,
    .ray = solid_ray_in_frame,
    .local_ray = ellipsoid_ray,
    .tessellate = ellipsoid_tessellate,
};
