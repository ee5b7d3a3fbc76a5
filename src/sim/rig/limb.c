#include "sim/rig/limb.h"

#include "kin/fold.h"
#include "kin/two_link.h"
#include "sim/model/link_chain.h"
#include "sim/rig/root_state.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 DOWN = {0, -1, 0};

/* A foot this near to where it should be still counts as held. */
static const double HELD_WITHIN_M = 2e-4;

static const double MOST_SLACK = 0.04; /* of the leg's length */

/* Radians: a bend of less is none, and each bend of a leg that was posed with none. */
static const double STRAIGHT = 1e-3;
static const double ZIGZAG = 0.5;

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

/* A leg that is posed straight has no proportions to keep, so it folds as an even zigzag. */
static void measure_folds(Limb *limb, const Affine *joints, Vec3 hinge) {
    double sharpest = 0;
    Vec3 above = limb->direction;
    for (int32_t i = 0; i < limb->links; i++) {
        const Vec3 bone =
            vec3_sub(joints[limb->joints[i + 1]].origin, joints[limb->joints[i]].origin);
        const Vec3 along = vec3_unit_or(vec3_across(bone, hinge), above);
        limb->folds[i] =
            i == 0 ? 0
                   : exact_atan2(vec3_dot(vec3_cross(above, along), hinge), vec3_dot(above, along));
        sharpest = greater(sharpest, fabs(limb->folds[i]));
        above = along;
    }
    for (int32_t i = 1; i < limb->links && sharpest < STRAIGHT; i++) {
        limb->folds[i] = i % 2 == 1 ? -ZIGZAG : ZIGZAG;
    }
}

/* The first inner joint that stands out of line, which shows the plane that the leg bends in. */
static Vec3 posed_knee(const Limb *limb, const Affine *joints) {
    const Vec3 hip = joints[limb->hip].origin;
    Vec3 knee = joints[limb->joints[1]].origin;
    for (int32_t i = 2; i < limb->links; i++) {
        if (vec3_length(vec3_across(vec3_sub(knee, hip), limb->direction)) <
            STRAIGHT * limb->length) {
            knee = joints[limb->joints[i]].origin;
        }
    }
    return knee;
}

Limb limb_measure(const Scene *scene, const Leg *leg, const Affine *joints_at_rest) {
    const bool is_robots = scene->actors.items[scene->joints.items[leg->end].actor].robot != NULL;
    Limb limb = {.end = leg->end,
                 .has_sole = leg->heel != leg->end || leg->toe != leg->end,
                 .loose_foot = NONE,
                 .robot_body = is_robots ? leg->on_robot.body : NONE,
                 .heel = leg->heel,
                 .toe = leg->toe,
                 .links = leg->links,
                 .phase = leg->phase,
                 .curl = radians(leg->curl_deg)};
    limb.joints[limb.links] = limb.end;
    for (int32_t i = limb.links - 1; i >= 0; i--) {
        limb.joints[i] = !is_robots ? scene->joints.items[limb.joints[i + 1]].parent
                         : i == 0   ? leg->on_robot.hip
                                    : leg->on_robot.knee;
        limb.bones[i] = vec3_distance(joints_at_rest[limb.joints[i]].origin,
                                      joints_at_rest[limb.joints[i + 1]].origin);
        limb.length += limb.bones[i];
    }
    limb.hip = limb.joints[0];
    const Vec3 hip = joints_at_rest[limb.hip].origin;
    const Vec3 end = joints_at_rest[limb.end].origin;
    limb.hip_rest = hip;
    limb.slack = lesser(MOST_SLACK * limb.length, (limb.length - vec3_distance(hip, end)) / 4);
    limb.direction = vec3_unit_or(vec3_sub(end, hip), DOWN);
    const Vec3 knee = posed_knee(&limb, joints_at_rest);

    limb.bend_is_fixed = vec3_length(leg->bend) > 0;
    const Vec3 posed = limb_bend(hip, knee, end, limb.bend_is_fixed ? leg->bend : FORWARD);
    limb.bend = vec3_unit_or(leg->bend, posed);
    /* A knee that is asked to bend against its pose folds through the hinge and does not twist. */
    const Vec3 hinge =
        vec3_scale(vec3_cross(limb.direction, posed), vec3_dot(posed, limb.bend) < 0 ? -1 : 1);
    for (int32_t i = 0; i < limb.links; i++) {
        limb.hinges[i] = vector_in(&joints_at_rest[limb.joints[i]], hinge);
    }
    measure_folds(&limb, joints_at_rest, vec3_cross(limb.direction, posed));
    measure_foot(&limb, joints_at_rest);
    return limb;
}

double limb_reach(const Limb *limb, double bend) {
    const double *bones = limb->bones;
    if (limb->links == 2) {
        return sqrt(bones[0] * bones[0] + bones[1] * bones[1] +
                    2 * bones[0] * bones[1] * exact_cos(bend));
    }
    const FoldingChain chain = {limb->links, bones, limb->folds};
    return fold_span(&chain, bend / fold_sharpest(&chain));
}

Foot limb_foot(const Limb *limb, double heading, const Pose *pose) {
    Affine from_rest = affine_identity();
    affine_invert(&limb->foot_rest, &from_rest);
    return (Foot){.frame = affine_multiply(&pose->joints[limb->end], &from_rest),
                  .heading = heading,
                  .heel_is_down = pose->contacts[limb->heel],
                  .toe_is_down = pose->contacts[limb->toe]};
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
static Vec3 eased_target(const Limb *limb, Vec3 hip, Vec3 target, double slack) {
    const double distance = vec3_distance(hip, target);
    const double excess = distance - (limb->length - slack);
    if (!(excess > 0) || !(slack > 0)) {
        return target;
    }
    return vec3_mix(hip, target, 1 - excess * excess / (excess + slack) / distance);
}

/* Sets points[1] and on, for a leg from points[0] that bends towards `bend`. The bones keep the
 * lengths that they have in the pose. */
static void solve_points(const Limb *limb, const Affine *joints, Vec3 target, Vec3 bend,
                         double swing, Vec3 *points) {
    double bones[MOST_LEG_LINKS] = {0};
    double folds[MOST_LEG_LINKS] = {0};
    for (int32_t i = 0; i < limb->links; i++) {
        bones[i] =
            vec3_distance(joints[limb->joints[i]].origin, joints[limb->joints[i + 1]].origin);
        folds[i] = limb->folds[i];
    }
    const Vec3 pole = vec3_add(points[0], bend);
    if (limb->links == 2) {
        const TwoLinkPose solved = two_link_solve(points[0], target, pole, bones[0], bones[1]);
        points[1] = solved.middle;
        points[2] = solved.end;
        return;
    }
    /* A lowest joint that was posed straight curls against the one above it. */
    double *lowest = &folds[limb->links - 1];
    *lowest += copysign(limb->curl * swing, fabs(*lowest) > STRAIGHT ? *lowest : -lowest[-1]);
    fold_solve(&(FoldingChain){limb->links, bones, folds}, target, pole, points);
}

/* Both return where the end gets to. */
static Vec3 bend_robot_leg(const Scene *scene, const Limb *limb, const Foot *foot, Affine *joints) {
    const Vec3 hip = joints[limb->hip].origin;
    const Vec3 target = foot->frame.origin;
    const Affine axes = affine_multiply(&foot->frame, &limb->foot_rest);
    const LinkGoal goal = {
        .top = limb->robot_body,
        .end = limb->end,
        .target = eased_target(limb, hip, target, foot->slack),
        .axes = limb->has_sole ? &axes : NULL,
        .weight = 1,
        .knee = limb->joints[1],
        .bend = knee_direction(limb, foot, vec3_unit_or(vec3_sub(target, hip), DOWN))};
    link_chain_reach(scene, &goal, joints);
    return joints[limb->end].origin;
}

static Vec3 bend_leg(const Scene *scene, const Limb *limb, const Foot *foot, Affine *joints) {
    const Vec3 hip = joints[limb->hip].origin;
    const Vec3 target = foot->frame.origin;
    const Vec3 direction = vec3_unit_or(vec3_sub(target, hip), DOWN);
    const Vec3 bend = knee_direction(limb, foot, direction);
    Vec3 points[MOST_LEG_LINKS + 1] = {hip};
    solve_points(limb, joints, eased_target(limb, hip, target, foot->slack), bend, foot->swing,
                 points);

    const Vec3 hinge = vec3_cross(direction, bend);
    const Vec3 end = points[limb->links];
    Affine rotation = affine_identity();
    for (int32_t i = 0; i < limb->links; i++) {
        rotation = swing_bone(scene, joints, limb->joints[i], limb->joints[i + 1], limb->hinges[i],
                              points + i, hinge);
    }
    Affine unposed;
    if (limb->has_sole && affine_invert(&joints[limb->end], &unposed)) {
        const Affine wanted = affine_multiply(&foot->frame, &limb->foot_rest);
        rotation = affine_multiply(&wanted, &unposed);
    }
    fk_swing(scene, joints, limb->end, NONE, &rotation, end);
    return end;
}

bool limb_place(const Scene *scene, const Limb *limb, const Foot *foot, Pose *pose) {
    const Vec3 end = limb->robot_body != NONE ? bend_robot_leg(scene, limb, foot, pose->joints)
                                              : bend_leg(scene, limb, foot, pose->joints);
    const bool reached = vec3_distance(end, foot->frame.origin) < HELD_WITHIN_M;
    pose->contacts[limb->heel] = reached && foot->heel_is_down;
    pose->contacts[limb->toe] =
        reached && (foot->toe_is_down || (limb->toe == limb->heel && foot->heel_is_down));
    return reached;
}
