/* Lays outlines on a mesh, and takes away what the ground hides of them. */
#ifndef KINRENDER_RENDER_GROUND_DRAPE_H
#define KINRENDER_RENDER_GROUND_DRAPE_H

#include "render/ground/frame_context.h"

/* Carries the ring along the sun's rays onto the mesh, adding points where the mesh bends, and
 * cuts it at the mesh's edge. */
void drape_on_mesh(const FrameContext *context, Polygon3 *ring);

/* For a ring that lies on the ground. Each hidden point is raised until it is seen, which puts it
 * on the outline of what hides it, so that the ring encloses only its visible part. */
void drape_hide(const FrameContext *context, Polygon3 *ring);

#endif
