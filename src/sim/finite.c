#include "sim/finite.h"

/* Any entry that is not finite makes the sum so, and one test is quicker than twelve. */
static bool is_sound(const Affine *frame) {
    const Vec3 sum = vec3_add(vec3_add(frame->x, frame->y), vec3_add(frame->z, frame->origin));
    return isfinite(sum.x + sum.y + sum.z);
}

NotFinite pose_find_not_finite(const Scene *scene, const Pose *pose, int32_t index) {
    const Actor *actor = &scene->actors.items[index];
    for (int32_t i = actor->joints.first; i < actor->joints.first + actor->joints.count; i++) {
        if (!is_sound(&pose->joints[i])) {
            return (NotFinite){index, i, false};
        }
    }
    for (int32_t i = actor->shapes.first; i < actor->shapes.first + actor->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        bool is_finite = is_sound(&pose->shapes[i]);
        for (int32_t p = 0; p < shape->points.count; p++) {
            is_finite = is_finite && vec3_is_finite(pose->points[shape->points.first + p]);
        }
        if (!is_finite) {
            return (NotFinite){index, shape->joint, true};
        }
    }
    return (NotFinite){.actor = NONE};
}

bool not_finite_report(const Scene *scene, NotFinite found, double time_s, Diagnostics *diags) {
    const Actor *actor = &scene->actors.items[found.actor];
    const Joint *joint = found.joint == NONE ? NULL : &scene->joints.items[found.joint];
    diag_error(diags, joint != NULL ? joint->place : actor->place,
               "%s %s%s%s is not finite at t = %.6g s", found.is_shape ? "a shape of" : "the joint",
               actor->name, joint != NULL ? "." : "", joint != NULL ? joint->name : "", time_s);
    diag_hint(diags, "a position or a scale has grown too large");
    return false;
}
