#include "render/outline/silhouette.h"
#include "render/outline/wire.h"
#include "render/shading/toon.h"

static bool capsule_place(Primitive *primitive) {
    return primitive_place_rod(primitive, 1);
}

/* A capsule is a row of balls. For a unit ray whose x is a, the one at x is entered at
 * middle + a x - sqrt(h), with h = c + 2 b x - bend x^2. That is convex in x, so its least is where
 * its slope is 0, or else at an end. The ray's length is carried along rather than divided out, so
 * that no division waits for a square root. */
static double capsule_enter(const Primitive *primitive, const Ray *ray) {
    const Vec3 size = primitive->solid.solid.size;
    const double per_square = 1 / vec3_dot(ray->direction, ray->direction);
    const double slope = primitive->slope;
    const double secant_squared = primitive->secant_squared;
    const double middle = -vec3_dot(ray->origin, ray->direction) * per_square;
    const Vec3 closest = vec3_add_scaled(ray->origin, ray->direction, middle);
    const double a = ray->direction.x;
    const double b = size.y * slope + closest.x;
    const double c = size.y * size.y - vec3_dot(closest, closest);
    const double bend = 1 - a * a * per_square - slope * slope;

    double x = slope > 0 || (slope == 0 && a < 0) ? size.x : 0;
    if (fabs(slope) < 1 && (bend > 0 || (bend < 0 && a * slope > 0))) {
        const double per_bend = 1 / bend;
        const double root = sqrt(greater(0, c * bend + b * b) * (secant_squared * per_square));
        x = clamp((b - a * root) * per_bend, 0, size.x);
    }
    return middle + a * x * per_square - sqrt(greater(0, c + (2 * b - bend * x) * x) * per_square);
}

static void capsule_trace(Projector *projector, const Primitive *primitive) {
    const Vec3 size = primitive->solid.solid.size;
    const double slope = primitive->slope;
    /* Where one ball holds the other there is no side. */
    RoundOutline round = {.has_side = fabs(slope) < 1};
    if (round.has_side) {
        const double secant = 1 / sqrt(1 - slope * slope);
        round.side =
            (Cone){size.y * secant, slope * secant, -size.y * slope, size.x - size.z * slope};
    }
    for (int end = 0; end < 2; end++) {
        double facing = 0;
        round.disc_count += primitive_ball_disc(primitive, projector->camera, end * size.x,
                                                end == 0 ? size.y : size.z, (Vec3){1, 0, 0},
                                                &round.discs[round.disc_count], &facing);
    }
    silhouette_trace_round(projector, primitive, &round);
}

static size_t capsule_normals(const Primitive *primitive, Vec3 at, Vec3 *normals) {
    normals[0] = (Vec3){at.x - capsule_nearest_ball(primitive, at), at.y, at.z};
    return 1;
}

static void capsule_wire(Wire *wire, const PlacedSolid *solid) {
    wire_add_rod(wire, solid, true);
}

const ShapeDrawing CAPSULE_DRAWING = {
    .is_rod = true,
    .is_round = true,
    .place = capsule_place,
    .enter = capsule_enter,
    .trace = capsule_trace,
    .shade = toon_shade_balls,
    .separating_normals = capsule_normals,
    .wire = capsule_wire,
};
