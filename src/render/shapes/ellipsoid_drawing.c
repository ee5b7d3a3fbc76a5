#include "render/outline/silhouette.h"
#include "render/outline/wire.h"
#include "render/shading/toon.h"

static bool ellipsoid_place(Primitive *primitive) {
    primitive_place_centred(primitive, 1);
    return true;
}

/* Past the outline, the square root that would have no value is taken as 0. */
static inline Lanes ellipsoid_enter_lanes(const Primitive *primitive, const RayLanes *rays) {
    (void)primitive;
    const Lanes per_square = 1 / lanes3_dot(rays->direction, rays->direction);
    const Lanes middle = -lanes3_dot(rays->origin, rays->direction) * per_square;
    const Vec3Lanes closest = lanes3_add_scaled(rays->origin, rays->direction, middle);
    return middle -
           lanes_sqrt(lanes_greater(lanes_of(0), 1 - lanes3_dot(closest, closest)) * per_square);
}

static double ellipsoid_enter(const Primitive *primitive, const Ray *ray) {
    const RayLanes rays = ray_lanes_of(*ray);
    return ellipsoid_enter_lanes(primitive, &rays)[0];
}

static void ellipsoid_trace(Projector *projector, const Primitive *primitive) {
    RoundOutline round = {0};
    double facing = 0;
    round.disc_count = primitive_ball_disc(primitive, projector->camera, 0, 1, (Vec3){1, 0, 0},
                                           &round.discs[0], &facing);
    silhouette_trace_round(projector, primitive, &round);
}

static size_t ellipsoid_normals(const Primitive *primitive, Vec3 at, Vec3 *normals) {
    (void)primitive;
    normals[0] = at;
    return 1;
}

/* The three rings in its own planes, which show how it turns, and its outline. */
static void ellipsoid_wire(Wire *wire, const PlacedSolid *solid) {
    const Affine *frame = &solid->frame;
    const Vec3 radii = solid->solid.size;
    const Vec3 axes[] = {vec3_scale(frame->x, radii.x), vec3_scale(frame->y, radii.y),
                         vec3_scale(frame->z, radii.z)};
    for (size_t i = 0; i < 3; i++) {
        wire_add_arc(wire, (Disc){frame->origin, axes[i], axes[(i + 1) % 3]}, 0, 2 * PI);
    }
    Primitive primitive = {0};
    Disc outline;
    double facing = 0;
    if (primitive_place(&primitive, wire->projector->camera, solid) &&
        primitive_ball_disc(&primitive, wire->projector->camera, 0, 1, (Vec3){1, 0, 0}, &outline,
                            &facing)) {
        wire_add_arc(wire, outline, 0, 2 * PI);
    }
}

const ShapeDrawing ELLIPSOID_DRAWING = {
    .is_round = true,
    .place = ellipsoid_place,
    .enter = ellipsoid_enter,
    .enter_lanes = ellipsoid_enter_lanes,
    .trace = ellipsoid_trace,
    .shade = toon_shade_balls,
    .separating_normals = ellipsoid_normals,
    .wire = ellipsoid_wire,
};
