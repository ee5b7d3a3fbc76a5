/* The tones of a primitive that has partners. They are contours of its brightness averaged with
 * theirs, so that they run on from one primitive to the other. */
#ifndef KINRENDER_RENDER_SHADING_TONE_BLEND_H
#define KINRENDER_RENDER_SHADING_TONE_BLEND_H

#include "render/shading/blend_weights.h"
#include "render/shading/shading_grid.h"
#include "render/shading/toon.h"

/* Working memory. Zeroed, it is ready. */
typedef struct {
    Neighbourhood near;
    Polygon2 rim, inward; /* for each point of the rim, the way in from the outline */
    ShadingGrid grid;
    ARRAY(BlendSum) sums; /* for each sample of the grid */
    ARRAY(size_t) wanted; /* the samples whose sums are still to be found */
    Polygon2 laps;        /* for each point of the holes, the step that narrows them */
} ToneBlender;

/* Adds the patches to tones that toon_start_round has set. Running out of memory shows there. */
void blend_shade(ToneBlender *blender, const PrimitiveList *primitive_list,
                 const BlendPairs *partners, int32_t index, Vec3 light_view, Tones *tones);

/* Narrows the holes of the primitive last shaded along its creases. Called before each later layer,
 * it makes that cover the edge of the one below, which would otherwise show as a hairline. */
void blend_narrow_holes(ToneBlender *blender, int layer, Contours *holes);

void blender_free(ToneBlender *blender);

#endif
