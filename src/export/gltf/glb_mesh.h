/* The meshes and materials of a glTF file. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_MESH_H
#define KINRENDER_EXPORT_GLTF_GLB_MESH_H

#include "export/gltf/glb.h"
#include "export/tessellate.h"
#include "scene/scene.h"

typedef struct {
    Color color;
    bool is_unlit, is_two_sided;
} GlbSurface;

GlbSurface glb_surface_of(const Scene *scene, const Shape *shape);

/* A new primitive, for a mesh's list. The tessellation has an index or more. */
json_t *glb_primitive(Glb *glb, const Tessellation *mesh, GlbSurface surface);

#endif
