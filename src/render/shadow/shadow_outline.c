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
    RingPoints window;
    Polygon3 *ring;
} SunProjector;

/* If the farthest point is buried, the answer lies on the plane. Tilting the direction towards the
 * plane's normal raises the farthest point, so a bisection on the tilt finds it. */
static Vec3 farthest_above(const SunProjector *projector, Vec3 direction) {
    Vec3 low = solid_support(projector->placed, direction);
    if (half_space_height(projector->above, low) >= -projector->tolerance) {
        return low;
    }
    Vec3 high_direction = projector->above.normal;
    Vec3 high = solid_support(projector->placed, high_direction);
    direction = vec3_unit_or(direction, high_direction);
    for (int i = 0; i < BISECTIONS && vec3_distance(low, high) > 4 * projector->tolerance; i++) {
        const Vec3 between = vec3_mix(direction, high_direction, 0.5);
        const Vec3 point = solid_support(projector->placed, between);
        if (half_space_height(projector->above, point) < 0) {
            low = point;
            direction = between;
        } else {
            high = point;
            high_direction = between;
        }
    }
    const double depth = -half_space_height(projector->above, low);
    return vec3_mix(low, high, depth / (depth + half_space_height(projector->above, high)));
}

static bool matters_beyond(const SunProjector *projector, Vec3 from, Vec3 outward) {
    bool matters = projector->window.count == 0;
    for (size_t i = 0; i < projector->window.count && !matters; i++) {
        matters = vec3_dot(vec3_sub(projector->window.items[i], from), outward) > 0;
    }
    return matters;
}

/* Adds the points strictly between two. */
static void trace_between(const SunProjector *projector, Vec3 from, Vec3 to, int splits) {
    const Vec3 outward = vec3_cross(vec3_sub(to, from), projector->light);
    const double chord = vec3_length(outward);
    if (splits == MOST_SPLITS || !(chord > projector->tolerance) ||
        !matters_beyond(projector, from, outward)) {
        return;
    }
    const Vec3 point = farthest_above(projector, outward);
    if (vec3_dot(vec3_sub(point, from), outward) > projector->tolerance * chord) {
        trace_between(projector, from, point, splits + 1);
        polygon3_add(projector->ring, point);
        trace_between(projector, point, to, splits + 1);
    }
}

static void trace_solid(const SunProjector *projector) {
    const Vec3 right = vec3_perpendicular(projector->light);
    const Vec3 up = vec3_cross(projector->light, right);
    const Vec3 starts[4] = {farthest_above(projector, right), farthest_above(projector, up),
                            farthest_above(projector, vec3_scale(right, -1)),
                            farthest_above(projector, vec3_scale(up, -1))};
    for (int i = 0; i < 4; i++) {
        polygon3_add(projector->ring, starts[i]);
        trace_between(projector, starts[i], starts[(i + 1) % 4], 0);
    }
}

void shadow_outline(const PlacedSolid *placed, const RingRequest *request) {
    const HalfSpace above = request->above;
    Polygon3 *ring = request->ring;
    ring->points.count = 0;
    if (!(solid_extent(placed, above.normal) - above.offset > request->tolerance)) {
        return;
    }
    if (solid_geometry(placed->solid.kind)->has_points) {
        polygon3_set(ring, placed->points_world, placed->point_count);
        if (vec3_dot(polygon_normal(placed->points_world, placed->point_count), request->light) <
            0) {
            polygon3_reverse(ring);
        }
        polygon3_cut(ring, above);
    } else {
        trace_solid(&(SunProjector){placed, request->light, above, request->tolerance,
                                    request->window, ring});
    }
    request->visit(request->context, ring);
}

void shadow_drop_on_plane(Polygon3 *ring, Vec3 light, HalfSpace plane) {
    const Vec3 per_height = vec3_scale(light, -1 / vec3_dot(light, plane.normal));
    for (size_t i = 0; i < ring->points.count; i++) {
        Vec3 *point = &ring->points.items[i];
        *point = vec3_add_scaled(*point, per_height, half_space_height(plane, *point));
    }
}

bool shadow_misses_face(const PlacedSolid *placed, Vec3 light, const Vec3 *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Vec3 inward = vec3_cross(light, vec3_sub(corners[(i + 1) % count], corners[i]));
        if (solid_extent(placed, inward) < vec3_dot(corners[i], inward)) {
            return true;
        }
    }
    return false;
}
