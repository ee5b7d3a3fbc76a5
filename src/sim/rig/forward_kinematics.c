#include "sim/rig/forward_kinematics.h"

#include <assert.h>

struct ForwardKinematics {
    const Scene *scene;
    Evaluator *values;
    LocalPose *local;
    FoldedTransforms *shapes;
    FoldedTransforms *chains; /* of each joint with all those above it */
    int32_t *depths;          /* of each joint; 0 for a root */
    Affine *stack;
    size_t stack_capacity;
};

static void fold_chain(ForwardKinematics *fk, int32_t joint) {
    const int32_t parent = fk->scene->joints.items[joint].parent;
    const Affine *own = local_pose_fixed(fk->local, joint);
    if (own != NULL && (parent == NONE || fk->chains[parent].is_fixed)) {
        fk->chains[joint] = (FoldedTransforms){
            parent == NONE ? *own : affine_multiply(&fk->chains[parent].frame, own), true};
    }
}

ForwardKinematics *fk_create(Arena *arena, const Scene *scene, Evaluator *values,
                             LocalPose *local) {
    ForwardKinematics *fk = arena_alloc(arena, 1, sizeof *fk);
    if (fk == NULL) {
        return NULL;
    }
    *fk = (ForwardKinematics){.scene = scene, .values = values, .local = local};
    fk->shapes = arena_alloc(arena, scene->shapes.count, sizeof *fk->shapes);
    fk->depths = arena_alloc(arena, scene->joints.count, sizeof *fk->depths);
    fk->chains = arena_alloc(arena, scene->joints.count, sizeof *fk->chains);
    if (fk->shapes == NULL || fk->chains == NULL || fk->depths == NULL) {
        return NULL;
    }
    int32_t deepest = 0;
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        fk->depths[i] = joint->parent == NONE ? 0 : fk->depths[joint->parent] + 1;
        deepest = fk->depths[i] > deepest ? fk->depths[i] : deepest;
        fold_chain(fk, (int32_t)i);
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        fk->shapes[i] = shape->fitted != NULL ? (FoldedTransforms){*shape->fitted, true}
                                              : transforms_fold(scene, values, shape->transforms);
    }
    fk->stack_capacity = (size_t)deepest + 2;
    fk->stack = arena_alloc(arena, fk->stack_capacity, sizeof *fk->stack);
    return fk->stack != NULL ? fk : NULL;
}

static void pose_tree(ForwardKinematics *fk, int32_t root, const Affine *frame, double time_s,
                      Affine *joints) {
    Machine machine;
    machine_init_frame(&machine, fk->stack, fk->stack_capacity, frame);
    bool balanced = true;
    const int32_t end = fk_after(fk->scene, root);
    for (int32_t joint = root; joint < end; joint++) {
        while (balanced && machine.top > (size_t)(fk->depths[joint] - fk->depths[root])) {
            balanced = machine_pop(&machine);
        }
        balanced = balanced && machine_push(&machine);
        local_pose_apply(fk->local, joint, time_s, &machine);
        joints[joint] = *machine_top(&machine);
    }
    assert(balanced);
}

void fk_pose(ForwardKinematics *fk, int32_t root, const Affine *frame, double time_s,
             Affine *joints) {
    local_pose_blend(fk->local, root, true, time_s);
    pose_tree(fk, root, frame, time_s, joints);
}

void fk_release_leg(ForwardKinematics *fk, int32_t hip, int32_t end, double time_s, Pose *pose) {
    const Joint *top = &fk->scene->joints.items[hip];
    const Affine *holder =
        top->parent != NONE ? &pose->joints[top->parent] : &pose->actors[top->actor];
    local_pose_blend_over_leg(fk->local, &(PlacedLeg){hip, end, holder, pose->joints}, time_s);
    pose_tree(fk, hip, holder, time_s, pose->joints);
    for (int32_t joint = hip; joint < fk_after(fk->scene, hip); joint++) {
        pose->contacts[joint] = false;
    }
}

void fk_pose_roots(ForwardKinematics *fk, int32_t actor, double time_s, Pose *pose) {
    const Span joints = fk->scene->actors.items[actor].joints;
    for (int32_t root = joints.first; root < joints.first + joints.count;
         root = fk_after(fk->scene, root)) {
        fk_pose(fk, root, &pose->actors[actor], time_s, pose->joints);
    }
}

Affine fk_joint(ForwardKinematics *fk, int32_t joint, double time_s) {
    local_pose_blend(fk->local, joint, false, time_s);
    const Affine identity = affine_identity();
    Affine below = identity;
    for (; joint != NONE; joint = fk->scene->joints.items[joint].parent) {
        if (fk->chains[joint].is_fixed) {
            return affine_multiply(&fk->chains[joint].frame, &below);
        }
        Machine machine;
        machine_init_frame(&machine, fk->stack, 1, &identity);
        local_pose_apply(fk->local, joint, time_s, &machine);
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
        pose->shapes[i] = fk->shapes[i].is_fixed
                              ? affine_multiply(holder, &fk->shapes[i].frame)
                              : transforms_from(scene, fk->values, shape->transforms, holder);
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
