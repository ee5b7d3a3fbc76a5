#include "draw/polygon3.h"

#include <stdlib.h>

void polygon3_set(Polygon3 *ring, const Vec3 *points, size_t count) {
    ring->points.count = 0;
    for (size_t i = 0; i < count; i++) {
        polygon3_add(ring, points[i]);
    }
}

RingPoints polygon3_restart(Polygon3 *ring) {
    const RingPoints old = ring->points;
    ring->points = ring->spare;
    ring->points.count = 0;
    ring->spare = old;
    return old;
}

static bool lies_inside(const Polygon3 *ring, HalfSpace space) {
    for (size_t i = 0; i < ring->points.count; i++) {
        if (!(half_space_height(space, ring->points.items[i]) >= 0)) {
            return false;
        }
    }
    return true;
}

/* Working from the inner end gives two neighbours the very same point on their shared edge. */
static Vec3 crossing(Vec3 inner, double inner_height, Vec3 outer, double outer_height) {
    return vec3_mix(inner, outer, inner_height / (inner_height - outer_height));
}

void polygon3_cut(Polygon3 *ring, HalfSpace space) {
    if (lies_inside(ring, space)) {
        return;
    }
    const RingPoints old = polygon3_restart(ring);
    Vec3 last = old.items[old.count - 1];
    double last_height = half_space_height(space, last);
    for (size_t i = 0; i < old.count; i++) {
        const Vec3 point = old.items[i];
        const double height = half_space_height(space, point);
        if (last_height > 0 && height < 0) {
            polygon3_add(ring, crossing(last, last_height, point, height));
        } else if (last_height < 0 && height > 0) {
            polygon3_add(ring, crossing(point, height, last, last_height));
        }
        if (height >= 0) {
            polygon3_add(ring, point);
        }
        last = point;
        last_height = height;
    }
}

void polygon3_reverse(Polygon3 *ring) {
    Vec3 *points = ring->points.items;
    for (size_t low = 0, high = ring->points.count; low + 1 < high; low++, high--) {
        const Vec3 kept = points[low];
        points[low] = points[high - 1];
        points[high - 1] = kept;
    }
}

void polygon3_free(Polygon3 *ring) {
    free(ring->points.items);
    free(ring->spare.items);
    *ring = (Polygon3){0};
}
