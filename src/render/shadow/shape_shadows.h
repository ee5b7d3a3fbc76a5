/* The shadows that fall on a solid, as outlines among its tones. On a flat face they are the
 * casters' outlines, projected. On a round surface they are traced from rays to the sun, and cut
 * out of the lit patches, so that they are one with its own shade. */
#ifndef KINRENDER_RENDER_SHADOW_SHAPE_SHADOWS_H
#define KINRENDER_RENDER_SHADOW_SHAPE_SHADOWS_H

#include "draw/polygon_subtract.h"
#include "render/shadow/face_shadows.h"
#include "render/shadow/round_receiver.h"
#include "render/shadow/zero_contour.h"

/* Working memory. Zeroed, it is ready. */
typedef struct {
    CasterSet near, links;
    RoundCasters round;
    FaceShadows faces;
    ContourRefiner grid;
    ZeroTracer tracer;
    Contours region, lit;
    PolygonSubtractor cutter;
} ShapeShadows;

/* Changes the receiver's tones, and may add a last layer. Running out of memory shows in the
 * casters. */
void shape_shadows_apply(ShapeShadows *shadows, Casters *casters, const Receiver *receiver);

void shape_shadows_free(ShapeShadows *shadows);

#endif
