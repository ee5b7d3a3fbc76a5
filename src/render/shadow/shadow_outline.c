/* A convex solid's outline is found from its farthest points. Between two known points, the one
 * farthest beyond their chord is added, until none stands out by more than the tolerance. That
 * gives a box its exact corners, and a round solid as many points as its size needs. */
#include "render/shadow/shadow_outline.h"

enum {
    MOST_SPLITS = 7,
    BISECTIONS = 14
};

typedef struct {
    const PlacedSolid *placed;
    Vec3 light;
    HalfSpace above;
    double tolerance;
    Ring *ring;
} Tracer;

static Vec3 local_farthest(Solid solid, Vec3 direction) {
    const Vec3 size = solid.size;
    if (solid.kind == SOLID_BOX) {
        return (Vec3){direction.x > 0 ? size.x / 2 : -size.x / 2,
                      direction.y > 0 ? size.y / 2 : -size.y / 2,
                      direction.z > 0 ? size.z / 2 : -size.z / 2};
    }
    if (solid.kind == SOLID_ELLIPSOID) {
        const Vec3 stretched = {size.x * direction.x, size.y * direction.y, size.z * direction.z};
        const Vec3 unit = vec3_unit_or(stretched, (Vec3){0, 0, 0});
        return (Vec3){size.x * unit.x, size.y * unit.y, size.z * unit.z};
    }
    const Vec3 round = {solid.kind == SOLID_CAPSULE ? direction.x : 0, direction.y, direction.z};
    const Vec3 unit = vec3_unit_or(round, (Vec3){0, 0, 0});
    const Vec3 start = vec3_scale(unit, size.y);
    const Vec3 end = vec3_add_scaled((Vec3){size.x, 0, 0}, unit, size.z);
    return vec3_dot(start, direction) > vec3_dot(end, direction) ? start : end;
}

/* The point of a convex solid that lies furthest along a direction. */
static Vec3 farthest(const PlacedSolid *placed, Vec3 direction_world) {
    const Vec3 direction = affine_transposed_vector(&placed->frame, direction_world);
    return affine_point(&placed->frame, local_farthest(placed->solid, direction));
}

/* If the farthest point is buried, the answer lies on the plane. Tilting the direction towards the
 * plane's normal raises the farthest point, so a bisection on the tilt finds it. */
static Vec3 farthest_above(const Tracer *tracer, Vec3 direction) {
    Vec3 low = farthest(tracer->placed, direction);
    if (half_space_height(tracer->above, low) >= -tracer->tolerance) {
        return low;
    }
    Vec3 high_direction = tracer->above.normal;
    Vec3 high = farthest(tracer->placed, high_direction);
    direction = vec3_unit_or(direction, high_direction);
    for (int i = 0; i < BISECTIONS && vec3_distance(low, high) > 4 * tracer->tolerance; i++) {
        const Vec3 between = vec3_mix(direction, high_direction, 0.5);
        const Vec3 point = farthest(tracer->placed, between);
        if (half_space_height(tracer->above, point) < 0) {
            low = point;
            direction = between;
        } else {
            high = point;
            high_direction = between;
        }
    }
    const double depth = -half_space_height(tracer->above, low);
    return vec3_mix(low, high, depth / (depth + half_space_height(tracer->above, high)));
}

/* Adds the points strictly between two. */
static void trace_between(const Tracer *tracer, Vec3 from, Vec3 to, int splits) {
    const Vec3 outward = vec3_cross(vec3_sub(to, from), tracer->light);
    const double chord = vec3_length(outward);
    if (splits == MOST_SPLITS || !(chord > tracer->tolerance)) {
        return;
    }
    const Vec3 point = farthest_above(tracer, outward);
    if (vec3_dot(vec3_sub(point, from), outward) > tracer->tolerance * chord) {
        trace_between(tracer, from, point, splits + 1);
        ring_add(tracer->ring, point);
        trace_between(tracer, point, to, splits + 1);
    }
}

static void trace_solid(const Tracer *tracer) {
    const Vec3 right = vec3_perpendicular(tracer->light);
    const Vec3 up = vec3_cross(tracer->light, right);
    const Vec3 starts[4] = {farthest_above(tracer, right), farthest_above(tracer, up),
                            farthest_above(tracer, vec3_scale(right, -1)),
                            farthest_above(tracer, vec3_scale(up, -1))};
    for (int i = 0; i < 4; i++) {
        ring_add(tracer->ring, starts[i]);
        trace_between(tracer, starts[i], starts[(i + 1) % 4], 0);
    }
}

void shadow_outline(const PlacedSolid *placed, Vec3 light, HalfSpace above, double tolerance,
                    Ring *ring) {
    ring->points.count = 0;
    if (!(solid_extent(placed, above.normal) - above.offset > tolerance)) {
        return;
    }
    if (placed->solid.kind != SOLID_POLYGON) {
        trace_solid(&(Tracer){placed, light, above, tolerance, ring});
        return;
    }
    ring_set(ring, placed->points_world, placed->point_count);
    if (vec3_dot(polygon_normal(placed->points_world, placed->point_count), light) < 0) {
        ring_reverse(ring);
    }
    ring_cut(ring, above);
}
