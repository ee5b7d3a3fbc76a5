#include "sim/rig/limb.h"

#include "kin/two_link.h"
#include "sim/rig/root_state.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 DOWN = {0, -1, 0};

/* A foot this near to where it should be still counts as held. */
static const double HELD_WITHIN_M = 2e-4;

static const double MOST_SLACK = 0.04; /* of the leg's length */

Vec3 limb_bend(Vec3 root, Vec3 middle, Vec3 end, Vec3 fallback) {
    const Vec3 upper = vec3_sub(middle, root);
    const Vec3 direction = vec3_unit_or(vec3_sub(end, root), vec3_unit_or(upper, DOWN));
    Vec3 across = vec3_across(upper, direction);
    if (vec3_length(across) <= 1e-7 * vec3_length(upper)) {
        across = vec3_across(fallback, direction);
        if (vec3_length(across) <= 1e-7 * vec3_length(fallback)) {
            return vec3_perpendicular(direction);
        }
    }
    return vec3_unit_or(across, FORWARD);
}

static Vec3 vector_in(const Affine *frame, Vec3 vector) {
    Affine inverse = affine_identity();
    affine_invert(frame, &inverse);
    return affine_vector(&inverse, vector);
}

static void measure_foot(Limb *limb, const Affine *joints) {
    const Vec3 end = joints[limb->end].origin;
    const Vec3 sole = vec3_sub(joints[limb->toe].origin, joints[limb->heel].origin);
    limb->sole_length = vec3_length(sole);
    limb->along = vec3_unit_or((Vec3){sole.x, 0, sole.z}, FORWARD);
    const Affine levelling = affine_rotation_between(vec3_unit_or(sole, FORWARD), limb->along);
    limb->foot_rest = affine_multiply(&levelling, &joints[limb->end]);
    limb->foot_rest.origin = (Vec3){0, 0, 0};
    limb->to_heel = affine_vector(&levelling, vec3_sub(joints[limb->heel].origin, end));
    limb->to_toe = affine_vector(&levelling, vec3_sub(joints[limb->toe].origin, end));
    limb->home = map_point(vec3_add(end, limb->to_heel));
}

Limb limb_measure(const Scene *scene, const Leg *leg, const Affine *joints_at_rest) {
    Limb limb = {.end = leg->end, .heel = leg->heel, .toe = leg->toe, .phase = leg->phase};
    limb.knee = scene->joints.items[limb.end].parent;
    limb.hip = scene->joints.items[limb.knee].parent;
    const Vec3 hip = joints_at_rest[limb.hip].origin;
    const Vec3 knee = joints_at_rest[limb.knee].origin;
    const Vec3 end = joints_at_rest[limb.end].origin;
    limb.hip_rest = hip;
    limb.upper = vec3_distance(hip, knee);
    limb.lower = vec3_distance(knee, end);
    const double length = limb.upper + limb.lower;
    limb.slack = lesser(MOST_SLACK * length, (length - vec3_distance(hip, end)) / 4);
    limb.direction = vec3_unit_or(vec3_sub(end, hip), DOWN);

    limb.bend_is_fixed = vec3_length(leg->bend) > 0;
    const Vec3 posed = limb_bend(hip, knee, end, limb.bend_is_fixed ? leg->bend : FORWARD);
    limb.bend = vec3_unit_or(leg->bend, posed);
    /* A knee that is asked to bend against its pose folds through the hinge and does not twist. */
    const Vec3 hinge =
        vec3_scale(vec3_cross(limb.direction, posed), vec3_dot(posed, limb.bend) < 0 ? -1 : 1);
    limb.hinge_in_hip = vector_in(&joints_at_rest[limb.hip], hinge);
    limb.hinge_in_knee = vector_in(&joints_at_rest[limb.knee], hinge);
    measure_foot(&limb, joints_at_rest);
    return limb;
}

static Affine bone_axes(Vec3 bone, Vec3 hinge) {
    const Vec3 along = vec3_unit_or(bone, DOWN);
    const Vec3 across = vec3_across(hinge, along);
    const Vec3 axis =
        vec3_length(across) > 1e-9 ? vec3_unit_or(across, FORWARD) : vec3_perpendicular(along);
    return (Affine){.x = along, .y = vec3_cross(axis, along), .z = axis};
}

/* The rotation that takes one set of unit axes to another. */
static Affine rotation_onto(const Affine *from, const Affine *to) {
    return (Affine){.x = affine_vector(to, (Vec3){from->x.x, from->y.x, from->z.x}),
                    .y = affine_vector(to, (Vec3){from->x.y, from->y.y, from->z.y}),
                    .z = affine_vector(to, (Vec3){from->x.z, from->y.z, from->z.z})};
}

static Affine swing_bone(const Scene *scene, Affine *joints, int32_t joint, int32_t child,
                         Vec3 hinge_in_joint, const Vec3 ends[2], Vec3 hinge) {
    const Affine from = bone_axes(vec3_sub(joints[child].origin, joints[joint].origin),
                                  affine_vector(&joints[joint], hinge_in_joint));
    const Affine to = bone_axes(vec3_sub(ends[1], ends[0]), hinge);
    const Affine rotation = rotation_onto(&from, &to);
    fk_swing(scene, joints, joint, child, &rotation, ends[0]);
    return rotation;
}

static Vec3 knee_direction(const Limb *limb, const Foot *foot, Vec3 direction) {
    const Affine facing = heading_frame((Vec3){0, 0, 0}, foot->heading, 1);
    const Vec3 bend = affine_vector(&facing, limb->bend);
    if (limb->bend_is_fixed) {
        return bend;
    }
    const Affine swing =
        affine_rotation_between(affine_vector(&facing, limb->direction), direction);
    return affine_vector(&swing, bend);
}

/* Near full reach the knee moves as the root of what is left, so what is left must never run out.
 */
static Vec3 eased_target(const Limb *limb, Vec3 hip, Vec3 target) {
    const double distance = vec3_distance(hip, target);
    const double excess = distance - (limb->upper + limb->lower - limb->slack);
    if (!(excess > 0) || !(limb->slack > 0)) {
        return target;
    }
    return vec3_mix(hip, target, 1 - excess * excess / (excess + limb->slack) / distance);
}

bool limb_place(const Scene *scene, const Limb *limb, const Foot *foot, Pose *pose) {
    Affine *joints = pose->joints;
    const Vec3 hip = joints[limb->hip].origin;
    const Vec3 target = foot->frame.origin;
    const Vec3 direction = vec3_unit_or(vec3_sub(target, hip), DOWN);
    const Vec3 bend = knee_direction(limb, foot, direction);
    const TwoLinkPose solved =
        two_link_solve(hip, foot->eases_out ? eased_target(limb, hip, target) : target,
                       vec3_add(hip, bend), vec3_distance(hip, joints[limb->knee].origin),
                       vec3_distance(joints[limb->knee].origin, joints[limb->end].origin));

    const Vec3 hinge = vec3_cross(direction, bend);
    const Vec3 points[] = {hip, solved.middle, solved.end};
    swing_bone(scene, joints, limb->hip, limb->knee, limb->hinge_in_hip, points, hinge);
    Affine rotation =
        swing_bone(scene, joints, limb->knee, limb->end, limb->hinge_in_knee, points + 1, hinge);
    Affine unposed;
    if ((limb->heel != limb->end || limb->toe != limb->end) &&
        affine_invert(&joints[limb->end], &unposed)) {
        const Affine wanted = affine_multiply(&foot->frame, &limb->foot_rest);
        rotation = affine_multiply(&wanted, &unposed);
    }
    fk_swing(scene, joints, limb->end, NONE, &rotation, solved.end);

    const bool reached = vec3_distance(solved.end, target) < HELD_WITHIN_M;
    pose->contacts[limb->heel] = reached && foot->heel_is_down;
    pose->contacts[limb->toe] =
        reached && (foot->toe_is_down || (limb->toe == limb->heel && foot->heel_is_down));
    return reached;
}
