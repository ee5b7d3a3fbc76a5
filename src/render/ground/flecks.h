/* Small marks strewn on a mesh, which show travel and the lie of a smooth slope. */
#ifndef KINRENDER_RENDER_GROUND_FLECKS_H
#define KINRENDER_RENDER_GROUND_FLECKS_H

#include "render/ground/patches.h"
#include "render/ground/terrain_lod.h"

/* The level of detail is the one that the mesh was drawn with. The patches are empty before and
 * after. */
void flecks_draw(const FrameContext *context, const TerrainLod *lod, Patches *scratch,
                 DrawList *out);

#endif
