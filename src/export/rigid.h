/* Joints as other programs want them: turned and moved, but never scaled or sheared. Each keeps its
 * exact position, so a scale shows in the offsets of its children. */
#ifndef KINRENDER_EXPORT_RIGID_H
#define KINRENDER_EXPORT_RIGID_H

#include "base/quat.h"

static inline Affine rigid_part(const Affine *frame) {
    return quat_to_frame(quat_split_frame(frame).rotation, frame->origin);
}

/* Any frame, as seen from a rigid one. */
static inline Affine rigid_relative(const Affine *rigid, const Affine *frame) {
    return (Affine){affine_transposed_vector(rigid, frame->x),
                    affine_transposed_vector(rigid, frame->y),
                    affine_transposed_vector(rigid, frame->z),
                    affine_transposed_vector(rigid, vec3_sub(frame->origin, rigid->origin))};
}

#endif
