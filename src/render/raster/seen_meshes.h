/* The meshes as labels see them: with no light, and without those that can be seen through. */
#ifndef KINRENDER_RENDER_RASTER_SEEN_MESHES_H
#define KINRENDER_RENDER_RASTER_SEEN_MESHES_H

#include "render/raster/screen_mesh.h"

/* Zeroed, it is empty. It serves one scene. */
typedef struct {
    const Scene *scene;
    const Pose *pose;
    MeshInstances instances;
    ScreenMesh screen; /* unset while there are no instances */
} SeenMeshes;

/* The surface at a point of the image. */
typedef struct {
    const Shape *shape; /* NULL for none */
    int32_t joint;      /* that carries it: in a skin, the bone with the greatest weight there */
    double depth;
} SurfaceHit;

/* Whether a shape is there, and covers more than it lets through. */
bool shape_is_labelled(const Scene *scene, const Pose *pose, size_t shape);

/* As mesh_instances_set. It borrows the pose. */
bool seen_meshes_set(SeenMeshes *meshes, const Scene *scene, const Pose *pose, double most_error_m);

/* For a point inside the image. */
SurfaceHit seen_meshes_at(const SeenMeshes *meshes, Vec2 point_px);

void seen_meshes_free(SeenMeshes *meshes);

#endif
