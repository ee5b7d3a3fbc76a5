#include "render/outline/silhouette.h"
#include "render/outline/wire.h"
#include "render/shading/toon.h"

static bool ellipsoid_place(Primitive *primitive) {
    primitive_place_centred(primitive, 1);
    return true;
}

/* Past the outline, the square root that would have no value is taken as 0. */
static double ellipsoid_enter(const Primitive *primitive, const Ray *ray) {
    (void)primitive;
    const double per_square = 1 / vec3_dot(ray->direction, ray->direction);
    const double middle = -vec3_dot(ray->origin, ray->direction) * per_square;
    const Vec3 closest = vec3_add_scaled(ray->origin, ray->direction, middle);
    return middle - sqrt(greater(0, 1 - vec3_dot(closest, closest)) * per_square);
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
    .trace = ellipsoid_trace,
    .shade = toon_shade_balls,
    .separating_normals = ellipsoid_normals,
    .wire = ellipsoid_wire,
};
