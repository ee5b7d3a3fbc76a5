/* A box whose sides lie along the axes. */
#ifndef KINRENDER_GEOM_BOUNDS_H
#define KINRENDER_GEOM_BOUNDS_H

#include "base/vec.h"

typedef struct {
    Vec3 low, high;
} Bounds;

static inline Bounds bounds_join(Bounds a, Bounds b) {
    return (Bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static inline Bounds bounds_with(Bounds bounds, Vec3 point) {
    return bounds_join(bounds, (Bounds){point, point});
}

#endif
