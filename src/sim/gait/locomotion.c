#include "sim/gait/locomotion.h"

#include "sim/gait/footing.h"
#include "sim/gait/gait_table.h"

/* A walker's own frame stays level while its body dips by up to this share of a leg, so that a head
 * can be held steady in it. Further than that, the frame goes down with the body. */
static const double DEEPEST_DIP = 0.1;

int64_t locomotion_foresight(const World *world, int32_t actor) {
    const GaitOps *ops = gait_ops_of(world, actor);
    return ops->foresight != NULL ? ops->foresight(world, actor) : 0;
}

bool locomotion_init(Locomotion *locomotion, World *world, const RouteBuffer *route_buffer,
                     int32_t actor) {
    *locomotion = (Locomotion){.actor = actor, .ops = gait_ops_of(world, actor)};
    if (locomotion->ops->start_footwork == NULL) {
        return true;
    }
    locomotion->footwork = locomotion->ops->start_footwork(
        world, actor, &route_buffer_root_states(route_buffer, 0)[actor]);
    return locomotion->footwork != NULL;
}

void locomotion_step(Locomotion *locomotion, World *world, const RouteBuffer *route_buffer,
                     int64_t step) {
    const GaitOps *ops = locomotion->ops;
    locomotion->before = locomotion->after;
    locomotion->strides_before = locomotion->strides_after;
    if (ops->step != NULL) {
        locomotion->after = ops->step(locomotion->footwork, world, route_buffer, step);
    }
    locomotion->strides_after =
        ops->strides != NULL
            ? ops->strides(locomotion->footwork)
            : route_buffer_root_states(route_buffer, step)[locomotion->actor].strides;
    if (step == 0) {
        locomotion->before = locomotion->after;
        locomotion->strides_before = locomotion->strides_after;
    }
}

double locomotion_strides(const Locomotion *locomotion, double share) {
    return mix(locomotion->strides_before, locomotion->strides_after, share);
}

Affine locomotion_body_frame(const Locomotion *locomotion, const World *world,
                             const GaitMoment *moment, const Pose *pose) {
    if (locomotion->footwork == NULL) {
        return pose->actors[locomotion->actor];
    }
    const Rig *rig = &world->rigs[locomotion->actor];
    const RootState body = footing_root_state(rig, moment->root_state);
    const BodyPose body_pose =
        body_pose_mix(&locomotion->before, &locomotion->after, moment->share);
    return body_pose_frame(&body_pose, rig, &body);
}

/* From the level plane that a carried walker is solved on, to where it is shown. */
static Affine carrying(const Actor *actor, const Rig *rig, const Affine *frame,
                       const RootState *shown) {
    if (!rig->stays) {
        return affine_translation((Vec3){0, frame->origin.y, 0});
    }
    Affine carry = heading_frame(frame->origin, shown->heading, 1);
    carry.origin = affine_point(&carry, (Vec3){-shown->travel, actor->stay_height * rig->scale, 0});
    return carry;
}

static void plant_feet(const Locomotion *locomotion, World *world, const GaitMoment *moment,
                       Pose *pose) {
    const Rig *rig = &world->rigs[locomotion->actor];
    const RootState body = footing_root_state(rig, moment->root_state);
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        const Foot foot = locomotion->ops->foot(locomotion->footwork, leg, &body, moment->time_s);
        if (!limb_place(world->scene, &rig->limbs[leg], &foot, pose) &&
            (foot.heel_is_down || foot.toe_is_down)) {
            world_warn(world, locomotion->actor, WARN_FOOTING, moment->time_s,
                       "cannot reach the ground with a foot",
                       "the ground is too steep there for its legs, or it moves too suddenly");
        }
    }
}

void locomotion_place_legs(const Locomotion *locomotion, World *world, const GaitMoment *moment,
                           Pose *pose) {
    const int32_t index = locomotion->actor;
    if (locomotion->footwork == NULL) {
        locomotion->ops->settle(world, index, pose);
        return;
    }
    plant_feet(locomotion, world, moment, pose);
    const Scene *scene = world->scene;
    const Rig *rig = &world->rigs[index];
    if (rig->is_carried) {
        const Affine carry =
            carrying(&scene->actors.items[index], rig, &pose->actors[index], moment->root_state);
        for (int32_t joint = rig->body; joint < fk_after(scene, rig->body); joint++) {
            pose->joints[joint] = affine_multiply(&carry, &pose->joints[joint]);
        }
        return;
    }
    const BodyPose body_pose =
        body_pose_mix(&locomotion->before, &locomotion->after, moment->share);
    pose->actors[index].origin.y =
        lesser(body_pose.level, body_pose.height + rig->sole_level + DEEPEST_DIP * rig->leg_length);
}
