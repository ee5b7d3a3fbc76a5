/* The shadows that the sun casts on the ground. */
#ifndef KINRENDER_RENDER_SHADOW_SHADOWS_H
#define KINRENDER_RENDER_SHADOW_SHADOWS_H

#include "render/ground/ground_decal.h"
#include "render/ground/terrain_lod.h"
#include "render/shadow/casters.h"

/* In both, `lod` is the one that the ground was drawn with. */

/* Adds to the decal what the sides of tiles cast on the tiles below them. */
void shadows_cast_walls(const FrameContext *context, const TerrainLod *lod, GroundDecal *decal,
                        Polygon3 *ring);

/* Adds the shapes' shadows to the decal, and moves it all to the list. */
void shadows_draw(const FrameContext *context, Casters *casters, const TerrainLod *lod,
                  GroundDecal *decal, Patches *scratch, DrawList *out);

#endif
