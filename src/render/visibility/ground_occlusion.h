/* Whether the ground can hide a primitive, and whether it does at a point. */
#ifndef KINRENDER_RENDER_VISIBILITY_GROUND_OCCLUSION_H
#define KINRENDER_RENDER_VISIBILITY_GROUND_OCCLUSION_H

#include "render/outline/primitive.h"

/* Where the ground may hide a primitive. */
typedef struct {
    Rect region;    /* in the frame of the primitive's oriented box */
    double nearest; /* no ground before this depth does; infinite when none does at all */
} GroundOcclusion;

GroundOcclusion ground_occlusion_of(const Ground *ground, const Camera *camera,
                                    const Primitive *primitive);

/* Whether the ground lies between two depths at a point of the image, the second the primitive's.
 */
bool ground_hides(const Ground *ground, const Camera *camera, const Primitive *primitive,
                  Vec2 point_px, double nearest, double depth);

#endif
