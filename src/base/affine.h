/* A frame in space: three axes and an origin, the columns of a 3 by 4 matrix. */
#ifndef KINRENDER_BASE_AFFINE_H
#define KINRENDER_BASE_AFFINE_H

#include "base/elementary.h"
#include "base/vec.h"

typedef struct {
    Vec3 x, y, z, origin;
} Affine;

static inline Affine affine_translation(Vec3 offset) {
    return (Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, offset};
}
static inline Affine affine_identity(void) {
    return affine_translation((Vec3){0, 0, 0});
}
static inline Affine affine_scaling(Vec3 factors) {
    return (Affine){{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}, {0, 0, 0}};
}

static inline Vec3 affine_vector(const Affine *frame, Vec3 local) {
    const Vec3 along_x = vec3_scale(frame->x, local.x);
    return vec3_add_scaled(vec3_add_scaled(along_x, frame->y, local.y), frame->z, local.z);
}

static inline Vec3 affine_point(const Affine *frame, Vec3 local) {
    return vec3_add(affine_vector(frame, local), frame->origin);
}

/* By the transposed axes: undoes a rotation, and carries a normal through an inverse frame. */
static inline Vec3 affine_transposed_vector(const Affine *frame, Vec3 v) {
    return (Vec3){vec3_dot(frame->x, v), vec3_dot(frame->y, v), vec3_dot(frame->z, v)};
}

static inline Affine affine_multiply(const Affine *outer, const Affine *inner) {
    return (Affine){affine_vector(outer, inner->x), affine_vector(outer, inner->y),
                    affine_vector(outer, inner->z), affine_point(outer, inner->origin)};
}

static inline double affine_determinant(const Affine *frame) {
    return vec3_dot(frame->x, vec3_cross(frame->y, frame->z));
}

bool affine_is_finite(const Affine *frame);

/* False, with the result untouched, for a frame that is squashed flat. */
bool affine_invert(const Affine *frame, Affine *inverse);

/* Counter-clockwise, seen from the positive end of the unit axis. */
Affine affine_rotation(Vec3 axis, double angle_rad);

/* The shortest rotation that takes one unit vector to another. */
Affine affine_rotation_between(Vec3 from, Vec3 to);

/* Turns two axes in their plane, the first towards the second. */
static inline void turn_axes(Vec3 *first, Vec3 *second, SinCos angle) {
    const Vec3 turned = vec3_add_scaled(vec3_scale(*first, angle.cos), *second, angle.sin);
    *second = vec3_add_scaled(vec3_scale(*second, angle.cos), *first, -angle.sin);
    *first = turned;
}

#endif
