#include "sim/finite.h"

static bool report_not_finite(Place place, const char *what, const Actor *actor, const char *name,
                              double time_s, Diagnostics *diags) {
    diag_error(diags, place, "%s %s%s%s is not finite at t = %.6g s", what, actor->name,
               *name != '\0' ? "." : "", name, time_s);
    diag_hint(diags, "a position or a scale has grown too large");
    return false;
}

/* Any entry that is not finite makes the sum so, and one test is quicker than twelve. */
static bool is_sound(const Affine *frame) {
    const Vec3 sum = vec3_add(vec3_add(frame->x, frame->y), vec3_add(frame->z, frame->origin));
    return isfinite(sum.x + sum.y + sum.z);
}

bool pose_check_finite(const Scene *scene, const Pose *pose, Diagnostics *diags) {
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        if (pose->exists[joint->actor] && !is_sound(&pose->joints[i])) {
            return report_not_finite(joint->place, "the joint", &scene->actors.items[joint->actor],
                                     joint->name, pose->time_s, diags);
        }
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (!pose->exists[shape->actor]) {
            continue;
        }
        bool is_finite = is_sound(&pose->shapes[i]);
        for (int32_t p = 0; p < shape->points.count; p++) {
            is_finite = is_finite && vec3_is_finite(pose->points[shape->points.first + p]);
        }
        if (!is_finite) {
            const Actor *actor = &scene->actors.items[shape->actor];
            const Joint *joint = shape->joint == NONE ? NULL : &scene->joints.items[shape->joint];
            return report_not_finite(joint != NULL ? joint->place : actor->place, "a shape of",
                                     actor, joint != NULL ? joint->name : "", pose->time_s, diags);
        }
    }
    return true;
}
