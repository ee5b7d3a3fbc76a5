/* The depth pass over a whole frame: whose surface is seen at each pixel's centre, and how deep. */
#ifndef KINRENDER_RENDER_RASTER_SURFACE_MAP_H
#define KINRENDER_RENDER_RASTER_SURFACE_MAP_H

#include "sim/rig/pose.h"

/* One thread's working memory. The scene must outlive it. */
typedef struct SurfacePass SurfacePass;

/* Row after row from the top. */
typedef struct {
    int width, height;
    int32_t *actors; /* NONE for the ground and the sky */
    float *depths;   /* in metres along the view's axis, or INFINITY */
} SurfaceMap;

/* NULL when memory runs out. */
SurfacePass *surface_pass_create(const Scene *scene);
void surface_pass_destroy(SurfacePass *pass);

/* Bare ground has a depth only up to `ground_reach_m`. The map lasts until the next call. NULL when
 * memory runs out. */
const SurfaceMap *surface_pass_run(SurfacePass *pass, const Pose *pose, double ground_reach_m);

#endif
