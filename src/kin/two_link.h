/* Closed-form inverse kinematics for a limb of two bones. */
#ifndef KINRENDER_KIN_TWO_LINK_H
#define KINRENDER_KIN_TWO_LINK_H

#include "base/vec.h"

typedef struct {
    Vec3 middle, end;
    bool reached;
} TwoLinkPose;

/* The middle joint bends towards the pole, a point. The bones always keep their lengths: a target
 * that is too far or too near leaves the end as close to it as they allow. */
TwoLinkPose two_link_solve(Vec3 root, Vec3 target, Vec3 pole, double upper, double lower);

#endif
