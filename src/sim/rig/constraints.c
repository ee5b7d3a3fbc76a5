#include "sim/rig/constraints.h"

int32_t constraints_owner(const Scene *scene, const Target *target) {
    if (target->kind == TARGET_JOINT) {
        return scene->joints.items[target->index].actor;
    }
    return target->kind == TARGET_ACTOR ? target->index : NONE;
}

int32_t constraints_joint(const World *world, const Target *target) {
    if (target->kind != TARGET_ACTOR) {
        return target->kind == TARGET_JOINT ? target->index : NONE;
    }
    const Span joints = world->scene->actors.items[target->index].joints;
    const int32_t body = world->rigs[target->index].body;
    return body != NONE || joints.count == 0 ? body : joints.first;
}

bool constraints_locate(World *world, const Pose *pose, int32_t actor, const Target *target,
                        Vec3 *found) {
    const Scene *scene = world->scene;
    const int32_t owner = constraints_owner(scene, target);
    if (owner != NONE && !pose->exists[owner]) {
        return false;
    }
    switch (target->kind) {
    case TARGET_NONE:
        return false;
    case TARGET_WORLD_POINT:
        *found = values_vec3(world->values, target->at);
        break;
    case TARGET_OWN_POINT:
        *found = affine_point(&pose->actors[actor], values_vec3(world->values, target->at));
        break;
    case TARGET_MARKER:
        *found = values_vec3(world->values, scene->markers.items[target->index].position);
        break;
    case TARGET_ACTOR:
    case TARGET_JOINT: {
        const int32_t joint = constraints_joint(world, target);
        *found = joint != NONE ? pose->joints[joint].origin : pose->actors[owner].origin;
        break;
    }
    }
    return true;
}
