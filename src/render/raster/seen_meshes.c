#include "render/raster/seen_meshes.h"

#include "render/raster/mesh_surface.h"

/* A point on an edge belongs to both triangles, whatever the rounding. */
static const double LEAST_WEIGHT = -1e-9;

bool shape_is_labelled(const Scene *scene, const Pose *pose, size_t shape) {
    const double least_opacity = 0.55;
    const int32_t actor = scene->shapes.items[shape].actor;
    return pose->exists[actor] &&
           pose->looks[shape].color.alpha * pose->opacities[actor] > least_opacity;
}

static size_t index_of(const SeenMeshes *meshes, const MeshInstance *instance) {
    return (size_t)(instance->shape - meshes->scene->shapes.items);
}

bool seen_meshes_set(SeenMeshes *meshes, const Scene *scene, const Pose *pose,
                     double most_error_m) {
    meshes->scene = scene;
    meshes->pose = pose;
    if (!mesh_instances_set(&meshes->instances, scene, pose, most_error_m)) {
        return false;
    }
    for (size_t i = 0; i < meshes->instances.list.count; i++) {
        MeshInstance *instance = &meshes->instances.list.items[i];
        instance->is_in_view =
            instance->is_in_view && shape_is_labelled(scene, pose, index_of(meshes, instance));
    }
    return meshes->instances.list.count == 0 ||
           screen_mesh_set(&meshes->screen, &meshes->instances, &pose->camera, 0, 0);
}

static int32_t joint_of(const SeenMeshes *meshes, const MeshInstance *instance, uint32_t vertex) {
    const Mesh *mesh = instance->mesh;
    const Deformation deformation =
        pose_solid(meshes->scene, meshes->pose, index_of(meshes, instance)).deformation;
    if (mesh->skin == NULL || deformation.node_joints == NULL) {
        return instance->shape->joint;
    }
    const int32_t node = mesh->bones[mesh->skin[vertex].bones[0]].node;
    return (int32_t)(deformation.joints_world - meshes->pose->joints) +
           deformation.node_joints[node];
}

static void try_triangle(const SeenMeshes *meshes, const ScreenTriangle *triangle, Vec2 point_px,
                         SurfaceHit *nearest) {
    const MeshInstance *instance = &meshes->instances.list.items[triangle->instance];
    const TriangleSurface surface = surface_of(&meshes->screen.camera, instance, triangle->source);
    const uint32_t *corners = instance_corners(instance, triangle->source);
    double weights[3];
    double sum = 0;
    double depth = 0;
    int closest = 0;
    for (int k = 0; k < 3; k++) {
        weights[k] = vec3_dot(surface.planes[k], (Vec3){point_px.x, point_px.y, 1});
        sum += weights[k];
        depth += weights[k] *
                 affine_point(&instance->to_view, float3_widen(instance->positions[corners[k]])).z;
        closest = weights[k] > weights[closest] ? k : closest;
    }
    const bool is_inside =
        sum > 0 && lesser(weights[0], lesser(weights[1], weights[2])) >= LEAST_WEIGHT * sum;
    if (is_inside && depth / sum >= CAMERA_NEAR_M && depth / sum < nearest->depth &&
        !(triangle->has_holes && surface_has_hole(&surface, point_px))) {
        *nearest = (SurfaceHit){instance->shape, joint_of(meshes, instance, corners[closest]),
                                depth / sum};
    }
}

SurfaceHit seen_meshes_at(const SeenMeshes *meshes, Vec2 point_px) {
    SurfaceHit nearest = {NULL, NONE, INFINITY};
    if (meshes->instances.list.count == 0) {
        return nearest;
    }
    const ScreenMesh *screen = &meshes->screen;
    const PixelBox pixel = pixel_box_of((Rect){point_px, point_px});
    const CellRange tile = screen_tiles_of(pixel);
    const CellItems triangles = cell_bins_at(&screen->bins, tile.left, tile.top);
    for (size_t i = 0; i < triangles.count; i++) {
        const ScreenTriangle *triangle = &screen->triangles.items[triangles.items[i]];
        const PixelBox box = screen_triangle_box(triangle);
        if (!triangle->is_outline &&
            !pixel_box_is_empty(pixel_box_common(pixel_box_grown(box, 1), pixel))) {
            try_triangle(meshes, triangle, point_px, &nearest);
        }
    }
    return nearest;
}

void seen_meshes_free(SeenMeshes *meshes) {
    mesh_instances_free(&meshes->instances);
    screen_mesh_free(&meshes->screen);
}
