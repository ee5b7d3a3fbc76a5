/* Draws the meshes, tile by tile, as layers to go among the solids' outlines. What a solid or the
 * ground hides is left out, so most of it is painted last. What shows through a translucent solid
 * is painted just before that. */
#ifndef KINRENDER_RENDER_RASTER_MESH_LAYER_H
#define KINRENDER_RENDER_RASTER_MESH_LAYER_H

#include "draw/drawlist.h"
#include "render/shadow/casters.h"
#include "render/visibility/depth_sort.h"

typedef struct MeshLayer MeshLayer;

/* One frame's worth of what the layer draws and is hidden by. */
typedef struct {
    const Scene *scene; /* with the frame's colours */
    const Pose *pose;
    const MeshInstances *instances;
    Casters *casters;
    const PrimitiveList *primitives;
    const DepthSort *order;
    bool as_paths; /* a path for each patch of a tone, instead of pixels */
} MeshFrame;

/* Creates the layer when it first meets a mesh. False when memory runs out. */
bool mesh_layer_draw(MeshLayer **layer, const MeshFrame *frame);

/* Adds what comes before that turn of the solids, and has not been added yet. Accepts NULL. */
void mesh_layer_paint(MeshLayer *layer, int32_t turn, DrawList *out);

void mesh_layer_destroy(MeshLayer *layer);

#endif
