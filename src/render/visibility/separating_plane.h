/* Which of two primitives is in front, where one plane can be found that separates them. */
#ifndef KINRENDER_RENDER_VISIBILITY_SEPARATING_PLANE_H
#define KINRENDER_RENDER_VISIBILITY_SEPARATING_PLANE_H

#include "render/outline/primitive.h"

typedef enum {
    FIRST_IN_FRONT,
    SECOND_IN_FRONT,
    INTERSECTING, /* they cut each other, or are too close to tell; the answer may vary by the pixel
                   */
} Precedence;

Precedence primitives_precedence(const Primitive *first, const Primitive *second,
                                 const Camera *camera);

/* The points at which two segments come closest. */
void segments_closest(const Vec3 a[2], const Vec3 b[2], Vec3 *on_a, Vec3 *on_b);

/* False only if the outlines do not overlap. */
bool oriented_boxes_meet(const OrientedBox *a, const OrientedBox *b);

#endif
