#include "render/visibility/separating_plane.h"

/* Primitives that overlap by a smaller share of their depth only rest on each other. */
static const double RESTING_SHARE = 1e-9;

/* Primitives that are together thinner than this share of their depth lie in one plane. */
static const double COPLANAR_SHARE = 1e-5;

/* Whether the sides of one oriented box leave the other wholly outside. */
static bool excludes(const OrientedBox *own, const OrientedBox *other) {
    const double cosine = vec2_dot(own->axis, other->axis);
    const double sine = vec2_cross(own->axis, other->axis);
    const Vec2 middle = vec2_mix(other->rect.low, other->rect.high, 0.5);
    const Vec2 half = vec2_sub(other->rect.high, middle);
    const Vec2 centre = turned_by(middle, (SinCos){sine, cosine});
    const Vec2 reach = {half.x * fabs(cosine) + half.y * fabs(sine),
                        half.x * fabs(sine) + half.y * fabs(cosine)};
    return !rect_meets(own->rect, (Rect){vec2_sub(centre, reach), vec2_add(centre, reach)});
}

bool oriented_boxes_meet(const OrientedBox *a, const OrientedBox *b) {
    return !excludes(a, b) && !excludes(b, a);
}

static double share_nearest(Vec3 offset, Vec3 along) {
    const double square = vec3_dot(along, along);
    return square > 0 ? clamp(vec3_dot(offset, along) / square, 0, 1) : 0;
}

void segments_closest(const Vec3 a[2], const Vec3 b[2], Vec3 *on_a, Vec3 *on_b) {
    const Vec3 along_a = vec3_sub(a[1], a[0]);
    const Vec3 along_b = vec3_sub(b[1], b[0]);
    const Vec3 normal = vec3_cross(along_a, along_b);
    const double square = vec3_dot(normal, normal);
    const Vec3 swept = vec3_cross(vec3_sub(b[0], a[0]), along_b);
    const double share = square > 0 ? clamp(vec3_dot(swept, normal) / square, 0, 1) : 0.5;

    *on_a = vec3_add_scaled(a[0], along_a, share);
    *on_b = vec3_add_scaled(b[0], along_b, share_nearest(vec3_sub(*on_a, b[0]), along_b));
    *on_a = vec3_add_scaled(a[0], along_a, share_nearest(vec3_sub(*on_b, a[0]), along_a));
}

/* Tries the planes whose normal points from `low` to `high`. The primitive on the eye's side is in
 * front, and `low` counts as the first. */
static Precedence try_normal(const Primitive *low, const Primitive *high, Vec3 normal,
                             const Camera *camera) {
    const Vec3 back = vec3_scale(normal, -1);
    const double low_top = solid_extent(&low->solid, normal);
    const double high_bottom = -solid_extent(&high->solid, back);
    const double scale = lesser(low->farthest, high->farthest) * vec3_length(normal);
    if (!(high_bottom - low_top > -RESTING_SHARE * scale)) {
        return INTERSECTING;
    }
    if (high_bottom - low_top < COPLANAR_SHARE * scale &&
        solid_extent(&high->solid, normal) + solid_extent(&low->solid, back) <
            COPLANAR_SHARE * scale) {
        return INTERSECTING;
    }
    const bool eye_is_low = camera->ortho_width > 0 ? normal.z > 0 : low_top + high_bottom > 0;
    return eye_is_low ? FIRST_IN_FRONT : SECOND_IN_FRONT;
}

/* Tries the normals that the first primitive's own surface suggests, facing a point of the second.
 */
static Precedence try_own_normals(const Primitive *own, const Primitive *other, Vec3 point,
                                  const Camera *camera) {
    const Vec3 at = affine_point(&own->inverse, point);
    Vec3 normals[MOST_SEPARATING_NORMALS];
    const size_t count = own->drawing->separating_normals(own, at, normals);
    Precedence found = INTERSECTING;
    for (size_t i = 0; i < count && found == INTERSECTING; i++) {
        found = try_normal(own, other, affine_transposed_vector(&own->inverse, normals[i]), camera);
    }
    return found;
}

Precedence primitives_precedence(const Primitive *first, const Primitive *second,
                                 const Camera *camera) {
    if (first->farthest * (1 + COPLANAR_SHARE) < second->nearest) {
        return FIRST_IN_FRONT;
    }
    if (second->farthest * (1 + COPLANAR_SHARE) < first->nearest) {
        return SECOND_IN_FRONT;
    }
    Vec3 on_first;
    Vec3 on_second;
    segments_closest(first->spine, second->spine, &on_first, &on_second);
    Precedence found = try_normal(first, second, vec3_sub(on_second, on_first), camera);
    if (found == INTERSECTING) {
        found = try_own_normals(first, second, on_second, camera);
    }
    if (found != INTERSECTING) {
        return found;
    }
    found = try_own_normals(second, first, on_first, camera);
    return found == INTERSECTING     ? INTERSECTING
           : found == FIRST_IN_FRONT ? SECOND_IN_FRONT
                                     : FIRST_IN_FRONT;
}
