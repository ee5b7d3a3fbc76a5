#include "sim/figure.h"

#include "sim/gait/footing.h"

#include <string.h>

/* A walker's own frame stays level while its body dips by up to this share of a leg, so that a head
 * can be held steady in it. Further than that, the frame goes down with the body. */
static const double DEEPEST_DIP = 0.1;

int64_t figure_foresight(const World *world, int32_t actor) {
    switch (world->scene->actors.items[actor].gait.kind) {
    case GAIT_WALK:
        return walk_foresight(world, actor);
    case GAIT_SCUTTLE:
        return scuttle_foresight(world, actor);
    default:
        return 0;
    }
}

bool figure_init(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t actor) {
    const GaitKind kind = world->scene->actors.items[actor].gait.kind;
    *figure = (Figure){0};
    if (kind == GAIT_WALK) {
        figure->walk = walk_create(world, actor);
        return figure->walk != NULL;
    }
    if (kind == GAIT_SCUTTLE) {
        figure->scuttle =
            scuttle_create(world, actor, &route_buffer_root_states(route_buffer, 0)[actor]);
        return figure->scuttle != NULL;
    }
    return true;
}

void figure_step(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t actor,
                 int64_t step) {
    figure->before = figure->after;
    figure->strides_before = figure->strides_after;
    figure->strides_after = route_buffer_root_states(route_buffer, step)[actor].strides;
    if (figure->walk != NULL) {
        figure->after = walk_step(figure->walk, world, route_buffer, step);
    } else if (figure->scuttle != NULL) {
        figure->after = scuttle_step(figure->scuttle, world, route_buffer, step);
        figure->strides_after = scuttle_strides(figure->scuttle);
    }
    if (step == 0) {
        figure->before = figure->after;
        figure->strides_before = figure->strides_after;
    }
}

/* What is a plain function of time is read at the instant itself, not between two steps. */
static RootState root_state_at(const Figure *figure, World *world, const RouteBuffer *route_buffer,
                               int32_t index, Instant instant) {
    const Actor *actor = &world->scene->actors.items[index];
    RootState root_state =
        root_state_mix(&route_buffer_root_states(route_buffer, instant.step - 1)[index],
                       &route_buffer_root_states(route_buffer, instant.step)[index], instant.share);
    root_state.strides = mix(figure->strides_before, figure->strides_after, instant.share);
    const bool stays = world->rigs[index].stays;
    const bool is_led = figure->walk != NULL || figure->scuttle != NULL ||
                        actor_is_steered(actor) || actor->steering.tag != NONE;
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

static void pose_legs(const Figure *figure, World *world, int32_t index, Instant instant,
                      Pose *pose) {
    const Scene *scene = world->scene;
    const Actor *actor = &scene->actors.items[index];
    const Rig *rig = &world->rigs[index];
    const RootState body = footing_root_state(rig, &figure->shown);
    const BodyPose body_pose = body_pose_mix(&figure->before, &figure->after, instant.share);
    const Affine body_frame = body_pose_frame(&body_pose, rig, &body);
    fk_pose(world->fk, rig->body, &body_frame, instant.time_s, pose->joints);
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        const Foot foot = figure->walk != NULL
                              ? walk_foot(figure->walk, leg, &body)
                              : scuttle_foot(figure->scuttle, leg, &body, instant.time_s);
        if (!limb_place(scene, &rig->limbs[leg], &foot, pose) &&
            (foot.heel_is_down || foot.toe_is_down)) {
            world_warn(world, index, WARN_FOOTING, instant.time_s,
                       "cannot reach the ground with a foot",
                       "the ground is too steep there for its legs, or it moves too suddenly");
        }
    }
    if (rig->is_carried) {
        const Affine carry = carrying(actor, rig, &pose->actors[index], &figure->shown);
        for (int32_t joint = rig->body; joint < fk_after(scene, rig->body); joint++) {
            pose->joints[joint] = affine_multiply(&carry, &pose->joints[joint]);
        }
    } else {
        pose->actors[index].origin.y = lesser(body_pose.level, body_pose.height + rig->sole_level +
                                                                   DEEPEST_DIP * rig->leg_length);
    }
}

static void pose_march(World *world, int32_t index, double time_s, Pose *pose) {
    const Actor *actor = &world->scene->actors.items[index];
    const Rig *rig = &world->rigs[index];
    const double deck =
        rig->is_carried ? pose->actors[index].origin.y + actor->stay_height * rig->scale : 0;
    fk_pose(world->fk, rig->body, &pose->actors[index], time_s, pose->joints);
    march_settle(world->scene, rig, footing_ground(world, index), deck, pose);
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
    if (actor->gait.kind == GAIT_MARCH) {
        pose_march(world, index, instant.time_s, pose);
    } else if (actor->gait.kind != GAIT_NONE) {
        pose_legs(figure, world, index, instant, pose);
    }
    fk_pose_roots(world->fk, index, instant.time_s, world->rigs[index].body, pose);
}
