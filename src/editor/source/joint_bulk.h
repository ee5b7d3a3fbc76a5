/* The sizes by which new parts are fitted to a creature. */
#ifndef KINRENDER_EDITOR_SOURCE_JOINT_BULK_H
#define KINRENDER_EDITOR_SOURCE_JOINT_BULK_H

#include "base/vec.h"
#include "editor/source/outline.h"

/* Of a new creature's body, and of one whose numbers are expressions. */
static const double BODY_HEIGHT_M = 0.6;
static const Vec3 BODY_RADII_M = {0.3, 0.16, 0.17};

/* What a joint's first shape tells of its size, so that a new part lands on its surface. */
typedef struct {
    Vec3 radii;
    double bone_length; /* 0 unless the shape is a bone, whose far end is then the place */
} JointBulk;

JointBulk joint_bulk(const Outline *outline, int32_t joint);

/* To the nearest 5 mm, which reads well and is finer than the eye. */
static inline double tidy_length(double length_m) {
    return round(length_m * 200) / 200;
}

#endif
