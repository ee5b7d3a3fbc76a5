#include "sim/rig/local_transform.h"

/* The way through the rest rotation is taken until it is 50 degrees past half a turn. This is the
 * sine of half of that. */
static const double REST_BIAS = 0.42;

LocalTransform local_transform_split(const Affine *frame) {
    const FrameParts parts = quat_split_frame(frame);
    const Affine axes = quat_to_frame(parts.rotation, parts.translation);
    return (LocalTransform){
        parts,
        {vec3_dot(frame->y, axes.x), vec3_dot(frame->z, axes.x), vec3_dot(frame->z, axes.y)}};
}

Affine local_transform_join(const LocalTransform *local) {
    const Affine rigid = quat_to_frame(local->parts.rotation, local->parts.translation);
    const Vec3 scale = local->parts.scale;
    const Affine stretch = {.x = {scale.x, 0, 0},
                            .y = {local->shear.x, scale.y, 0},
                            .z = {local->shear.y, local->shear.z, scale.z}};
    return affine_multiply(&rigid, &stretch);
}

static Quat mix_rotations(Quat from, Quat to, double share, Quat rest) {
    from = quat_near(from, rest);
    to = quat_near(to, rest);
    const double cosine = quat_dot(from, to);
    if (cosine >= 0 || cosine < -REST_BIAS * quat_dot(from, rest)) {
        return quat_slerp(from, to, share);
    }
    /* Each half of the longer way is a short one. */
    const double length = sqrt(2 + 2 * cosine);
    const Quat middle = {(from.x + to.x) / length, (from.y + to.y) / length,
                         (from.z + to.z) / length, (from.w + to.w) / length};
    return share < 0.5 ? quat_slerp(from, middle, 2 * share)
                       : quat_slerp(middle, to, 2 * share - 1);
}

LocalTransform local_transform_mix(const LocalTransform *from, const LocalTransform *to,
                                   double share, Quat rest) {
    const FrameParts *a = &from->parts;
    const FrameParts *b = &to->parts;
    return (LocalTransform){
        .parts = {.translation = vec3_mix(a->translation, b->translation, share),
                  .rotation = mix_rotations(a->rotation, b->rotation, share, rest),
                  .scale = vec3_mix(a->scale, b->scale, share)},
        .shear = vec3_mix(from->shear, to->shear, share)};
}
