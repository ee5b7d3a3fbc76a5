/* Draws a mesh. Light and haze together give each vertex a place on one ramp of colours, and the
 * mesh is cut into bands of that ramp, fine enough to look smooth. */
#ifndef KINRENDER_RENDER_GROUND_TERRAIN_H
#define KINRENDER_RENDER_GROUND_TERRAIN_H

#include "render/ground/patches.h"
#include "render/ground/terrain_lod.h"

/* Working memory. */
typedef struct Terrain Terrain;

/* NULL when memory runs out. */
Terrain *terrain_create(void);
void terrain_destroy(Terrain *terrain);

/* Sorts a freshly laid level of detail, and adds its patches. False when memory runs out. */
bool terrain_draw(Terrain *terrain, const FrameContext *context, TerrainLod *lod, Patches *patches);

/* The haze's share at a point of the mesh. Beyond the subject it thickens to hide the edge. */
double terrain_haze(const FrameContext *context, Vec3 point_world);

#endif
