/* An actor's shapes as meshes that one skin binds to its joints. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_SKIN_H
#define KINRENDER_EXPORT_GLTF_GLB_SKIN_H

#include "export/gltf/glb_nodes.h"

typedef enum {
    SKIN_BENT_MESHES, /* only those that have a skin of their own */
    SKIN_EVERY_SHAPE
} SkinExtent;

/* Adds the skin and its meshes, unless there are none. A shape that moves on its joint gets a bone
 * of its own. False after an error other than running out of memory. */
bool glb_add_skin(const GlbNodes *nodes, GlbSkeleton skeleton, SkinExtent extent,
                  Diagnostics *diags);

#endif
