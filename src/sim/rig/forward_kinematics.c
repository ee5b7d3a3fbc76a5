#include "sim/rig/forward_kinematics.h"

#include "kin/machine.h"

#include <assert.h>
#include <stdlib.h>

/* Transforms that never change are multiplied out once. */
typedef struct {
    Affine frame;
    bool is_fixed;
} Local;

struct ForwardKinematics {
    const Scene *scene;
    Evaluator *values;
    Local *joints, *shapes;
    int32_t *depths; /* of each joint; 0 for a root */
    Affine *stack;
    size_t stack_capacity;
    Arena arena;
};

static void apply_transforms(const ForwardKinematics *fk, Span span, Machine *machine) {
    for (int32_t i = 0; i < span.count; i++) {
        const Transform *transform = &fk->scene->transforms.items[span.first + i];
        switch (transform->kind) {
        case TRANSFORM_TRANSLATE:
            machine_translate(machine, values_vec3(fk->values, transform->values));
            break;
        case TRANSFORM_ROTATE_X:
            machine_rotate_x(machine, value_get(fk->values, transform->values[0]));
            break;
        case TRANSFORM_ROTATE_Y:
            machine_rotate_y(machine, value_get(fk->values, transform->values[0]));
            break;
        case TRANSFORM_ROTATE_Z:
            machine_rotate_z(machine, value_get(fk->values, transform->values[0]));
            break;
        case TRANSFORM_SCALE:
            machine_scale(machine, values_vec3(fk->values, transform->values));
            break;
        }
    }
}

static Affine transformed(const ForwardKinematics *fk, const Affine *frame, Span transforms) {
    Affine top;
    Machine machine;
    machine_init_frame(&machine, &top, 1, frame);
    apply_transforms(fk, transforms, &machine);
    return top;
}

static Local fold_transforms(const ForwardKinematics *fk, Span span) {
    for (int32_t i = 0; i < span.count; i++) {
        if (!values_are_constant(fk->scene->transforms.items[span.first + i].values)) {
            return (Local){.is_fixed = false};
        }
    }
    const Affine identity = affine_identity();
    return (Local){.frame = transformed(fk, &identity, span), .is_fixed = true};
}

ForwardKinematics *fk_create(const Scene *scene, Evaluator *values) {
    ForwardKinematics *fk = calloc(1, sizeof *fk);
    if (fk == NULL) {
        return NULL;
    }
    fk->scene = scene;
    fk->values = values;
    fk->joints = arena_alloc(&fk->arena, scene->joints.count, sizeof(Local));
    fk->shapes = arena_alloc(&fk->arena, scene->shapes.count, sizeof(Local));
    fk->depths = arena_alloc(&fk->arena, scene->joints.count, sizeof(int32_t));
    if (fk->joints == NULL || fk->shapes == NULL || fk->depths == NULL) {
        fk_destroy(fk);
        return NULL;
    }
    int32_t deepest = 0;
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        fk->joints[i] = fold_transforms(fk, joint->transforms);
        fk->depths[i] = joint->parent == NONE ? 0 : fk->depths[joint->parent] + 1;
        deepest = fk->depths[i] > deepest ? fk->depths[i] : deepest;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        fk->shapes[i] = shape->fitted != NULL ? (Local){*shape->fitted, true}
                                              : fold_transforms(fk, shape->transforms);
    }
    fk->stack_capacity = (size_t)deepest + 2;
    fk->stack = arena_alloc(&fk->arena, fk->stack_capacity, sizeof(Affine));
    if (fk->stack == NULL) {
        fk_destroy(fk);
        return NULL;
    }
    return fk;
}

void fk_destroy(ForwardKinematics *fk) {
    if (fk != NULL) {
        arena_free(&fk->arena);
        free(fk);
    }
}

static void apply_joint(const ForwardKinematics *fk, int32_t index, double time_s,
                        Machine *machine) {
    const Joint *joint = &fk->scene->joints.items[index];
    if (joint->clip_joint != NONE) {
        const Actor *actor = &fk->scene->actors.items[joint->actor];
        const double clip_time_s = greater(time_s - actor->appear_s, 0);
        const Affine local = clip_joint_at(actor->clip, (size_t)joint->clip_joint, clip_time_s);
        machine_transform(machine, &local);
    } else if (fk->joints[index].is_fixed) {
        machine_transform(machine, &fk->joints[index].frame);
    } else {
        apply_transforms(fk, joint->transforms, machine);
    }
}

void fk_pose(ForwardKinematics *fk, int32_t root, const Affine *frame, double time_s,
             Affine *joints) {
    Machine machine;
    machine_init_frame(&machine, fk->stack, fk->stack_capacity, frame);
    bool balanced = true;
    const int32_t end = fk_after(fk->scene, root);
    for (int32_t joint = root; joint < end; joint++) {
        while (balanced && machine.top > (size_t)fk->depths[joint]) {
            balanced = machine_pop(&machine);
        }
        balanced = balanced && machine_push(&machine);
        apply_joint(fk, joint, time_s, &machine);
        joints[joint] = *machine_top(&machine);
    }
    assert(balanced);
}

void fk_pose_roots(ForwardKinematics *fk, int32_t actor, double time_s, int32_t except,
                   Pose *pose) {
    const Span joints = fk->scene->actors.items[actor].joints;
    for (int32_t root = joints.first; root < joints.first + joints.count;
         root = fk_after(fk->scene, root)) {
        if (root != except) {
            fk_pose(fk, root, &pose->actors[actor], time_s, pose->joints);
        }
    }
}

Affine fk_joint(ForwardKinematics *fk, int32_t joint, double time_s) {
    const Affine identity = affine_identity();
    Affine below = identity;
    for (; joint != NONE; joint = fk->scene->joints.items[joint].parent) {
        Machine machine;
        machine_init_frame(&machine, fk->stack, 1, &identity);
        apply_joint(fk, joint, time_s, &machine);
        machine_transform(&machine, &below);
        below = *machine_top(&machine);
    }
    return below;
}

void fk_pose_shapes(ForwardKinematics *fk, int32_t actor, Pose *pose) {
    const Scene *scene = fk->scene;
    const Span shapes = scene->actors.items[actor].shapes;
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        const Affine *holder =
            shape->joint == NONE ? &pose->actors[actor] : &pose->joints[shape->joint];
        pose->shapes[i] = fk->shapes[i].is_fixed ? affine_multiply(holder, &fk->shapes[i].frame)
                                                 : transformed(fk, holder, shape->transforms);
        for (int32_t p = shape->points.first; p < shape->points.first + shape->points.count; p++) {
            const Vec3 local = values_vec3(fk->values, scene->points.items[p].at);
            pose->points[p] = affine_point(&pose->shapes[i], local);
        }
    }
}

void fk_swing(const Scene *scene, Affine *joints, int32_t joint, int32_t except_child,
              const Affine *rotation, Vec3 origin) {
    Affine change = *rotation;
    change.origin = vec3_sub(origin, affine_vector(rotation, joints[joint].origin));
    const int32_t end = fk_after(scene, joint);
    for (int32_t i = joint; i < end;) {
        if (i == except_child) {
            i = fk_after(scene, i);
        } else {
            joints[i] = affine_multiply(&change, &joints[i]);
            i++;
        }
    }
}
