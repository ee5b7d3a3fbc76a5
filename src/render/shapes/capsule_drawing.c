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
static inline Lanes capsule_enter_lanes(const Primitive *primitive, const RayLanes *rays) {
    const Vec3 size = primitive->solid.solid.size;
    const Lanes zero = lanes_of(0);
    const Lanes per_square = 1 / lanes3_dot(rays->direction, rays->direction);
    const double slope = primitive->slope;
    const Lanes middle = -lanes3_dot(rays->origin, rays->direction) * per_square;
    const Vec3Lanes closest = lanes3_add_scaled(rays->origin, rays->direction, middle);
    const Lanes a = rays->direction.x;
    const Lanes b = size.y * slope + closest.x;
    const Lanes c = size.y * size.y - lanes3_dot(closest, closest);
    const Lanes bend = 1 - a * a * per_square - slope * slope;

    const Lanes square = lanes_greater(zero, c * bend + b * b);
    const Lanes root = lanes_sqrt(square * (primitive->secant_squared * per_square));
    Lanes x = lanes_clamp((b - a * root) * (1 / bend), 0, size.x);
    if (!(fabs(slope) < 1) || lanes_bits(~(bend > 0)) != 0) {
        const Lanes end = slope == 0 ? lanes_choose(a < 0, lanes_of(size.x), zero)
                                     : lanes_of(slope > 0 ? size.x : 0);
        x = fabs(slope) < 1 ? lanes_choose((bend > 0) | ((bend < 0) & (a * slope > 0)), x, end)
                            : end;
    }
    return middle + a * x * per_square -
           lanes_sqrt(lanes_greater(zero, c + (2 * b - bend * x) * x) * per_square);
}

static double capsule_enter(const Primitive *primitive, const Ray *ray) {
    const RayLanes rays = ray_lanes_of(*ray);
    return capsule_enter_lanes(primitive, &rays)[0];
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
    normals[0] = (Vec3){at.x - capsule_nearest_ball(primitive, lanes3_of(at))[0], at.y, at.z};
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
    .enter_lanes = capsule_enter_lanes,
    .trace = capsule_trace,
    .shade = toon_shade_balls,
    .separating_normals = capsule_normals,
    .wire = capsule_wire,
};
