/* Shapes as the vertices and primitives of a glTF file. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_MESH_H
#define KINRENDER_EXPORT_GLTF_GLB_MESH_H

#include "export/gltf/glb_material.h"
#include "export/gltf/recording.h"
#include "geom/tessellation.h"

/* For each vertex, four bones of a skin and their weights. A zeroed one is empty. */
typedef struct {
    ARRAY(uint32_t) joints; /* as GLB_JOINTS packs them */
    ARRAY(float) weights;
} GlbBinding;

/* The plain surface of a recorded shape. */
GlbSurface glb_surface_of(const Recording *recording, int32_t shape);

/* Replaces the contents with a recorded shape that is no mesh, in its own frame and its first form.
 */
void glb_tessellate(const Recording *recording, int32_t shape, Tessellation *out);

/* Replaces the contents with the vertices of a mesh's finest level, and no indices. */
void glb_copy_vertices(const Mesh *mesh, Tessellation *out);

/* A new primitive, for a mesh's list. The tessellation has an index or more. The binding may be
 * NULL. */
json_t *glb_primitive(Glb *glb, const Tessellation *vertices, const GlbBinding *binding,
                      GlbSurface surface);

/* What a shape that shows a mesh is written from. */
typedef struct {
    const Tessellation *vertices;
    const GlbBinding *binding; /* or NULL */
    const Affine *moves;       /* or NULL: what has carried each vertex from the mesh's frame */
} GlbMeshForm;

/* Adds the mesh with its materials, textures and morph targets, and returns its index. */
int32_t glb_add_imported(Glb *glb, const Recording *recording, int32_t shape, GlbMeshForm form);

#endif
