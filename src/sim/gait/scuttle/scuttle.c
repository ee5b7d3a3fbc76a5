/* The `scuttle` gait: feet stay where they are until the body has left them behind, and legs of
 * one phase step together, each group in its turn. The body rides and tilts on the feet.
 *
 * A foot lands step_distance ahead of its home and lifts when it is as far behind, so at a speed v
 * a stride takes one swing and 2 * step_distance / v. The groups' turns are spread evenly over that
 * time: left to themselves they would all fall due at once, and the walker would limp.
 * The route is known a little way ahead, so steps quicken before the body does, and a foot lands
 * where its home will really be. */
#include "sim/gait/footing.h"
#include "sim/gait/gait_table.h"
#include "sim/gait/scuttle/foot_plane.h"
#include "sim/gait/scuttle/stepping.h"
#include "sim/gait/swing_arc.h"
#include "sim/rig/spring.h"

/* Shares of the leg's length. */
static const double EDGE_MARGIN = 0.085; /* of a foothold */
static const double SWING_MARGIN = 0.04;

/* Shares of step_distance: where a walker that has stopped tidies a foot, and the least step. */
static const double UNTIDY = 0.3;
static const double SHORTEST_STEP = 0.1;

static const double CLEARANCE = 0.25; /* of a step's height */
static const double BODY_LAG_S = 0.16;

/* Shares of the usual step's time: how long before a burst of speed the steps quicken, and the
 * longest that a foot lands ahead of its home. */
static const double ANTICIPATION = 1;
static const double LONGEST_HALF_STANCE_TIME = 2;

/* A step over an edge takes up to this share longer, if it would accelerate harder, in m/s^2. */
static const double MOST_DAWDLING = 0.15;
static const double HARDEST_SNATCH = 300;

/* The quickest steps keep this share of their height. */
static const double QUICK_STEP_HEIGHT = 0.7;

typedef struct {
    Vec3 from, to; /* of the sole */
    double from_heading, to_heading;
    double start_s, end_s;
    double height;
    SwingArc arc;
    int32_t group;
} Swing;

typedef struct {
    int32_t actor;
    int64_t anticipation, sight; /* steps */
    const Rig *rig;
    Footing footing;
    Stepping stepping;
    double ride_height, span;
    Swing *swings;
    int32_t group_count;
    int64_t turns;   /* taken so far */
    double progress; /* towards the next turn, which falls due at 1 */
    double skipped;  /* of that progress at a landing, and not yet shown in the count of strides */
    double landed_s; /* when the last group is down again */
    Spring level, pitch, roll;
} Scuttle;

/* The body's motion through one step, and its way on. */
typedef struct {
    const RouteView *route;
    int64_t step;
    double time_s, timestep_s;
    RootState at;
    Vec2 ahead, velocity;
    double foot_speed; /* of the home that moves fastest, now or soon */
} BodyMotion;

static int64_t scuttle_foresight(const World *world, int32_t actor) {
    const Stepping stepping =
        stepping_of(&world->scene->actors.items[actor].gait, &world->rigs[actor]);
    return world_steps_in(world, (1 + LONGEST_HALF_STANCE_TIME) * stepping.time_s) + 1;
}

static Vec3 foothold(const Scuttle *scuttle, const RootState *body, Vec2 home) {
    const Footing footing = footing_at(&scuttle->footing, body);
    const double margin = EDGE_MARGIN * scuttle->rig->leg_length;
    const Vec2 point = vec2_add(home, footing_shift(&footing, home, home, margin, 1.1 * margin));
    return map_lifted(point, footing_height(&footing, point));
}

static double swing_progress(const Swing *swing, double time_s) {
    return time_s >= swing->end_s
               ? 1
               : greater((time_s - swing->start_s) / (swing->end_s - swing->start_s), 0);
}

/* A lifted foot counts by the straight line under its arc. */
static BodyPose fit_feet(const Scuttle *scuttle, const RootState *body, Vec2 ahead, double time_s,
                         Vec2 *slope) {
    if (scuttle->rig->trails) {
        const Footing footing = footing_at(&scuttle->footing, body);
        const Vec2 under = vec2_add_scaled(body->position, ahead, scuttle->rig->body_rest.x);
        *slope = (Vec2){footing_slope(&footing, under, ahead, scuttle->rig->leg_length), 0};
        return (BodyPose){.level = footing_height(&footing, under)};
    }
    FootPlane plane = {0};
    for (int32_t i = 0; i < scuttle->rig->limb_count; i++) {
        const Swing *swing = &scuttle->swings[i];
        const Vec3 foot =
            vec3_mix(swing->from, swing->to, smoothstep(0, 1, swing_progress(swing, time_s)));
        const Vec2 offset = vec2_sub(map_point(foot), body->position);
        const Vec3 local = {vec2_dot(ahead, offset), foot.y, vec2_cross(ahead, offset)};
        foot_plane_add(&plane, local, scuttle->rig->limb_count);
    }
    return foot_plane_fit(&plane, scuttle->span, slope);
}

static void *scuttle_create(World *world, int32_t actor) {
    const Gait *gait = &world->scene->actors.items[actor].gait;
    const Rig *rig = &world->rigs[actor];
    Scuttle *scuttle = arena_alloc(&world->arena, 1, sizeof *scuttle);
    Swing *swings = arena_alloc(&world->arena, (size_t)rig->limb_count, sizeof *swings);
    if (scuttle == NULL || swings == NULL) {
        return NULL;
    }
    *scuttle = (Scuttle){.actor = actor,
                         .sight = scuttle_foresight(world, actor),
                         .rig = rig,
                         .footing = footing_of(world, actor),
                         .stepping = stepping_of(gait, rig),
                         .ride_height = gait->ride_height > 0 ? gait->ride_height * rig->scale
                                                              : rig->body_rest.y - rig->sole_level,
                         .span = stepping_span(rig),
                         .swings = swings,
                         .group_count = stepping_group(rig, INFINITY),
                         .progress = 0.9,
                         .landed_s = -INFINITY};
    scuttle->anticipation = world_steps_in(world, ANTICIPATION * scuttle->stepping.time_s);
    for (int32_t i = 0; i < rig->limb_count; i++) {
        swings[i].group = stepping_group(rig, rig->limbs[i].phase);
    }
    return scuttle;
}

/* One that lands on the move puts its feet ahead of their homes, by more for those that must wait
 * longer for their turn. The faster it goes, the sooner the first turn comes. */
static void scuttle_plant(void *footwork, const World *world, const RouteView *route) {
    Scuttle *scuttle = footwork;
    const RootState body = route_view_at(route, route->first);
    const Vec2 ahead = heading_direction(body.heading);
    const double lead = clamp(body.speed * scuttle->stepping.time_s, -scuttle->stepping.distance,
                              scuttle->stepping.distance);
    for (int32_t i = 0; i < scuttle->rig->limb_count; i++) {
        Swing *swing = &scuttle->swings[i];
        const int64_t wait =
            (swing->group + scuttle->group_count - scuttle->turns % scuttle->group_count) %
            scuttle->group_count;
        const Vec2 home = vec2_add_scaled(footing_home(&scuttle->rig->limbs[i], &body, ahead),
                                          ahead, lead * (double)(wait + 1) / scuttle->group_count);
        const Vec3 place = foothold(scuttle, &body, home);
        *swing = (Swing){.from = place,
                         .to = place,
                         .to_heading = body.heading,
                         .end_s = -INFINITY,
                         .group = swing->group};
    }
    if (route->first > 0) {
        const double skipped =
            greater(fabs(lead) / scuttle->stepping.distance - scuttle->progress, 0);
        scuttle->progress += skipped;
        scuttle->skipped += skipped;
    }
    Vec2 slope;
    const BodyPose fitted =
        fit_feet(scuttle, &body, ahead, world_time(world, route->first), &slope);
    scuttle->level = (Spring){.value = fitted.level};
    scuttle->pitch = (Spring){.value = fitted.pitch};
    scuttle->roll = (Spring){.value = fitted.roll};
    scuttle->landed_s = route->first > 0 ? world_time(world, route->first + 1) : -INFINITY;
}

static RootState root_state_after(const Scuttle *scuttle, const BodyMotion *motion,
                                  double seconds) {
    const double steps =
        lesser(greater(0, seconds / motion->timestep_s), (double)(scuttle->sight - 1));
    const int64_t whole = (int64_t)steps;
    const RootState before = route_view_at(motion->route, motion->step + whole);
    const RootState after = route_view_at(motion->route, motion->step + whole + 1);
    return root_state_mix(&before, &after, steps - (double)whole);
}

/* How far any foot's home goes from one root state to another, at most. */
static double home_distance(const Scuttle *scuttle, const RootState *from, const RootState *to) {
    return vec2_distance(from->position, to->position) +
           fabs(to->heading - from->heading) * scuttle->span;
}

static double home_travel(const Scuttle *scuttle, const RouteView *route, int64_t step) {
    const RootState before = route_view_at(route, step - 1);
    const RootState after = route_view_at(route, step);
    return home_distance(scuttle, &before, &after);
}

static SwingArc clearing_arc(const Scuttle *scuttle, const Swing *swing) {
    double needed[ARC_MOMENTS + 1] = {0};
    const Footing footing =
        footing_from(&scuttle->footing, swing->from.y > swing->to.y ? swing->from : swing->to);
    if (!footing_has_edges(&footing) && !footing_is_curved(&footing)) {
        return (SwingArc){{0}};
    }
    for (int moment = 1; moment < ARC_MOMENTS; moment++) {
        const double progress = (double)moment / ARC_MOMENTS;
        const double bump = swing_bump(progress);
        const Vec3 point = vec3_mix(swing->from, swing->to, smoothstep(0, 1, progress));
        const double crest = footing_crest(&footing, map_point(point),
                                           SWING_MARGIN * scuttle->rig->leg_length * bump);
        needed[moment] = crest - point.y - swing->height * bump * (1 - CLEARANCE);
    }
    return swing_arc_over(needed);
}

/* Where the body will be when a foot that lands then is at home. */
static RootState body_over_landing(const Scuttle *scuttle, const BodyMotion *motion,
                                   double landing_s, double home_s) {
    const RootState then = root_state_after(scuttle, motion, landing_s);
    const RootState over = root_state_after(scuttle, motion, home_s);
    /* A burst of speed after the landing must not draw the foot out of reach. */
    const double furthest =
        greater(scuttle->stepping.distance, LONGEST_HALF_STANCE * scuttle->rig->leg_length);
    return root_state_mix(&then, &over,
                          furthest / greater(home_distance(scuttle, &then, &over), furthest));
}

/* Lifts the group whose turn it is. `late_s` is how long ago within this step it fell due. */
static void take_turn(Scuttle *scuttle, const BodyMotion *motion, double late_s, double swing_s) {
    const Stepping *stepping = &scuttle->stepping;
    const int32_t group = (int32_t)(scuttle->turns++ % scuttle->group_count);
    const double start_s = greater(motion->time_s - late_s, scuttle->landed_s);
    const double half_stance_s = greater(stepping_turns_waited(scuttle->group_count) * swing_s / 2,
                                         stepping->distance / greater(motion->foot_speed, 1e-9));
    const double landing_s = start_s - motion->time_s + swing_s;
    const double home_s =
        landing_s + lesser(half_stance_s, LONGEST_HALF_STANCE_TIME * stepping->time_s);
    RootState over = body_over_landing(scuttle, motion, landing_s, home_s);
    const double haste = (stepping->time_s - swing_s) / (stepping->time_s - stepping->quickest_s);
    for (int32_t i = 0; i < scuttle->rig->limb_count; i++) {
        Swing *swing = &scuttle->swings[i];
        if (swing->group != group) {
            continue;
        }
        if (scuttle->rig->trails) {
            const RouteView route = route_view_of_leg(motion->route, i);
            BodyMotion seen = *motion;
            seen.route = &route;
            over = body_over_landing(scuttle, &seen, landing_s, home_s);
        }
        const Vec2 ahead = heading_direction(over.heading);
        Vec3 landing =
            foothold(scuttle, &over, footing_home(&scuttle->rig->limbs[i], &over, ahead));
        /* A step that a jump will cut short takes no notice of what is jumped over. */
        if (over.gait.is_airborne && fabs(landing.y - swing->to.y) > stepping->height) {
            landing.y = swing->to.y;
        }
        if (vec3_distance(landing, swing->to) > SHORTEST_STEP * stepping->distance) {
            *swing = (Swing){.from = swing->to,
                             .to = landing,
                             .from_heading = swing->to_heading,
                             .to_heading = over.heading,
                             .height = stepping->height * mix(1, QUICK_STEP_HEIGHT, haste),
                             .start_s = start_s,
                             .end_s = start_s + swing_s,
                             .group = group};
            swing->arc = clearing_arc(scuttle, swing);
            const double snatch = swing_arc_sharpness(&swing->arc) / (swing_s * swing_s);
            swing->end_s += swing_s * clamp(sqrt(snatch / HARDEST_SNATCH) - 1, 0, MOST_DAWDLING);
            scuttle->landed_s = greater(scuttle->landed_s, swing->end_s);
        }
    }
}

/* Whether a foot should step without waiting for the beat: it trails too far behind a body that
 * has sped up, or stands untidily under one that has stopped. */
static bool is_overdue(const Scuttle *scuttle, const BodyMotion *motion) {
    const bool has_stopped = motion->foot_speed == 0;
    const Footing footing = footing_at(&scuttle->footing, &motion->at);
    const double allowed =
        scuttle->stepping.distance * (has_stopped ? UNTIDY : 1.1) +
        (footing_has_edges(&footing) ? 1.7 * EDGE_MARGIN * scuttle->rig->leg_length : 0);
    for (int32_t i = 0; i < scuttle->rig->limb_count; i++) {
        Vec2 home = footing_home(&scuttle->rig->limbs[i], &motion->at, motion->ahead);
        Vec2 velocity = motion->velocity;
        if (scuttle->rig->trails) {
            const RouteView route = route_view_of_leg(motion->route, i);
            const RootState seen = route_view_at(&route, motion->step);
            home = footing_home(&scuttle->rig->limbs[i], &seen, heading_direction(seen.heading));
            velocity = vec2_scale(heading_direction(seen.heading), seen.speed);
        }
        const Vec2 to_home = vec2_sub(home, map_point(scuttle->swings[i].to));
        if (vec2_dot(to_home, to_home) > allowed * allowed && vec2_dot(to_home, velocity) >= 0) {
            return true;
        }
    }
    return false;
}

static void keep_timing(Scuttle *scuttle, const BodyMotion *motion) {
    const Stepping *stepping = &scuttle->stepping;
    const double stance_s = 2 * stepping->distance / greater(motion->foot_speed, 1e-9);
    const double swing_s = clamp(stance_s / stepping_turns_waited(scuttle->group_count),
                                 stepping->quickest_s, stepping->time_s);
    const double turn_s = is_overdue(scuttle, motion)
                              ? swing_s
                              : greater((swing_s + stance_s) / scuttle->group_count, swing_s);
    scuttle->progress += motion->timestep_s / turn_s;
    if (scuttle->progress < 1) {
        return;
    }
    if (motion->time_s < scuttle->landed_s) {
        scuttle->progress = 1;
        return;
    }
    scuttle->progress = lesser(scuttle->progress - 1, 1);
    take_turn(scuttle, motion, lesser(scuttle->progress * turn_s, motion->timestep_s), swing_s);
}

static double scuttle_strides(const void *footwork) {
    const Scuttle *scuttle = footwork;
    return ((double)scuttle->turns - 1 + scuttle->progress - scuttle->skipped) /
           scuttle->group_count;
}

static BodyPose scuttle_step(void *footwork, World *world, const RouteView *route, int64_t step) {
    Scuttle *scuttle = footwork;
    const double timestep_s = world->timestep_s;
    BodyMotion motion = {.route = route,
                         .step = step,
                         .time_s = world_time(world, step),
                         .timestep_s = timestep_s,
                         .at = route_view_at(route, step)};
    motion.ahead = heading_direction(motion.at.heading);
    motion.velocity = vec2_scale(
        vec2_sub(motion.at.position, route_view_at(route, step - 1).position), 1 / timestep_s);
    motion.foot_speed = greater(home_travel(scuttle, route, step),
                                home_travel(scuttle, route, step + scuttle->anticipation)) /
                        timestep_s;
    keep_timing(scuttle, &motion);
    scuttle->skipped = greater(scuttle->skipped - timestep_s / scuttle->stepping.time_s, 0);

    Vec2 slope;
    const BodyPose fitted = fit_feet(scuttle, &motion.at, motion.ahead, motion.time_s, &slope);
    const double climb_rate = vec2_dot(map_turned(motion.ahead, slope), motion.velocity);
    spring_step(&scuttle->level, fitted.level + climb_rate * BODY_LAG_S, BODY_LAG_S, timestep_s);
    spring_step(&scuttle->pitch, fitted.pitch, BODY_LAG_S, timestep_s);
    spring_step(&scuttle->roll, fitted.roll, BODY_LAG_S, timestep_s);
    return (BodyPose){.level = scuttle->level.value,
                      .height =
                          scuttle->level.value + scuttle->ride_height - scuttle->rig->body_rest.y,
                      .pitch = scuttle->pitch.value,
                      .roll = scuttle->roll.value};
}

static Foot scuttle_foot(const void *footwork, int32_t leg, const RootState *root_state,
                         double time_s) {
    const Scuttle *scuttle = footwork;
    const Swing *swing = &scuttle->swings[leg];
    const double progress = swing_progress(swing, time_s);
    const double eased = smoothstep(0, 1, progress);
    const bool is_down = progress <= 0 || progress >= 1;
    Vec3 sole = progress >= 1 ? swing->to : vec3_mix(swing->from, swing->to, eased);
    sole.y += swing->height * swing_bump(progress) + swing_arc_at(&swing->arc, progress);
    Affine frame = heading_frame(sole, mix(swing->from_heading, swing->to_heading, eased), 1);
    frame.origin = vec3_sub(sole, affine_vector(&frame, scuttle->rig->limbs[leg].to_heel));
    return (Foot){.frame = frame,
                  .heading = root_state->heading,
                  .heel_is_down = is_down,
                  .toe_is_down = is_down,
                  .slack = scuttle->rig->limbs[leg].slack,
                  .swing = swing_bump(progress)};
}

const GaitOps SCUTTLE_GAIT = {
    .limits = stepping_limits,
    .foresight = scuttle_foresight,
    .start_footwork = scuttle_create,
    .plant = scuttle_plant,
    .step = scuttle_step,
    .strides = scuttle_strides,
    .foot = scuttle_foot,
};
