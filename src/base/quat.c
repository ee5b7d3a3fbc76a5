#include "base/quat.h"

#include "base/elementary.h"

#include <string.h>

/* Below this sine, an arc is as good as its chord, and two Euler axes are as good as one. */
static const double TINY_SINE = 1e-7;

static Quat normalized(Quat q) {
    const double length = sqrt(quat_dot(q, q));
    return (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Sums and differences across the diagonal give the quaternion times four times any one of its
 * parts. The largest part is the safe one to take. */
Quat quat_from_frame(const Affine *frame) {
    const Vec3 x = frame->x;
    const Vec3 y = frame->y;
    const Vec3 z = frame->z;
    if (x.x + y.y + z.z > 0) {
        return normalized((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x >= y.y && x.x >= z.z) {
        return normalized((Quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y >= z.z) {
        return normalized((Quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    }
    return normalized((Quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Affine quat_to_frame(Quat q, Vec3 origin) {
    return (Affine){.x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.z * q.w),
                          2 * (q.x * q.z - q.y * q.w)},
                    .y = {2 * (q.x * q.y - q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z),
                          2 * (q.y * q.z + q.x * q.w)},
                    .z = {2 * (q.x * q.z + q.y * q.w), 2 * (q.y * q.z - q.x * q.w),
                          1 - 2 * (q.x * q.x + q.y * q.y)},
                    .origin = origin};
}

Quat quat_slerp(Quat from, Quat to, double share) {
    to = quat_near(to, from);
    const double cosine = lesser(quat_dot(from, to), 1);
    const double sine = sqrt((1 - cosine) * (1 + cosine));
    double of_from = 1 - share;
    double of_to = share;
    if (sine > TINY_SINE) {
        const SinCos part = exact_sincos(share * exact_atan2(sine, cosine));
        of_to = part.sin / sine;
        of_from = part.cos - cosine * of_to;
    }
    return normalized((Quat){from.x * of_from + to.x * of_to, from.y * of_from + to.y * of_to,
                             from.z * of_from + to.z * of_to, from.w * of_from + to.w * of_to});
}

/* The unit vector across an axis that is nearest to v; the fallback where v lies along the axis. */
static Vec3 unit_across(Vec3 v, Vec3 axis, Vec3 fallback) {
    const Vec3 across = vec3_across(v, axis);
    return vec3_length(across) > TINY_SINE * vec3_length(v) ? vec3_unit_or(across, fallback)
                                                            : fallback;
}

FrameParts quat_split_frame(const Affine *frame) {
    /* An axis that is scaled to nothing takes its direction from the others. */
    const Vec3 survivor = vec3_unit_or(frame->y, vec3_unit_or(frame->z, (Vec3){0, 0, 1}));
    Affine axes = {0};
    axes.x = vec3_unit_or(frame->x, vec3_unit_or(vec3_cross(frame->y, frame->z),
                                                 unit_across((Vec3){1, 0, 0}, survivor,
                                                             vec3_perpendicular(survivor))));
    axes.y =
        unit_across(frame->y, axes.x,
                    unit_across(vec3_cross(frame->z, axes.x), axes.x, vec3_perpendicular(axes.x)));
    axes.z = vec3_cross(axes.x, axes.y);
    return (FrameParts){.translation = frame->origin,
                        .rotation = quat_from_frame(&axes),
                        .scale = {vec3_dot(frame->x, axes.x), vec3_dot(frame->y, axes.y),
                                  vec3_dot(frame->z, axes.z)}};
}

Affine quat_join_frame(const FrameParts *parts) {
    const Affine rigid = quat_to_frame(parts->rotation, parts->translation);
    const Affine scaling = affine_scaling(parts->scale);
    return affine_multiply(&rigid, &scaling);
}

static Vec3 wound_near(Vec3 angles_deg, Vec3 near_deg) {
    const Vec3 turns = vec3_scale(vec3_sub(near_deg, angles_deg), 1.0 / 360);
    return vec3_add_scaled(angles_deg, (Vec3){round(turns.x), round(turns.y), round(turns.z)}, 360);
}

/* Rz Rx Ry has the y axis (-sin z cos x, cos z cos x, sin x), which gives z and x. Undoing z from
 * the x and z axes then leaves cos y and sin y as their first parts. */
static Vec3 zxy_angles_deg(Quat q, Vec3 near_deg) {
    const Affine frame = quat_to_frame(q, (Vec3){0, 0, 0});
    const double cos_x = vec2_length((Vec2){frame.y.x, frame.y.y});
    const double z_deg =
        cos_x > TINY_SINE ? degrees(exact_atan2(-frame.y.x, frame.y.y)) : near_deg.z;
    const SinCos z = exact_sincos_deg(z_deg);
    const double x_deg = degrees(exact_atan2(frame.y.z, cos_x));
    const double y_deg = degrees(
        exact_atan2(z.cos * frame.z.x + z.sin * frame.z.y, z.cos * frame.x.x + z.sin * frame.x.y));

    const Vec3 direct = wound_near((Vec3){x_deg, y_deg, z_deg}, near_deg);
    const Vec3 flipped = wound_near((Vec3){180 - x_deg, y_deg + 180, z_deg + 180}, near_deg);
    return vec3_distance(flipped, near_deg) < vec3_distance(direct, near_deg) ? flipped : direct;
}

void turn_order_add(TurnOrder *order, int axis) {
    if (order->count < 3 && memchr(order->axes, axis, order->count) == NULL) {
        order->axes[order->count++] = (uint8_t)axis;
    }
}

/* Renaming the axes makes any order z, x, y. A renaming that mirrors space reverses every turn. */
Vec3 quat_to_angles_deg(Quat q, TurnOrder order, Vec3 near_deg) {
    for (int i = 0; i < 3; i++) {
        turn_order_add(&order, (i + 2) % 3);
    }
    const int z = order.axes[0];
    const int x = order.axes[1];
    const int y = order.axes[2];
    const double sign = (z + 1) % 3 == x ? 1 : -1;
    const double turn[] = {sign * q.x, sign * q.y, sign * q.z};
    const double near[] = {sign * near_deg.x, sign * near_deg.y, sign * near_deg.z};
    const Vec3 renamed =
        zxy_angles_deg((Quat){turn[x], turn[y], turn[z], q.w}, (Vec3){near[x], near[y], near[z]});
    double angles[3] = {0};
    angles[x] = sign * renamed.x;
    angles[y] = sign * renamed.y;
    angles[z] = sign * renamed.z;
    return (Vec3){angles[0], angles[1], angles[2]};
}
