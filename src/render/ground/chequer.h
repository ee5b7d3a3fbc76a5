/* The squares on the endless floor, which show travel and distance. */
#ifndef KINRENDER_RENDER_GROUND_CHEQUER_H
#define KINRENDER_RENDER_GROUND_CHEQUER_H

#include "render/ground/ground_decal.h"

/* Paints every other square over the floor. The decal and the patches are empty before and after.
 */
void chequer_draw(const FrameContext *context, GroundDecal *decal, Patches *scratch, DrawList *out);

#endif
