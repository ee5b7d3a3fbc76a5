#include "base/affine.h"

#include "base/elementary.h"

bool affine_is_finite(const Affine *frame) {
    return vec3_is_finite(frame->x) && vec3_is_finite(frame->y) && vec3_is_finite(frame->z) &&
           vec3_is_finite(frame->origin);
}

bool affine_invert(const Affine *frame, Affine *inverse) {
    const double determinant = affine_determinant(frame);
    if (!(fabs(determinant) > 1e-200)) {
        return false;
    }
    const Vec3 row_x = vec3_scale(vec3_cross(frame->y, frame->z), 1 / determinant);
    const Vec3 row_y = vec3_scale(vec3_cross(frame->z, frame->x), 1 / determinant);
    const Vec3 row_z = vec3_scale(vec3_cross(frame->x, frame->y), 1 / determinant);
    Affine result = {.x = {row_x.x, row_y.x, row_z.x},
                     .y = {row_x.y, row_y.y, row_z.y},
                     .z = {row_x.z, row_y.z, row_z.z}};
    result.origin = vec3_scale(affine_vector(&result, frame->origin), -1);
    if (!affine_is_finite(&result)) {
        return false;
    }
    *inverse = result;
    return true;
}

/* Rodrigues: v cos + (axis x v) sin + axis (axis . v)(1 - cos). */
static Vec3 turned(Vec3 v, Vec3 axis, double sine, double cosine) {
    const Vec3 in_plane = vec3_add_scaled(vec3_scale(v, cosine), vec3_cross(axis, v), sine);
    return vec3_add_scaled(in_plane, axis, vec3_dot(axis, v) * (1 - cosine));
}

static Affine rotation(Vec3 axis, double sine, double cosine) {
    return (Affine){.x = turned((Vec3){1, 0, 0}, axis, sine, cosine),
                    .y = turned((Vec3){0, 1, 0}, axis, sine, cosine),
                    .z = turned((Vec3){0, 0, 1}, axis, sine, cosine)};
}

Affine affine_rotation(Vec3 axis, double angle_rad) {
    const SinCos angle = exact_sincos(angle_rad);
    return rotation(axis, angle.sin, angle.cos);
}

Affine affine_rotation_between(Vec3 from, Vec3 to) {
    const Vec3 normal = vec3_across(vec3_cross(from, to), from);
    const double sine = vec3_length(normal);
    const Vec3 axis = sine > 1e-12 ? vec3_scale(normal, 1 / sine) : vec3_perpendicular(from);
    return rotation(axis, sine, vec3_dot(from, to));
}
