#include "render/shadow/shadow_volume.h"

/* Within this share of the limit, the larger end of a capsule is taken to hide the rest. */
static const double NEARLY_ONE = 1 - 1e-9;

/* The most that a frame stretches a length, if it does not shear. */
static double greatest_stretch(const Affine *frame) {
    return greater(vec3_length(affine_transposed_vector(frame, (Vec3){1, 0, 0})),
                   greater(vec3_length(affine_transposed_vector(frame, (Vec3){0, 1, 0})),
                           vec3_length(affine_transposed_vector(frame, (Vec3){0, 0, 1}))));
}

/* The solid's own space is scaled so that no distance in it is more than it is in metres. */
static ShadowVolume volume_of_balls(const Affine *from_sun, Vec3 size) {
    const double unit = 1 / greatest_stretch(from_sun);
    const Vec3 sun = vec3_unit_or(from_sun->z, (Vec3){0, 0, 1});
    const Vec3 x = vec3_perpendicular(sun);
    const Vec3 y = vec3_cross(sun, x);
    const Affine turn = {.x = vec3_scale((Vec3){x.x, y.x, sun.x}, unit),
                         .y = vec3_scale((Vec3){x.y, y.y, sun.y}, unit),
                         .z = vec3_scale((Vec3){x.z, y.z, sun.z}, unit)};
    BallsVolume balls = {.from_sun = affine_multiply(&turn, from_sun),
                         .axis = {x.x, y.x, sun.x},
                         .length = unit * size.x,
                         .radius = unit * size.y,
                         .slope = size.x > 0 ? (size.z - size.y) / size.x : 0};
    const double slope = balls.slope;
    if (!(fabs(slope) < NEARLY_ONE) || size.x == 0) {
        balls.from_sun.origin =
            vec3_add_scaled(balls.from_sun.origin, balls.axis, slope > 0 ? -balls.length : 0);
        balls.radius = unit * greater(size.y, size.z);
        balls.length = 0;
        return (ShadowVolume){.kind = VOLUME_OF_BALLS, .balls = balls};
    }
    const double flat_square = balls.axis.x * balls.axis.x + balls.axis.y * balls.axis.y;
    balls.lead = slope / sqrt(1 - slope * slope);
    if (slope * slope < NEARLY_ONE * flat_square && flat_square > 1 - NEARLY_ONE) {
        balls.per_flat_square = 1 / flat_square;
        balls.flat_lead = slope / (flat_square * sqrt(flat_square - slope * slope));
    } else {
        balls.flat_start = slope > 0 || (slope == 0 && balls.axis.z > 0) ? balls.length : 0;
    }
    return (ShadowVolume){.kind = VOLUME_OF_BALLS, .balls = balls};
}

static ShadowVolume volume_of_ellipsoid(Vec3 radii, const Affine *from_sun) {
    const double largest = greater(radii.x, greater(radii.y, radii.z));
    const double least = SOLID_LEAST_THICKNESS * largest;
    if (!(least > 0)) {
        return (ShadowVolume){.kind = VOLUME_UNKNOWN};
    }
    const Affine to_ball = affine_scaling((Vec3){
        1 / greater(radii.x, least), 1 / greater(radii.y, least), 1 / greater(radii.z, least)});
    const Affine from_sun_to_ball = affine_multiply(&to_ball, from_sun);
    return volume_of_balls(&from_sun_to_ball, (Vec3){0, 1, 1});
}

static ShadowVolume volume_of_box(Vec3 size, const Affine *to_sun) {
    const Vec3 axes[] = {to_sun->x, to_sun->y, to_sun->z};
    const double halves[] = {0.5 * size.x, 0.5 * size.y, 0.5 * size.z};
    BoxVolume box = {.centre = to_sun->origin};
    for (int i = 0; i < 3; i++) {
        box.sides[i] = vec2_unit_or((Vec2){-axes[i].y, axes[i].x}, (Vec2){1, 0});
        for (int k = 0; k < 3; k++) {
            box.half_widths[i] +=
                halves[k] * fabs(vec2_dot(box.sides[i], (Vec2){axes[k].x, axes[k].y}));
        }
        Vec3 normal = vec3_unit_or(vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), axes[i]);
        normal = vec3_scale(normal, normal.z < 0 ? -1 : 1);
        box.faces[i] = (HalfSpace){normal, vec3_dot(normal, box.centre) +
                                               halves[i] * fabs(vec3_dot(normal, axes[i]))};
    }
    return (ShadowVolume){.kind = VOLUME_OF_BOX, .box = box};
}

ShadowVolume shadow_volume_of(Solid solid, const Affine *to_sun, const Affine *from_sun) {
    switch (solid.kind) {
    case SOLID_ELLIPSOID:
        return volume_of_ellipsoid(solid.size, from_sun);
    case SOLID_CAPSULE:
        return volume_of_balls(from_sun, solid.size);
    case SOLID_BOX:
        return volume_of_box(solid.size, to_sun);
    case SOLID_CYLINDER:
    case SOLID_POLYGON:
    case SOLID_LINE:
    case SOLID_MESH:
        break;
    }
    return (ShadowVolume){.kind = VOLUME_UNKNOWN};
}

/* If the ball that is nearest across the rays lies towards the sun, that is the distance. If not,
 * the nearest point of the ray is its start. */
static inline Lanes distance_from_balls(const BallsVolume *balls, Vec3Lanes points_sun) {
    const Vec3Lanes at = lanes_affine_point(&balls->from_sun, points_sun);
    if (balls->length == 0) {
        return lanes3_length((Vec3Lanes){at.x, at.y, lanes_greater(at.z, lanes_of(0))}) -
               balls->radius;
    }
    const Vec3Lanes axis = lanes3_of(balls->axis);
    const Lanes flat = (at.x * axis.x + at.y * axis.y) * balls->per_flat_square +
                       lanes_abs(at.x * axis.y - at.y * axis.x) * balls->flat_lead +
                       balls->flat_start;
    const Lanes across = lanes_clamp(flat, 0, balls->length);
    const LaneMask is_above = at.z > axis.z * across;
    Lanes nearest = lanes3_dot(at, axis);
    if (balls->lead != 0) {
        nearest += balls->lead * lanes3_length(lanes3_add_scaled(at, axis, -nearest));
    }
    const Lanes along = lanes_choose(is_above, lanes_clamp(nearest, 0, balls->length), across);
    Vec3Lanes offset = lanes3_add_scaled(at, axis, -along);
    offset.z = lanes_choose(is_above, offset.z, lanes_of(0));
    return lanes3_length(offset) - (balls->radius + balls->slope * along);
}

static inline Lanes distance_from_box(const BoxVolume *box, Vec3Lanes points_sun) {
    const Vec2Lanes at = {points_sun.x - box->centre.x, points_sun.y - box->centre.y};
    Lanes distance = lanes_of(-INFINITY);
    for (int i = 0; i < 3; i++) {
        const Lanes aside = lanes_abs(at.x * box->sides[i].x + at.y * box->sides[i].y);
        const Lanes height =
            lanes3_dot(points_sun, lanes3_of(box->faces[i].normal)) - box->faces[i].offset;
        distance = lanes_greater(distance, lanes_greater(aside - box->half_widths[i], height));
    }
    return distance;
}

void shadow_volume_lower_distances(const ShadowVolume *volume, double lift,
                                   const Vec3Lanes *points_sun, size_t count,
                                   Lanes *restrict distances) {
    for (size_t i = 0; i < count; i++) {
        const Vec3Lanes points = {points_sun[i].x, points_sun[i].y, points_sun[i].z + lift};
        distances[i] =
            lanes_lesser(distances[i], volume->kind == VOLUME_OF_BOX
                                           ? distance_from_box(&volume->box, points)
                                           : distance_from_balls(&volume->balls, points));
    }
}

double shadow_volume_distance(const ShadowVolume *volume, Vec3 point_sun) {
    const Vec3Lanes points = lanes3_of(point_sun);
    Lanes distances = lanes_of(INFINITY);
    shadow_volume_lower_distances(volume, 0, &points, 1, &distances);
    return distances[0];
}
