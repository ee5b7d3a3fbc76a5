/* Where a ray is inside a slab, a ball or a cone, from which the solids are made. */
#ifndef KINRENDER_GEOM_RAY_SPAN_H
#define KINRENDER_GEOM_RAY_SPAN_H

#include "base/vec.h"

/* The points origin + distance * direction; the direction need not be a unit vector. */
typedef struct {
    Vec3 origin, direction;
} Ray;

/* Distances along a ray. It is empty when `enter` is past `leave`. */
typedef struct {
    double enter, leave;
} RaySpan;

#define RAY_SPAN_EMPTY ((RaySpan){INFINITY, -INFINITY})
#define RAY_SPAN_WHOLE ((RaySpan){-INFINITY, INFINITY})

static inline RaySpan ray_span_common(RaySpan a, RaySpan b) {
    const RaySpan common = {greater(a.enter, b.enter), lesser(a.leave, b.leave)};
    return common.enter <= common.leave ? common : RAY_SPAN_EMPTY;
}

static inline RaySpan ray_span_around(RaySpan a, RaySpan b) {
    return (RaySpan){lesser(a.enter, b.enter), greater(a.leave, b.leave)};
}

/* Where start + distance * rate lies between two values. */
static inline RaySpan ray_through_slab(double start, double rate, double low, double high) {
    if (rate == 0) {
        return start >= low && start <= high ? RAY_SPAN_WHOLE : RAY_SPAN_EMPTY;
    }
    const double per_rate = 1 / rate;
    const double a = (low - start) * per_rate;
    const double b = (high - start) * per_rate;
    return (RaySpan){lesser(a, b), greater(a, b)};
}

/* The ball is about the origin. */
RaySpan ray_through_ball(Vec3 origin, Vec3 direction, double radius);

/* The cone about x whose radius is base + slope * x, for x from low to high. */
RaySpan ray_through_cone(Ray ray, double base, double slope, double low, double high);

#endif
