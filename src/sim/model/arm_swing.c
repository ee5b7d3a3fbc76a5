#include "sim/model/arm_swing.h"

#include "base/elementary.h"

/* Of the widest reach: joints beyond this are a hand's, or controls that follow one. */
static const double HAND_REACH = 0.6;

static const double SPREAD_RAD = 0.3;      /* from the body, so that a stout one is cleared */
static const double SWING_PER_STEP = 0.9;  /* radians, for a foot one leg's length from its hip */
static const double ELBOW_BEND_RAD = 0.35; /* at rest; it bends more as the arm comes forward */
static const double ELBOW_PER_SWING = 0.5;

static const Vec3 DOWN = {0, -1, 0};

static int32_t parent_of(const Scene *scene, int32_t joint) {
    return scene->joints.items[joint].parent;
}

/* Of the joints above the hips and far out on that side, the one with the most above it. */
static int32_t find_hand(const Scene *scene, Span joints, const Pose *rest, const Limb *leg,
                         double side) {
    double widest = 0;
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        const Vec3 at = rest->joints[i].origin;
        widest =
            at.y > rest->joints[leg->joints[1]].origin.y ? greater(widest, side * at.z) : widest;
    }
    int32_t hand = NONE;
    int32_t deepest = 0;
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        const Vec3 at = rest->joints[i].origin;
        const bool is_in_leg = i >= leg->hip && i < fk_after(scene, leg->hip);
        int32_t depth = 0;
        for (int32_t above = i; above != NONE && !is_in_leg && side * at.z > HAND_REACH * widest;
             above = parent_of(scene, above)) {
            depth++;
        }
        hand = depth > deepest ? i : hand;
        deepest = depth > deepest ? depth : deepest;
    }
    return hand;
}

/* The arm is the longest two bones in a row on the way from a hand to the other hand's branch. */
static bool find_bones(const Scene *scene, const Pose *rest, int32_t hand, int32_t other_hand,
                       SwungArm *arm) {
    double longest = 0;
    for (int32_t wrist = hand; parent_of(scene, wrist) != NONE; wrist = parent_of(scene, wrist)) {
        const int32_t elbow = parent_of(scene, wrist);
        const int32_t shoulder = parent_of(scene, elbow);
        if (shoulder == NONE ||
            (other_hand >= shoulder && other_hand < fk_after(scene, shoulder))) {
            break;
        }
        const Vec3 middle = rest->joints[elbow].origin;
        const double size = vec3_distance(rest->joints[shoulder].origin, middle) *
                            vec3_distance(middle, rest->joints[wrist].origin);
        if (size > longest) {
            longest = size;
            *arm = (SwungArm){shoulder, elbow, wrist, arm->leg, arm->side};
        }
    }
    return longest > 0;
}

ArmSwing arm_swing_find(const Scene *scene, int32_t actor, const Limb *legs, const Pose *rest) {
    const Actor *described = &scene->actors.items[actor];
    ArmSwing swing = {0};
    if (described->character == NULL || described->legs.count != 2) {
        return swing;
    }
    int32_t hands[2];
    for (int i = 0; i < 2; i++) {
        const double side = legs[i].hip_rest.z > legs[1 - i].hip_rest.z ? 1 : -1;
        swing.arms[i] = (SwungArm){.leg = &legs[i], .side = side};
        hands[i] = find_hand(scene, described->joints, rest, &legs[i], side);
    }
    const bool has_arms = hands[0] != NONE && hands[1] != NONE &&
                          find_bones(scene, rest, hands[0], hands[1], &swing.arms[0]) &&
                          find_bones(scene, rest, hands[1], hands[0], &swing.arms[1]);
    swing.count = has_arms ? 2 : 0;
    return swing;
}

static void turn_joint(const Scene *scene, int32_t joint, Vec3 axis, double angle, Pose *pose) {
    const Affine rotation = affine_rotation(axis, angle);
    fk_swing(scene, pose->joints, joint, NONE, &rotation, pose->joints[joint].origin);
}

static void swing_arm(const SwungArm *arm, const Scene *scene, double share, Pose *pose) {
    const Affine *actor = &pose->actors[scene->joints.items[arm->shoulder].actor];
    const Affine *joints = pose->joints;
    const Vec3 forward = vec3_unit_or(actor->x, DOWN);
    const Vec3 across = vec3_unit_or(actor->z, DOWN);
    const Vec3 upper = vec3_sub(joints[arm->elbow].origin, joints[arm->shoulder].origin);
    const double spread = exact_atan2(arm->side * vec3_dot(upper, across), vec3_dot(upper, DOWN));
    turn_joint(scene, arm->shoulder, forward, share * arm->side * greater(spread - SPREAD_RAD, 0),
               pose);

    const Vec3 step = vec3_sub(joints[arm->leg->end].origin, joints[arm->leg->hip].origin);
    const double ahead = vec3_dot(step, forward) / arm->leg->length - arm->leg->direction.x;
    const double angle = -SWING_PER_STEP * clamp(ahead, -1, 1);
    turn_joint(scene, arm->elbow, across, share * (ELBOW_BEND_RAD + ELBOW_PER_SWING * angle), pose);
    turn_joint(scene, arm->shoulder, across, share * angle, pose);
}

void arm_swing_apply(const ArmSwing *swing, const Scene *scene, const LocalPose *local,
                     Pose *pose) {
    for (const SwungArm *arm = swing->arms; arm < swing->arms + swing->count; arm++) {
        const double released = local_pose_release(local, arm->shoulder, arm->elbow, pose->time_s);
        if (released < 1 && arm->leg->length > 0) {
            swing_arm(arm, scene, 1 - released, pose);
        }
    }
}
