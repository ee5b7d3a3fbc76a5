/* A mesh's outline as the sun sees it. Its shadow is the union of its sunward triangles; where two
 * of those meet their edges cancel, so what is left to fill is the loops of silhouette edges. */
#ifndef KINRENDER_RENDER_SHADOW_MESH_SILHOUETTE_H
#define KINRENDER_RENDER_SHADOW_MESH_SILHOUETTE_H

#include "render/raster/mesh_instances.h"
#include "render/shadow/shadow_outline.h"

/* Working memory. Zeroed, it is ready. */
typedef struct {
    ARRAY(uint8_t) states; /* of each triangle */
} SilhouetteTracer;

/* Running out of memory shows in the request's ring. */
void mesh_silhouette(SilhouetteTracer *tracer, const MeshInstance *instance,
                     const RingRequest *request);

#endif
