#include "sim/figure.h"

#include "sim/gait/footing.h"
#include "sim/model/grounding.h"
#include "sim/model/loose_feet.h"
#include "sim/rig/leg_bend.h"
#include "sim/rig/root_motion.h"

#include <string.h>

/* What is a plain function of time is read at the instant itself, not between two steps. */
static RootState root_state_at(const Figure *figure, World *world, const RouteBuffer *route_buffer,
                               int32_t index, Instant instant) {
    const Actor *actor = &world->scene->actors.items[index];
    RootState root_state =
        root_state_mix(route_buffer_root_state(route_buffer, index, instant.step - 1),
                       route_buffer_root_state(route_buffer, index, instant.step), instant.share);
    root_state.strides = locomotion_strides(&figure->locomotion, instant.share);
    const bool stays = world->rigs[index].stays;
    const bool is_led = gait_plants_feet(&actor->gait) || actor_is_steered(actor) ||
                        actor->steering.tag != NONE || actor->has_root_motion;
    if (actor->path.count > 0 || (is_led && !stays)) {
        return root_state;
    }
    root_state.heading = radians(value_get(world->values, actor->heading_deg));
    if (stays || (actor->gait.kind == GAIT_NONE && !actor_has_speed(actor))) {
        root_state.position.x = value_get(world->values, actor->at[0]);
        root_state.position.y = value_get(world->values, actor->at[2]);
    }
    return root_state;
}

static void pose_tree(World *world, int32_t root, const Affine *frame, Instant instant,
                      Pose *pose) {
    fk_pose(world->fk, root, frame, instant.time_s, pose->joints);
    spine_bend(world->spines, root, frame, instant.step, instant.share, pose->joints);
}

/* A clip brings its own rise and lean, so the gait's give way to it. */
static Affine body_frame(const Figure *figure, const World *world, const GaitMoment *moment,
                         const Pose *pose) {
    const int32_t index = figure->locomotion.actor;
    const Rig *rig = &world->rigs[index];
    const Affine frame = locomotion_body_frame(&figure->locomotion, world, moment, pose);
    const double weight = root_motion_weight(world, index, moment->time_s);
    if (weight <= 0 || !gait_plants_feet(&world->scene->actors.items[index].gait)) {
        return frame;
    }
    const RootState root = footing_root_state(rig, moment->root_state);
    const double level = rig->is_carried ? 0 : pose->actors[index].origin.y;
    const Affine upright =
        heading_frame(map_lifted(root.position, level), root.heading, rig->scale);
    const LocalTransform from = local_transform_split(&frame);
    const LocalTransform to = local_transform_split(&upright);
    const LocalTransform mixed = local_transform_mix(&from, &to, weight, to.parts.rotation);
    return local_transform_join(&mixed);
}

/* A blend of two poses that both stand on the ground can dip under it. A play at full weight is
 * taken as it is. */
static void keep_above_ground(const World *world, const Limb *limb, double release, Pose *pose) {
    const double last_of_fade = 0.9;
    const int32_t soles[] = {limb->heel, limb->toe};
    double depth = 0;
    for (size_t i = 0; i < COUNT_OF(soles); i++) {
        const Vec3 sole = pose->joints[soles[i]].origin;
        depth = greater(depth, ground_height(&world->scene->ground, sole.x, sole.z) - sole.y);
    }
    if (depth > 0 && release < 1) {
        Affine foot = pose->joints[limb->end];
        foot.origin.y += depth * (1 - smoothstep(last_of_fade, 1, release));
        const int32_t leg[] = {limb->hip, limb->joints[1], limb->end};
        leg_bend(world->scene, pose->joints, leg, &foot);
    }
}

static void release_legs(World *world, int32_t index, double time_s, Pose *pose) {
    const Actor *actor = &world->scene->actors.items[index];
    const Rig *rig = &world->rigs[index];
    if (actor->plays.count == 0 || !gait_plants_feet(&actor->gait)) {
        return;
    }
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        const Limb *limb = &rig->limbs[leg];
        const double release = local_pose_release(world->local, limb->hip, limb->end, time_s);
        if (release > 0) {
            fk_release_leg(world->fk, limb->hip, limb->end, time_s, pose);
            if (!rig->is_carried) {
                keep_above_ground(world, limb, release, pose);
            }
        }
    }
}

void figure_pose(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t index,
                 Instant instant, Pose *pose) {
    const Actor *actor = &world->scene->actors.items[index];
    figure->shown = root_state_at(figure, world, route_buffer, index, instant);
    world_enter(world, index, &figure->shown);
    pose->actors[index] = traffic_frame(world, index, &figure->shown);
    if (actor->clip != NULL) {
        pose->actors[index].origin.y =
            traffic_whereabouts(world, index, &figure->shown, instant.time_s).y;
    }
    local_pose_morphs(world->local, index, instant.time_s, pose->morph_weights);
    memset(pose->contacts + actor->joints.first, 0,
           (size_t)actor->joints.count * sizeof *pose->contacts);
    const Vec3 origin = pose->actors[index].origin;
    const int32_t body = world->rigs[index].body;
    if (actor->legs.count > 0) {
        const GaitMoment moment = {&figure->shown, instant.share, instant.time_s};
        const Affine frame = body_frame(figure, world, &moment, pose);
        pose_tree(world, body, &frame, instant, pose);
        locomotion_place_legs(&figure->locomotion, world, &moment, pose);
        release_legs(world, index, instant.time_s, pose);
        loose_feet_carry(world->scene, world->rigs[index].limbs, actor->legs.count, pose);
        arm_swing_apply(&world->rigs[index].arm_swing, world->scene, world->local, pose);
    }
    for (int32_t root = actor->joints.first; root < actor->joints.first + actor->joints.count;
         root = fk_after(world->scene, root)) {
        if (root != body) {
            pose_tree(world, root, &pose->actors[index], instant, pose);
        }
    }
    root_motion_place_feet(world, index, origin, pose);
    robot_keep_grounded(world->scene, index, pose);
}

/* The sway that a walker's text gives its body is no part of its way. */
static SpineLead lead_of(World *world, size_t spine, const RouteBuffer *route_buffer) {
    const Scene *scene = world->scene;
    const int32_t body = scene->spines.items[spine].body;
    const int32_t index = scene->joints.items[body].actor;
    const Actor *actor = &scene->actors.items[index];
    SpineLead lead = {.step = route_buffer->head,
                      .root_state =
                          route_buffer_root_state(route_buffer, index, route_buffer->head),
                      .ground = actor->at_exact_height ? NULL : &scene->ground};
    world_enter(world, index, lead.root_state);
    const Affine frame = traffic_frame(world, index, lead.root_state);
    const Vec3 offset =
        actor->legs.count > 0
            ? vec3_scale(spine_rest_lead(world->spines, spine), 1 / world->rigs[index].scale)
            : fk_joint(world->fk, body, world_time(world, lead.step)).origin;
    lead.point = affine_point(&frame, offset);
    if (lead.ground != NULL) {
        lead.point.y = frame.origin.y + ground_height(lead.ground, lead.point.x, lead.point.z) -
                       ground_height(lead.ground, frame.origin.x, frame.origin.z);
    }
    return lead;
}

void figures_step_spines(World *world, const RouteBuffer *route_buffer) {
    if (world->scene->spines.count == 0) {
        return;
    }
    world_set_time(world, world_time(world, route_buffer->head));
    route_buffer_set_clocks(route_buffer, world->values, route_buffer_all_clocks(route_buffer),
                            route_buffer->head, 1);
    for (size_t i = 0; i < world->scene->spines.count; i++) {
        const SpineLead lead = lead_of(world, i, route_buffer);
        spine_step(world->spines, i, &lead);
    }
}
