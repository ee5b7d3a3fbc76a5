/* The materials and textures of a glTF file. Those that are alike are written once. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_MATERIAL_H
#define KINRENDER_EXPORT_GLTF_GLB_MATERIAL_H

#include "export/gltf/glb.h"
#include "geom/mesh.h"

typedef struct {
    Color color;
    bool is_unlit, is_two_sided;
    const Material *textured; /* or NULL: the texture, wraps and cutoff to use */
} GlbSurface;

/* Returns its index. */
int32_t glb_material(Glb *glb, GlbSurface surface);

/* An sRGB channel as the linear light that the format holds. */
float glb_linear(float srgb);

#endif
