#include "geom/solid.h"

static double box_extent(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 size = placed->solid.size;
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return vec3_dot(placed->frame.origin, direction_world) +
           0.5 * (fabs(size.x * direction.x) + fabs(size.y * direction.y) +
                  fabs(size.z * direction.z));
}

static Vec3 box_support(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 size = placed->solid.size;
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return affine_point(&placed->frame, (Vec3){direction.x > 0 ? size.x / 2 : -size.x / 2,
                                               direction.y > 0 ? size.y / 2 : -size.y / 2,
                                               direction.z > 0 ? size.z / 2 : -size.z / 2});
}

static RaySpan box_ray(const Solid *solid, Ray ray) {
    const Vec3 sides = solid->size;
    const Vec3 half = vec3_scale(sides, 0.5);
    const RaySpan x = ray_through_slab(ray.origin.x, ray.direction.x, -half.x, half.x);
    const RaySpan y = ray_through_slab(ray.origin.y, ray.direction.y, -half.y, half.y);
    const RaySpan z = ray_through_slab(ray.origin.z, ray.direction.z, -half.z, half.z);
    return ray_span_common(ray_span_common(x, y), z);
}

static void box_tessellate(Tessellation *mesh, const PlacedSolid *local) {
    const Vec3 size = local->solid.size;
    const Vec3 sides[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    const Vec3 low = vec3_scale(size, -0.5);
    for (int axis = 0; axis < 3; axis++) {
        tessellation_add_quad(mesh, low, sides[(axis + 2) % 3], sides[(axis + 1) % 3]);
        tessellation_add_quad(mesh, vec3_add(low, sides[axis]), sides[(axis + 1) % 3],
                              sides[(axis + 2) % 3]);
    }
}

const SolidGeometry BOX_GEOMETRY = {
    .has_surface = true,
    .extent = box_extent,
    .support = box_support,
    .ray = solid_ray_in_frame,
    .local_ray = box_ray,
    .tessellate = box_tessellate,
};
