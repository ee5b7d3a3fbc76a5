#include "sim/rig/leg_bend.h"

#include "kin/two_link.h"
#include "sim/rig/limb.h"

static const Vec3 UP = {0, 1, 0};

/* Of the thigh: a miss that still counts as none. */
static const double HELD_WITHIN = 1e-3;

static void swing_bone(const Scene *scene, Affine *joints, const int32_t ends[2], Vec3 to) {
    const Vec3 top = joints[ends[0]].origin;
    const Vec3 from = vec3_unit_or(vec3_sub(joints[ends[1]].origin, top), UP);
    const Affine rotation = affine_rotation_between(from, vec3_unit_or(vec3_sub(to, top), from));
    fk_swing(scene, joints, ends[0], NONE, &rotation, top);
}

bool leg_bend(const Scene *scene, Affine *joints, const int32_t leg[3], const Affine *foot) {
    const Vec3 hip = joints[leg[0]].origin;
    const Vec3 knee = joints[leg[1]].origin;
    const Vec3 ankle = joints[leg[2]].origin;
    const double upper = vec3_distance(hip, knee);
    const Vec3 bend = limb_bend(hip, knee, ankle, joints[leg[0]].x);
    const TwoLinkPose solved =
        two_link_solve(hip, foot->origin, vec3_add(hip, bend), upper, vec3_distance(knee, ankle));
    swing_bone(scene, joints, leg, solved.middle);
    swing_bone(scene, joints, leg + 1, solved.end);
    Affine unposed;
    if (affine_invert(&joints[leg[2]], &unposed)) {
        const Affine rotation = affine_multiply(foot, &unposed);
        fk_swing(scene, joints, leg[2], NONE, &rotation, solved.end);
    }
    return vec3_distance(solved.end, foot->origin) <= HELD_WITHIN * upper;
}
