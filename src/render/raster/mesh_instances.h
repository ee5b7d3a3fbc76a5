/* The meshes of one pose, each deformed and at the level of detail that the camera needs. */
#ifndef KINRENDER_RENDER_RASTER_MESH_INSTANCES_H
#define KINRENDER_RENDER_RASTER_MESH_INSTANCES_H

#include "render/raster/mesh_topology.h"
#include "sim/rig/pose.h"

typedef struct {
    const Shape *shape;
    const Mesh *mesh;
    MeshTopology topology;
    MeshTopology silhouette;           /* a level that is no finer, for shadows on flat ground */
    const Float3 *positions, *normals; /* in its own frame */
    Bounds bounds;                     /* of those */
    Affine frame, to_view;
    Color color;
    bool is_in_view, may_be_outlined;
    double nearest, farthest; /* depths of its bounds */

    /* Opaque meshes have depth INFINITY. The translucent ones of an actor make one body, which
     * shows only its nearest surface, and share a depth. */
    double body_depth;
    uint32_t body;         /* its number, in the order of the list */
    size_t first_deformed; /* its place among the deformed vertices */
} MeshInstance;

/* Zeroed, it is empty. It serves one scene. */
typedef struct {
    ARRAY(MeshInstance) list; /* body by body, the deepest first */
    ARRAY(Float3) positions, normals;
    TopologyCache topologies;
} MeshInstances;

/* No level strays by more than a fraction of a pixel, nor by `most_error_m`. False when memory runs
 * out. */
bool mesh_instances_set(MeshInstances *instances, const Scene *scene, const Pose *pose,
                        double most_error_m);

void mesh_instances_free(MeshInstances *instances);

/* A box that holds the instance, in the space that the frame leads to. */
PlacedSolid instance_box(const MeshInstance *instance, const Affine *frame);

static inline const uint32_t *instance_corners(const MeshInstance *instance, size_t triangle) {
    return instance->topology.level->indices + 3 * triangle;
}

static inline const Material *instance_material(const MeshInstance *instance, size_t triangle) {
    const Mesh *mesh = instance->mesh;
    return &mesh->materials[mesh->vertex_materials[instance_corners(instance, triangle)[0]]];
}

#endif
