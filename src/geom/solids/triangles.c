/* A mesh as a kind of solid. Its extent comes from a coarse level, widened by that level's error,
 * since framing asks for it many times in every frame. */
#include "geom/solid.h"

#include <stdlib.h>

/* As a share of the diagonal of the mesh's bounds. */
static const double EXTENT_TOLERANCE = 0.004;

static const MeshLevel *coarse_level(const Mesh *mesh) {
    return mesh_level(mesh, EXTENT_TOLERANCE * vec3_distance(mesh->bounds.low, mesh->bounds.high));
}

static Vec3 mesh_solid_support(const PlacedSolid *placed, Vec3 direction_world) {
    const Mesh *mesh = placed->mesh;
    const MeshLevel *level = coarse_level(mesh);
    const Vec3 farthest =
        mesh_support(mesh, level, &placed->deformation, &placed->frame, direction_world);
    const Vec3 outwards =
        vec3_unit_or(affine_transposed_vector(&placed->frame, direction_world), (Vec3){0, 0, 0});
    return vec3_add_scaled(farthest, affine_vector(&placed->frame, outwards), level->error);
}

static double mesh_solid_extent(const PlacedSolid *placed, Vec3 direction_world) {
    return vec3_dot(mesh_solid_support(placed, direction_world), direction_world);
}

/* The line passes through a triangle if it turns the same way about all three sides. Triangles
 * that share a side get the very same product for it, so no ray slips between them. */
static RaySpan ray_through_triangle(Ray ray, Vec3 a, Vec3 b, Vec3 c) {
    a = vec3_sub(a, ray.origin);
    b = vec3_sub(b, ray.origin);
    c = vec3_sub(c, ray.origin);
    const double u = vec3_dot(ray.direction, vec3_cross(b, c));
    const double v = vec3_dot(ray.direction, vec3_cross(c, a));
    const double w = vec3_dot(ray.direction, vec3_cross(a, b));
    if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || u + v + w == 0) {
        return RAY_SPAN_EMPTY;
    }
    const double distance = vec3_dot(a, vec3_cross(b, c)) / (u + v + w);
    return (RaySpan){distance, distance};
}

static RaySpan ray_through_level(Ray ray, const MeshLevel *level, const Float3 *positions) {
    RaySpan span = RAY_SPAN_EMPTY;
    for (const uint32_t *at = level->indices; at < level->indices + 3 * level->triangle_count;
         at += 3) {
        span = ray_span_around(span, ray_through_triangle(ray, float3_widen(positions[at[0]]),
                                                          float3_widen(positions[at[1]]),
                                                          float3_widen(positions[at[2]])));
    }
    return span;
}

static bool ray_meets_bounds(Ray ray, Bounds bounds) {
    const RaySpan span = ray_span_common(
        ray_span_common(
            ray_through_slab(ray.origin.x, ray.direction.x, bounds.low.x, bounds.high.x),
            ray_through_slab(ray.origin.y, ray.direction.y, bounds.low.y, bounds.high.y)),
        ray_through_slab(ray.origin.z, ray.direction.z, bounds.low.z, bounds.high.z));
    return span.enter <= span.leave;
}

/* From the first triangle that it meets to the last. It tries them all, so it suits a few rays. */
static RaySpan mesh_solid_ray(const PlacedSolid *placed, Ray ray_world) {
    const Mesh *mesh = placed->mesh;
    Ray ray;
    if (!solid_ray_to_local(placed, ray_world, &ray)) {
        return RAY_SPAN_EMPTY;
    }
    if (!mesh_is_deformed(mesh, &placed->deformation)) {
        return ray_meets_bounds(ray, mesh->bounds)
                   ? ray_through_level(ray, &mesh->levels[0], mesh->positions)
                   : RAY_SPAN_EMPTY;
    }
    Float3 *positions = calloc(mesh->vertex_count, sizeof *positions);
    const bool is_posed =
        positions != NULL && mesh_deform(mesh, &placed->deformation, &placed->frame,
                                         mesh->vertex_count, positions, NULL);
    const RaySpan span =
        is_posed ? ray_through_level(ray, &mesh->levels[0], positions) : RAY_SPAN_EMPTY;
    free(positions);
    return span;
}

static void mesh_solid_tessellate(Tessellation *out, const PlacedSolid *local) {
    const Mesh *mesh = local->mesh;
    const MeshLevel *level = &mesh->levels[0];
    const size_t first = level->first_vertex;
    for (size_t i = first; i < level->vertex_count; i++) {
        tessellation_add_vertex(out, float3_widen(mesh->positions[i]),
                                float3_widen(mesh->normals[i]));
    }
    for (const uint32_t *at = level->indices; at < level->indices + 3 * level->triangle_count;
         at += 3) {
        tessellation_add_triangle(out, at[0] - first, at[1] - first, at[2] - first);
    }
}

const SolidGeometry MESH_GEOMETRY = {
    .has_surface = true,
    .extent = mesh_solid_extent,
    .support = mesh_solid_support,
    .ray = mesh_solid_ray,
    .tessellate = mesh_solid_tessellate,
};
