#include "sim/gait/body_pose.h"

#include "kin/machine.h"

Affine body_pose_frame(const BodyPose *body_pose, const Rig *rig, const RootState *root_state) {
    const Affine upright = heading_frame(map_lifted(root_state->position, body_pose->height),
                                         root_state->heading, rig->scale);
    if (body_pose->pitch == 0 && body_pose->roll == 0) {
        return upright;
    }
    Affine frame;
    Machine machine;
    machine_init_frame(&machine, &frame, 1, &upright);
    machine_translate(&machine, vec3_scale(rig->body_rest, 1 / rig->scale));
    machine_rotate_z(&machine, degrees(body_pose->pitch));
    machine_rotate_x(&machine, degrees(body_pose->roll));
    machine_translate(&machine, vec3_scale(rig->body_rest, -1 / rig->scale));
    return frame;
}

HipSpan body_hip_span(const Rig *rig) {
    HipSpan span = {INFINITY, -INFINITY};
    for (int32_t i = 0; i < rig->limb_count; i++) {
        span.rear = lesser(span.rear, rig->limbs[i].hip_rest.x);
        span.front = greater(span.front, rig->limbs[i].hip_rest.x);
    }
    return span;
}

bool body_is_long(const Rig *rig) {
    const HipSpan span = body_hip_span(rig);
    return span.front - span.rear >= rig->leg_length / 4;
}
