/* A mesh's outline as the sun sees it. Its shadow is the union of its sunward triangles; where two
 * of those meet their edges cancel, so what is left to fill is the loops of silhouette edges. */
#ifndef KINRENDER_RENDER_SHADOW_MESH_SILHOUETTE_H
#define KINRENDER_RENDER_SHADOW_MESH_SILHOUETTE_H

#include "draw/polygon3.h"
#include "render/raster/mesh_instances.h"

/* What is wanted of a caster, and who takes it. The rings are in world space. Seen from the sun,
 * their winding numbers sum to more than 0 in the shadow of the part inside `above`, and to 0
 * elsewhere. The visitor may change the ring. */
typedef struct {
    Vec3 light;
    HalfSpace above;
    double tolerance; /* in metres */
    Polygon3 *ring;
    void (*visit)(void *context, Polygon3 *ring);
    void *context;
} RingRequest;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    ARRAY(uint8_t) states; /* of each triangle */
} SilhouetteTracer;

/* Running out of memory shows in the request's ring. */
void mesh_silhouette(SilhouetteTracer *tracer, const MeshInstance *instance,
                     const RingRequest *request);

#endif
