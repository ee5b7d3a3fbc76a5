/* The shadows on a solid's flat faces: the casters' outlines, carried along the sun's rays to each
 * face and cut at its edges. */
#ifndef KINRENDER_RENDER_SHADOW_FACE_SHADOWS_H
#define KINRENDER_RENDER_SHADOW_FACE_SHADOWS_H

#include "render/outline/weld.h"
#include "render/shading/toon.h"
#include "render/shadow/casters.h"

/* A primitive that has been shaded. */
typedef struct {
    const Scene *scene;
    const Pose *pose;
    const Primitive *primitive;
    Projector *projector;
    Tones *tones;
    const Welds *welds;
} Receiver;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    Polygon3 face, ring, piece;
} FaceShadows;

/* Adds a last layer to the tones, if any shadow falls. `placed` is the receiver in world space.
 * Running out of memory shows in the casters. */
void face_shadows_add(FaceShadows *shadows, Casters *casters, const CasterSet *near,
                      const Receiver *receiver, const PlacedSolid *placed);

void face_shadows_free(FaceShadows *shadows);

#endif
