/* Capsules and cylinders: the hulls of two balls and of two discs. */
#include "geom/solid.h"

/* `reach` is how far an end of radius 1 extends along the direction. */
static double rod_extent(const PlacedSolid *placed, Vec3 direction_world, double along,
                         double reach) {
    const Vec3 size = placed->solid.size;
    return vec3_dot(placed->frame.origin, direction_world) +
           greater(size.y * reach, size.x * along + size.z * reach);
}

/* `outward` points from the centre of an end to its farthest point. */
static Vec3 rod_support(const PlacedSolid *placed, Vec3 direction, Vec3 outward) {
    const Vec3 size = placed->solid.size;
    const Vec3 unit = vec3_unit_or(outward, (Vec3){0, 0, 0});
    const Vec3 start = vec3_scale(unit, size.y);
    const Vec3 end = vec3_add_scaled((Vec3){size.x, 0, 0}, unit, size.z);
    return affine_point(&placed->frame,
                        vec3_dot(start, direction) > vec3_dot(end, direction) ? start : end);
}

static double capsule_extent(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return rod_extent(placed, direction_world, direction.x, vec3_length(direction));
}

static Vec3 capsule_support(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return rod_support(placed, direction, direction);
}

/* A capsule is the hull of two balls: they and the cone that touches both. */
static RaySpan capsule_ray(const Solid *solid, Ray ray) {
    const Vec3 size = solid->size;
    const double length = size.x;
    const double radius = size.y;
    const double far_radius = size.z;
    const Vec3 from_far = {ray.origin.x - length, ray.origin.y, ray.origin.z};
    const RaySpan balls = ray_span_around(ray_through_ball(ray.origin, ray.direction, radius),
                                          ray_through_ball(from_far, ray.direction, far_radius));
    if (fabs(radius - far_radius) >= fabs(length)) {
        return balls;
    }
    const double sine = (radius - far_radius) / length;
    const double secant = 1 / sqrt(1 - sine * sine);
    const RaySpan side = ray_through_cone(ray, radius * secant, -sine * secant, radius * sine,
                                          length + far_radius * sine);
    return ray_span_around(balls, side);
}

static void capsule_tessellate(Tessellation *mesh, const PlacedSolid *local) {
    tessellation_add_capsule(mesh, local->solid.size, (Vec3){1, 1, 1});
}

const SolidGeometry CAPSULE_GEOMETRY = {
    .has_surface = true,
    .extent = capsule_extent,
    .support = capsule_support,
    .ray = solid_ray_in_frame,
    .local_ray = capsule_ray,
    .tessellate = capsule_tessellate,
};

static double cylinder_extent(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return rod_extent(placed, direction_world, direction.x,
                      vec2_length((Vec2){direction.y, direction.z}));
}

static Vec3 cylinder_support(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return rod_support(placed, direction, (Vec3){0, direction.y, direction.z});
}

static RaySpan cylinder_ray(const Solid *solid, Ray ray) {
    const Vec3 size = solid->size;
    const double length = size.x;
    const double radius = size.y;
    const double far_radius = size.z;
    const double thickness = greater(length, SOLID_LEAST_THICKNESS * greater(radius, far_radius));
    if (thickness == 0) {
        return RAY_SPAN_EMPTY;
    }
    return ray_through_cone(ray, radius, (far_radius - radius) / thickness, 0, thickness);
}

static void cylinder_tessellate(Tessellation *mesh, const PlacedSolid *local) {
    const Vec3 size = local->solid.size;
    const Vec2 slope = {size.y - size.z, size.x};
    const ProfileRing rings[] = {{0, 0, {-1, 0}},          {0, size.y, {-1, 0}},
                                 {0, size.y, slope},       {size.x, size.z, slope},
                                 {size.x, size.z, {1, 0}}, {size.x, 0, {1, 0}}};
    tessellation_add_lathe(mesh, rings, COUNT_OF(rings), (Vec3){1, 1, 1});
}

const SolidGeometry CYLINDER_GEOMETRY = {
    .has_surface = true,
    .extent = cylinder_extent,
    .support = cylinder_support,
    .ray = solid_ray_in_frame,
    .local_ray = cylinder_ray,
    .tessellate = cylinder_tessellate,
};
