/* A joint's frame in its parent's, taken apart so that it can be blended. */
#ifndef KINRENDER_SIM_RIG_LOCAL_TRANSFORM_H
#define KINRENDER_SIM_RIG_LOCAL_TRANSFORM_H

#include "base/quat.h"

/* A joint's own transforms can shear. Keeping that lets a blend start from its very matrix. */
typedef struct {
    FrameParts parts;
    Vec3 shear; /* before the rotation: y's part along x, and z's along x and along y */
} LocalTransform;

LocalTransform local_transform_split(const Affine *frame);
Affine local_transform_join(const LocalTransform *local);

/* Rotations blend on the sphere, the short way round. Two that are nearly half a turn apart go by
 * way of the rest rotation, so that a swinging arm keeps to one side while a raised one fades in.
 */
LocalTransform local_transform_mix(const LocalTransform *from, const LocalTransform *to,
                                   double share, Quat rest);

#endif
