#include "sim/gait/leap.h"

#include "sim/gait/swing_arc.h"

/* The feet tuck up by a share of the hip's height, or of the jump's if that is less. */
static const double TUCK = 0.26;
static const double TUCK_PER_HEIGHT = 0.55;

/* A foot takes this long to go from the ground's speed to the body's. */
static const double CATCH_UP_S = 0.08;

static const double AIR_SLACK = 0.02; /* of the leg's length */

static Affine relative_to(const Affine *frame, const Affine *inner) {
    Affine inverse = affine_identity();
    affine_invert(frame, &inverse);
    return affine_multiply(&inverse, inner);
}

static double sole_height(const Limb *limb, const Affine *frame) {
    return lesser(affine_point(frame, limb->to_heel).y, affine_point(frame, limb->to_toe).y);
}

LeapFoot leap_foot_between(const Limb *limb, const Foot *foot, const Affine *frame,
                           const Foot *next, const Affine *next_frame, double heading,
                           double elapsed_s) {
    LeapFoot result = {.foot = *foot, .sole_world = sole_height(limb, &foot->frame)};
    result.foot.frame = relative_to(frame, &foot->frame);
    result.foot.heading -= heading;
    const Vec3 moved =
        vec3_sub(relative_to(next_frame, &next->frame).origin, result.foot.frame.origin);
    result.velocity = vec3_scale(moved, 1 / elapsed_s);
    return result;
}

/* The landing falls on a step, and in a pose that the gait chooses, so the parabola misses it by a
 * little. That is made up late, which leaves the top as high as was asked. */
BodyPose leap_body_pose(const Leap *leap, double progress) {
    const double total_s = leap->duration_s;
    const double time_s = progress * total_s;
    const double miss = leap->to.height - leap->from.height -
                        total_s * (leap->launch_speed - GRAVITY * total_s / 2);
    BodyPose pose = body_pose_mix(&leap->from, &leap->to, smoothstep(0, 1, progress));
    const double height = leap->from.height + time_s * (leap->launch_speed - GRAVITY * time_s / 2) +
                          miss * progress * progress * progress;
    pose.level += height - pose.height;
    pose.height = height;
    pose.pitch += leap->tilt * exact_sin(2 * PI * progress);
    return pose;
}

double leap_tuck(const Leap *leap, const Rig *rig, double progress) {
    const double height = leap->launch_speed * leap->launch_speed / (2 * GRAVITY);
    const double parabola = 4 * progress * (1 - progress);
    return lesser(TUCK * lesser(rig->hip_height, rig->leg_length), TUCK_PER_HEIGHT * height) *
           parabola * parabola;
}

/* Axes of unit length, mixed and made square again. */
static Affine rotation_between(const Affine *frame, const Affine *from, const Affine *to,
                               double share) {
    const Vec3 x =
        vec3_unit_or(affine_vector(frame, vec3_mix(from->x, to->x, share)), (Vec3){1, 0, 0});
    const Vec3 z =
        vec3_unit_or(vec3_across(affine_vector(frame, vec3_mix(from->z, to->z, share)), x),
                     vec3_perpendicular(x));
    return (Affine){.x = x, .y = vec3_cross(z, x), .z = z};
}

Foot leap_foot(const Leap *leap, const Rig *rig, int32_t leg, const Affine *frame, double heading,
               double progress) {
    const Foot *from = &leap->leaving[leg].foot;
    const Foot *to = &leap->arriving[leg].foot;
    const double eased = smoothstep(0, 1, progress);
    const double catch_up = lesser(CATCH_UP_S / leap->duration_s, 0.5);
    Vec3 place = vec3_mix(from->frame.origin, to->frame.origin, eased);
    place = vec3_add_scaled(place, leap->leaving[leg].velocity,
                            leap->duration_s * swing_coast(progress, catch_up));
    place = vec3_add_scaled(place, leap->arriving[leg].velocity,
                            -leap->duration_s * swing_coast(1 - progress, catch_up));
    place.y += leap_tuck(leap, rig, progress) / rig->scale;

    const double clear = smoothstep(0, catch_up, lesser(progress, 1 - progress));
    Foot foot = {.frame = rotation_between(frame, &from->frame, &to->frame, eased),
                 .heading = heading + mix(from->heading, to->heading, eased),
                 .slack = mix(from->slack, to->slack, eased) +
                          clear * AIR_SLACK * rig->limbs[leg].length,
                 .swing = mix(mix(from->swing, to->swing, eased), 1, swing_bump(progress))};
    foot.frame.origin = affine_point(frame, place);

    /* A foot that was on its way down at take-off would go on into the ground, and likewise in
     * reverse at the landing. */
    const double floor_world = progress < 0.5
                                   ? lesser(leap->leaving[leg].sole_world, leap->from.level)
                                   : lesser(leap->arriving[leg].sole_world, leap->to.level);
    const double nearness = 1 - smoothstep(catch_up / 2, catch_up, lesser(progress, 1 - progress));
    foot.frame.origin.y +=
        nearness * greater(floor_world - sole_height(&rig->limbs[leg], &foot.frame), 0);
    return foot;
}
