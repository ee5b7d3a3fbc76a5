#include "draw/polygon3.h"

#include <stdlib.h>

void polygon3_set(Polygon3 *polygon, const Vec3 *points, size_t count) {
    polygon->points.count = 0;
    for (size_t i = 0; i < count; i++) {
        polygon3_add(polygon, points[i]);
    }
}

RingPoints polygon3_restart(Polygon3 *polygon) {
    const RingPoints old = polygon->points;
    polygon->points = polygon->spare;
    polygon->points.count = 0;
    polygon->spare = old;
    return old;
}

static bool lies_inside(const Polygon3 *polygon, HalfSpace space) {
    for (size_t i = 0; i < polygon->points.count; i++) {
        if (!(half_space_height(space, polygon->points.items[i]) >= 0)) {
            return false;
        }
    }
    return true;
}

/* It is measured from the nearer end, which has more digits to spare, and is the same for the two
 * neighbours that share the edge. Rounding on a vast polygon misses the plane, so it is put there.
 */
static Vec3 crossing(HalfSpace space, Vec3 inner, double inner_height, Vec3 outer,
                     double outer_height) {
    const Vec3 point = inner_height <= -outer_height
                           ? vec3_mix(inner, outer, inner_height / (inner_height - outer_height))
                           : vec3_mix(outer, inner, outer_height / (outer_height - inner_height));
    const double square = vec3_dot(space.normal, space.normal);
    const Vec3 level =
        vec3_add_scaled(point, space.normal, -vec3_dot(point, space.normal) / square);
    return vec3_add_scaled(level, space.normal, space.offset / square);
}

void polygon3_cut(Polygon3 *polygon, HalfSpace space) {
    if (lies_inside(polygon, space)) {
        return;
    }
    const RingPoints old = polygon3_restart(polygon);
    double height = half_space_height(space, old.items[0]);
    for (size_t i = 0; i < old.count; i++) {
        const Vec3 point = old.items[i];
        const Vec3 next = old.items[i + 1 < old.count ? i + 1 : 0];
        const double next_height = half_space_height(space, next);
        if (height >= 0) {
            polygon3_add(polygon, point);
        }
        if (height > 0 && next_height < 0) {
            polygon3_add(polygon, crossing(space, point, height, next, next_height));
        } else if (height < 0 && next_height > 0) {
            polygon3_add(polygon, crossing(space, next, next_height, point, height));
        }
        height = next_height;
    }
}

void polygon3_reverse(Polygon3 *polygon) {
    Vec3 *points = polygon->points.items;
    for (size_t low = 0, high = polygon->points.count; low + 1 < high; low++, high--) {
        const Vec3 kept = points[low];
        points[low] = points[high - 1];
        points[high - 1] = kept;
    }
}

void polygon3_free(Polygon3 *polygon) {
    free(polygon->points.items);
    free(polygon->spare.items);
    *polygon = (Polygon3){0};
}
