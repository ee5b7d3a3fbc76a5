#include "sim/gait/locomotion.h"

#include "sim/gait/footing.h"
#include "sim/gait/gait_table.h"
#include "sim/gait/jump_plan.h"

/* A walker's own frame stays level while its body dips by up to this share of a leg, so that a head
 * can be held steady in it. Further than that, the frame goes down with the body. */
static const double DEEPEST_DIP = 0.1;

/* A share of the leg's length that is enough to explain a foot out of reach. */
static const double NOTABLE_DROP = 0.15;

/* Radians by which a long body's nose rises and then dips in a jump, and the speed for hips 1 m
 * high from which it does so in full. */
static const double LEAP_TILT = 0.2;
static const double LEAP_SPEED = 2;

static int64_t footwork_foresight(const World *world, int32_t actor) {
    const GaitOps *ops = gait_ops_of(world, actor);
    return ops->foresight != NULL ? ops->foresight(world, actor) : 0;
}

/* The landing is planned at take-off. */
int64_t locomotion_foresight(const World *world, int32_t actor) {
    const int64_t flight = jump_plan_longest_flight(world, actor);
    return footwork_foresight(world, actor) + (flight > 0 ? flight + 2 : 0);
}

bool locomotion_init(Locomotion *locomotion, World *world, const RouteBuffer *route_buffer,
                     int32_t actor) {
    const Rig *rig = &world->rigs[actor];
    *locomotion =
        (Locomotion){.actor = actor,
                     .ops = gait_ops_of(world, actor),
                     .route = {route_buffer, rig, actor, 0, INT64_MAX, world->spines, NULL},
                     .sight = footwork_foresight(world, actor) + 1};
    if (world->scene->actors.items[actor].gait.jump_count > 0) {
        Leap *leap = &locomotion->leap;
        leap->leaving = arena_alloc(&world->arena, 2 * (size_t)rig->limb_count, sizeof(LeapFoot));
        if (leap->leaving == NULL) {
            return false;
        }
        leap->arriving = leap->leaving + rig->limb_count;
    }
    if (locomotion->ops->start_footwork == NULL) {
        return true;
    }
    locomotion->footwork = locomotion->ops->start_footwork(world, actor);
    return locomotion->footwork != NULL;
}

static const RootState *stored_at(const Locomotion *locomotion, int64_t step) {
    return route_buffer_root_state(locomotion->route.route_buffer, locomotion->actor, step);
}

/* Ends the route's stretch at the next take-off, once that is in sight from the step. */
static void look_for_jump(Locomotion *locomotion, int64_t step) {
    RouteView *route = &locomotion->route;
    while (locomotion->leap.leaving != NULL && route->last == INT64_MAX &&
           locomotion->scanned < step + locomotion->sight) {
        if (stored_at(locomotion, ++locomotion->scanned)->gait.is_airborne) {
            route->last = locomotion->scanned - 1;
        }
    }
}

/* A keyed gait is settled in each pose, and needs a height only at the ends of a flight. */
static BodyPose keyed_pose(const Locomotion *locomotion, World *world, int64_t step) {
    const RootState body = route_view_at(&locomotion->route, step);
    const double time_s = world_time(world, step);
    route_buffer_set_step(locomotion->route.route_buffer, world, locomotion->actor, step);
    world_enter(world, locomotion->actor, &body);
    return (BodyPose){.level = body.level,
                      .height =
                          locomotion->ops->settled_height(world, locomotion->actor, &body, time_s)};
}

static BodyPose step_on_ground(Locomotion *locomotion, World *world, int64_t step) {
    const RouteView *route = &locomotion->route;
    look_for_jump(locomotion, step);
    if (locomotion->footwork == NULL) {
        const bool ends_flight = step == route->last || (step == route->first && step > 0);
        return ends_flight ? keyed_pose(locomotion, world, step) : (BodyPose){0};
    }
    if (step == route->first) {
        locomotion->ops->plant(locomotion->footwork, world, route);
    }
    BodyPose body_pose = locomotion->ops->step(locomotion->footwork, world, route, step);
    body_pose.height -= stored_at(locomotion, step)->gait.crouch;
    return body_pose;
}

/* Tips a foot that stands up onto its toe. */
static Foot on_tiptoe(const Limb *limb, Foot foot, double tiptoe) {
    if (tiptoe > 0) {
        const Vec3 toe = affine_point(&foot.frame, limb->to_toe);
        const Affine tilt = affine_rotation(limb_side(limb), -TIPTOE_TILT * tiptoe);
        foot.frame = affine_multiply(&foot.frame, &tilt);
        foot.frame.origin = vec3_sub(toe, affine_vector(&foot.frame, limb->to_toe));
        foot.heel_is_down = false;
    }
    return foot;
}

static Foot grounded_foot(const Locomotion *locomotion, int32_t leg, const RootState *body,
                          double time_s) {
    return on_tiptoe(&locomotion->route.rig->limbs[leg],
                     locomotion->ops->foot(locomotion->footwork, leg, body, time_s),
                     body->gait.tiptoe);
}

/* The feet at the footwork's latest step, under a body that rises at that speed. */
static void note_feet(const Locomotion *locomotion, const World *world, int64_t step,
                      BodyPose body_pose, double rise, LeapFoot *feet) {
    const Rig *rig = locomotion->route.rig;
    const RootState body = route_view_at(&locomotion->route, step);
    const RootState next_body = route_view_at(&locomotion->route, step + 1);
    const Affine frame = body_pose_frame(&body_pose, rig, &body);
    body_pose.height += rise * world->timestep_s;
    const Affine next_frame = body_pose_frame(&body_pose, rig, &next_body);
    for (int32_t leg = 0; locomotion->footwork != NULL && leg < rig->limb_count; leg++) {
        const Foot foot = grounded_foot(locomotion, leg, &body, world_time(world, step));
        const Foot next = grounded_foot(locomotion, leg, &next_body, world_time(world, step + 1));
        feet[leg] = leap_foot_between(&rig->limbs[leg], &foot, &frame, &next, &next_frame,
                                      body.heading, world->timestep_s);
    }
}

/* Called in the last step on the ground. */
static void plan_takeoff(Locomotion *locomotion, World *world) {
    Leap *leap = &locomotion->leap;
    const RouteView *route = &locomotion->route;
    const Rig *rig = route->rig;
    leap->takeoff = route->last;
    leap->landing = leap->takeoff + 1;
    leap->launch_speed = stored_at(locomotion, leap->landing)->gait.launch_speed;
    while (stored_at(locomotion, leap->landing)->gait.is_airborne) {
        leap->landing++;
    }
    leap->duration_s = (double)(leap->landing - leap->takeoff) * world->timestep_s;
    leap->from = locomotion->after;
    const double speed = stored_at(locomotion, leap->takeoff)->speed;
    leap->tilt = body_is_long(rig)
                     ? LEAP_TILT * smoothstep(0, LEAP_SPEED * sqrt(rig->hip_height), speed)
                     : 0;
    note_feet(locomotion, world, leap->takeoff, leap->from, leap->launch_speed, leap->leaving);
}

/* Called in the first step in the air: the footwork goes straight on to the landing. */
static void plan_landing(Locomotion *locomotion, World *world) {
    Leap *leap = &locomotion->leap;
    locomotion->route.last = INT64_MAX;
    locomotion->route.first = locomotion->scanned = leap->landing;
    leap->to = step_on_ground(locomotion, world, leap->landing);
    note_feet(locomotion, world, leap->landing, leap->to,
              leap->launch_speed - GRAVITY * leap->duration_s, leap->arriving);
}

/* The share of the flight that has passed; infinite on the ground. */
static double leap_progress(const Locomotion *locomotion, double share) {
    const Leap *leap = &locomotion->leap;
    if (locomotion->step <= leap->takeoff || locomotion->step > leap->landing) {
        return INFINITY;
    }
    return ((double)(locomotion->step - 1 - leap->takeoff) + share) /
           (double)(leap->landing - leap->takeoff);
}

void locomotion_step(Locomotion *locomotion, World *world, int64_t step) {
    const GaitOps *ops = locomotion->ops;
    const bool leaves = step == locomotion->leap.takeoff + 1 && locomotion->leap.landing > 0;
    locomotion->step = step;
    locomotion->before = locomotion->after;
    locomotion->strides_before = locomotion->strides_after;
    if (leaves) {
        plan_landing(locomotion, world);
    }
    const double progress = leap_progress(locomotion, 1);
    locomotion->after = progress <= 1 ? leap_body_pose(&locomotion->leap, progress)
                                      : step_on_ground(locomotion, world, step);
    locomotion->strides_after = ops->strides != NULL ? ops->strides(locomotion->footwork)
                                                     : stored_at(locomotion, step)->strides;
    if (step == 0) {
        locomotion->before = locomotion->after;
        locomotion->strides_before = locomotion->strides_after;
    }
    if (step == locomotion->route.last) {
        plan_takeoff(locomotion, world);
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

static const char *cause_of_overreach(const Locomotion *locomotion, const World *world,
                                      const RootState *body, const Foot *foot) {
    const Rig *rig = &world->rigs[locomotion->actor];
    const Vec2 moved = vec2_sub(stored_at(locomotion, locomotion->step)->position,
                                stored_at(locomotion, locomotion->step - 1)->position);
    const double speed = vec2_length(moved) / world->timestep_s;
    if (!values_are_constant(world->scene->actors.items[locomotion->actor].at) && !rig->stays) {
        return "its `at` moves it faster than its legs can follow; move it with `speed`, `path` or "
               "`go`";
    }
    const Footing anywhere = footing_of(world, locomotion->actor);
    const Footing footing = footing_at(&anywhere, body);
    const double under_foot = footing_height(&footing, map_point(foot->frame.origin));
    if (fabs(under_foot - footing_height(&footing, body->position)) >
        NOTABLE_DROP * rig->leg_length) {
        return "the ground there is too steep, or its edge too high, for legs of that length";
    }
    if (speed * world->timestep_s > NOTABLE_DROP * rig->leg_length) {
        return "it goes too far in one timestep for legs of that length; lower `timestep`";
    }
    return speed == 0
               ? "its body is held higher than that leg is long; lower it, or lengthen the leg"
               : "its feet fall behind a body that is high for its legs, or that starts or turns "
                 "sharply";
}

/* One that walks through an obstacle has been told so, and that is the cause. */
static void warn_of_reach(const Locomotion *locomotion, World *world, const RootState *body,
                          const Foot *foot, double time_s) {
    if (world->warnings != NULL &&
        (world->warned[locomotion->actor] & (1U << WARN_OBSTACLE | 1U << WARN_FOOTING)) == 0) {
        world_warn(world, locomotion->actor, WARN_FOOTING, time_s,
                   "cannot reach the ground with a foot",
                   cause_of_overreach(locomotion, world, body, foot));
    }
}

static void plant_feet(const Locomotion *locomotion, World *world, const GaitMoment *moment,
                       Pose *pose) {
    const Rig *rig = &world->rigs[locomotion->actor];
    const RootState body = footing_root_state(rig, moment->root_state);
    const double progress = leap_progress(locomotion, moment->share);
    if (progress < 1) {
        const Affine frame = locomotion_body_frame(locomotion, world, moment, pose);
        for (int32_t leg = 0; leg < rig->limb_count; leg++) {
            const Foot foot =
                leap_foot(&locomotion->leap, rig, leg, &frame, body.heading, progress);
            limb_place(world->scene, &rig->limbs[leg], &foot, pose);
        }
        return;
    }
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        const Limb *limb = &rig->limbs[leg];
        RootState holder = body;
        if (rig->trails) {
            const RouteView route = route_view_of_leg(&locomotion->route, leg);
            holder.heading =
                route_view_within(&route, (double)(locomotion->step - 1) + moment->share).heading;
        }
        const Foot foot = grounded_foot(locomotion, leg, &holder, moment->time_s);
        if (!limb_place(world->scene, limb, &foot, pose) &&
            (foot.heel_is_down || foot.toe_is_down) &&
            local_pose_release(world->local, limb->hip, limb->end, moment->time_s) == 0) {
            warn_of_reach(locomotion, world, &body, &foot, moment->time_s);
        }
    }
}

static void raise_body(const Scene *scene, const Rig *rig, double rise, Pose *pose) {
    for (int32_t joint = rig->body; joint < fk_after(scene, rig->body); joint++) {
        pose->joints[joint].origin.y += rise;
    }
}

/* Keyed legs go on through a jump. They are bent only as far as it brings the body and the feet
 * together. */
static void place_keyed_legs(const Locomotion *locomotion, const World *world,
                             const GaitMoment *moment, Pose *pose) {
    const Actor *actor = &world->scene->actors.items[locomotion->actor];
    const Rig *rig = &world->rigs[locomotion->actor];
    const RootState *body = moment->root_state;
    const double progress = leap_progress(locomotion, moment->share);
    double tuck = 0;
    if (progress < 1) {
        Vec3 *origin = &pose->actors[locomotion->actor].origin;
        const BodyPose body_pose = leap_body_pose(&locomotion->leap, progress);
        const double deck = rig->is_carried ? origin->y + actor->stay_height * rig->scale : 0;
        raise_body(world->scene, rig, deck + body_pose.height - origin->y, pose);
        origin->y = rig->is_carried ? origin->y : body_pose.level;
        tuck = leap_tuck(&locomotion->leap, rig, progress);
    } else {
        locomotion->ops->settle(world, locomotion->actor, pose);
    }
    if (body->gait.crouch == 0) {
        return;
    }
    raise_body(world->scene, rig, -body->gait.crouch, pose);
    for (const Limb *limb = rig->limbs; limb < rig->limbs + rig->limb_count; limb++) {
        Foot foot = limb_foot(limb, body->heading, pose);
        foot.frame.origin.y += body->gait.crouch + tuck;
        limb_place(world->scene, limb, &foot, pose);
    }
}

void locomotion_place_legs(const Locomotion *locomotion, World *world, const GaitMoment *moment,
                           Pose *pose) {
    const int32_t index = locomotion->actor;
    if (locomotion->footwork == NULL) {
        place_keyed_legs(locomotion, world, moment, pose);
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
