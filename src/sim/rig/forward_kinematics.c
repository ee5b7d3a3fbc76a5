#include "sim/rig/forward_kinematics.h"

#include "kin/machine.h"

#include <assert.h>
#include <stdlib.h>

/* Transforms that never change are multiplied out once. */
typedef struct {
    Affine frame;
    bool is_fixed;
} Local;

struct Skeleton {
    const Scene *scene;
    Evaluator *values;
    Local *joints, *shapes;
    int32_t *depths; /* of each joint; 0 for a root */
    Affine *stack;
    size_t stack_capacity;
    Arena arena;
};

static void apply_transforms(const Skeleton *skeleton, Span span, Machine *machine) {
    for (int32_t i = 0; i < span.count; i++) {
        const Transform *transform = &skeleton->scene->transforms.items[span.first + i];
        switch (transform->kind) {
        case TRANSFORM_TRANSLATE:
            machine_translate(machine, values_vec3(skeleton->values, transform->values));
            break;
        case TRANSFORM_ROTATE_X:
            machine_rotate_x(machine, value_get(skeleton->values, transform->values[0]));
            break;
        case TRANSFORM_ROTATE_Y:
            machine_rotate_y(machine, value_get(skeleton->values, transform->values[0]));
            break;
        case TRANSFORM_ROTATE_Z:
            machine_rotate_z(machine, value_get(skeleton->values, transform->values[0]));
            break;
        case TRANSFORM_SCALE:
            machine_scale(machine, values_vec3(skeleton->values, transform->values));
            break;
        }
    }
}

static Affine transformed(const Skeleton *skeleton, const Affine *frame, Span transforms) {
    Affine top;
    Machine machine;
    machine_init_frame(&machine, &top, 1, frame);
    apply_transforms(skeleton, transforms, &machine);
    return top;
}

static Local fold_transforms(const Skeleton *skeleton, Span span) {
    for (int32_t i = 0; i < span.count; i++) {
        if (!values_are_constant(skeleton->scene->transforms.items[span.first + i].values)) {
            return (Local){.is_fixed = false};
        }
    }
    const Affine identity = affine_identity();
    return (Local){.frame = transformed(skeleton, &identity, span), .is_fixed = true};
}

Skeleton *skeleton_create(const Scene *scene, Evaluator *values) {
    Skeleton *skeleton = calloc(1, sizeof *skeleton);
    if (skeleton == NULL) {
        return NULL;
    }
    skeleton->scene = scene;
    skeleton->values = values;
    skeleton->joints = arena_alloc(&skeleton->arena, scene->joints.count, sizeof(Local));
    skeleton->shapes = arena_alloc(&skeleton->arena, scene->shapes.count, sizeof(Local));
    skeleton->depths = arena_alloc(&skeleton->arena, scene->joints.count, sizeof(int32_t));
    if (skeleton->joints == NULL || skeleton->shapes == NULL || skeleton->depths == NULL) {
        skeleton_destroy(skeleton);
        return NULL;
    }
    int32_t deepest = 0;
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        skeleton->joints[i] = fold_transforms(skeleton, joint->transforms);
        skeleton->depths[i] = joint->parent == NONE ? 0 : skeleton->depths[joint->parent] + 1;
        deepest = skeleton->depths[i] > deepest ? skeleton->depths[i] : deepest;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        skeleton->shapes[i] = shape->fitted != NULL ? (Local){*shape->fitted, true}
                                                    : fold_transforms(skeleton, shape->transforms);
    }
    skeleton->stack_capacity = (size_t)deepest + 2;
    skeleton->stack = arena_alloc(&skeleton->arena, skeleton->stack_capacity, sizeof(Affine));
    if (skeleton->stack == NULL) {
        skeleton_destroy(skeleton);
        return NULL;
    }
    return skeleton;
}

void skeleton_destroy(Skeleton *skeleton) {
    if (skeleton != NULL) {
        arena_free(&skeleton->arena);
        free(skeleton);
    }
}

static void apply_joint(const Skeleton *skeleton, int32_t index, double time_s, Machine *machine) {
    const Joint *joint = &skeleton->scene->joints.items[index];
    if (joint->clip_joint != NONE) {
        const Actor *actor = &skeleton->scene->actors.items[joint->actor];
        const double clip_time_s = greater(time_s - actor->appear_s, 0);
        const Affine local = clip_joint_at(actor->clip, (size_t)joint->clip_joint, clip_time_s);
        machine_transform(machine, &local);
    } else if (skeleton->joints[index].is_fixed) {
        machine_transform(machine, &skeleton->joints[index].frame);
    } else {
        apply_transforms(skeleton, joint->transforms, machine);
    }
}

void skeleton_pose(Skeleton *skeleton, int32_t root, const Affine *frame, double time_s,
                   Affine *joints) {
    Machine machine;
    machine_init_frame(&machine, skeleton->stack, skeleton->stack_capacity, frame);
    bool balanced = true;
    const int32_t end = skeleton_after(skeleton->scene, root);
    for (int32_t joint = root; joint < end; joint++) {
        while (balanced && machine.top > (size_t)skeleton->depths[joint]) {
            balanced = machine_pop(&machine);
        }
        balanced = balanced && machine_push(&machine);
        apply_joint(skeleton, joint, time_s, &machine);
        joints[joint] = *machine_top(&machine);
    }
    assert(balanced);
}

void skeleton_pose_roots(Skeleton *skeleton, int32_t actor, double time_s, int32_t except,
                         Pose *pose) {
    const Span joints = skeleton->scene->actors.items[actor].joints;
    for (int32_t root = joints.first; root < joints.first + joints.count;
         root = skeleton_after(skeleton->scene, root)) {
        if (root != except) {
            skeleton_pose(skeleton, root, &pose->actors[actor], time_s, pose->joints);
        }
    }
}

Affine skeleton_joint(Skeleton *skeleton, int32_t joint, double time_s) {
    const Affine identity = affine_identity();
    Affine below = identity;
    for (; joint != NONE; joint = skeleton->scene->joints.items[joint].parent) {
        Machine machine;
        machine_init_frame(&machine, skeleton->stack, 1, &identity);
        apply_joint(skeleton, joint, time_s, &machine);
        machine_transform(&machine, &below);
        below = *machine_top(&machine);
    }
    return below;
}

void skeleton_dress(Skeleton *skeleton, int32_t actor, Pose *pose) {
    const Scene *scene = skeleton->scene;
    const Span shapes = scene->actors.items[actor].shapes;
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        const Affine *holder =
            shape->joint == NONE ? &pose->actors[actor] : &pose->joints[shape->joint];
        pose->shapes[i] = skeleton->shapes[i].is_fixed
                              ? affine_multiply(holder, &skeleton->shapes[i].frame)
                              : transformed(skeleton, holder, shape->transforms);
        for (int32_t p = shape->points.first; p < shape->points.first + shape->points.count; p++) {
            const Vec3 local = values_vec3(skeleton->values, scene->points.items[p].at);
            pose->points[p] = affine_point(&pose->shapes[i], local);
        }
    }
}

void skeleton_swing(const Scene *scene, Affine *joints, int32_t joint, int32_t except_child,
                    const Affine *rotation, Vec3 origin) {
    Affine change = *rotation;
    change.origin = vec3_sub(origin, affine_vector(rotation, joints[joint].origin));
    const int32_t end = skeleton_after(scene, joint);
    for (int32_t i = joint; i < end;) {
        if (i == except_child) {
            i = skeleton_after(scene, i);
        } else {
            joints[i] = affine_multiply(&change, &joints[i]);
            i++;
        }
    }
}
