#include "sim/figure.h"

#include <string.h>

/* What is a plain function of time is read at the instant itself, not between two steps. */
static RootState root_state_at(const Figure *figure, World *world, const RouteBuffer *route_buffer,
                               int32_t index, Instant instant) {
    const Actor *actor = &world->scene->actors.items[index];
    RootState root_state =
        root_state_mix(&route_buffer_root_states(route_buffer, instant.step - 1)[index],
                       &route_buffer_root_states(route_buffer, instant.step)[index], instant.share);
    root_state.strides = locomotion_strides(&figure->locomotion, instant.share);
    const bool stays = world->rigs[index].stays;
    const bool is_led =
        gait_plants_feet(&actor->gait) || actor_is_steered(actor) || actor->steering.tag != NONE;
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

static void release_legs(World *world, int32_t index, double time_s, Pose *pose) {
    const Actor *actor = &world->scene->actors.items[index];
    const Rig *rig = &world->rigs[index];
    if (actor->plays.count == 0 || !gait_plants_feet(&actor->gait)) {
        return;
    }
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        fk_release_leg(world->fk, rig->limbs[leg].hip, rig->limbs[leg].end, time_s, pose);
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
    memset(pose->contacts + actor->joints.first, 0,
           (size_t)actor->joints.count * sizeof *pose->contacts);
    if (actor->legs.count > 0) {
        const GaitMoment moment = {&figure->shown, instant.share, instant.time_s};
        const Affine frame = locomotion_body_frame(&figure->locomotion, world, &moment, pose);
        fk_pose(world->fk, world->rigs[index].body, &frame, instant.time_s, pose->joints);
        locomotion_place_legs(&figure->locomotion, world, &moment, pose);
        release_legs(world, index, instant.time_s, pose);
    }
    fk_pose_roots(world->fk, index, instant.time_s, world->rigs[index].body, pose);
}
