/* The `walk` gait and its runs: footprints planned along the route ahead, and a body carried as
 * high as the legs allow.
 *
 * Each foot's place follows from its prints. Each leg then allows the body some greatest height,
 * and the least of these is its ceiling. The ceiling has corners, so the body follows a smooth
 * envelope under it, and no leg is asked to stretch. A walker vaults over its legs, so its envelope
 * is tight. A runner bounces on them, so its envelope spans a stride, and only sets the height that
 * it bounces about. Ceilings are taken over the smoothed ground, or an envelope's lower end would
 * crouch a climb. */
#include "kin/fold.h"
#include "sim/gait/gait_table.h"
#include "sim/gait/walk/bounce.h"
#include "sim/gait/walk/cadence.h"
#include "sim/gait/walk/envelope.h"
#include "sim/gait/walk/foot_plan.h"
#include "sim/rig/spring.h"

enum {
    LOOKS_A_STRIDE = 100,
    WALKING_BINS = 23,
    RUNNING_BINS = 6,
    /* In a steady run a leg is at full stretch as it lands and lifts, and is only glanced at in
     * between. */
    GLANCES_A_STRIDE = 12
};

/* Half the envelope's window, as a share of the walk's usual stride, and of a run's slowest. */
static const double WINDOW = 0.033;
static const double UNEVEN_WINDOW = 0.05;
static const double RUNNING_WINDOW = 0.5;

/* A knee that locks straight pops, and uneven ground and running need more in reserve. */
static const double LEAST_BEND_DEG = 7;
static const double UNEVEN_LEAST_BEND_DEG = 10;
static const double RUNNING_LEAST_BEND_DEG = 16;
static const double WARY_LEAST_BEND_DEG = 28;
static const double LEAST_FOLD = 0.5; /* of the fold that it was posed with */

/* Between these shares of its usual speed, a walker that could run bends its knees as if it did. */
static const double BRISK = 1.3;
static const double HURRIED = 2;

/* A foot that is further out than this share of its reach does not pull the body lower still. */
static const double FURTHEST_OUT = 0.9;

/* A running foot that waits or hurries at an edge strays from the body, so its leg gives by this
 * share more. */
static const double OFF_BEAT_SLACK = 0.15;

static const double LEVEL_LAG = 0.35;            /* of the usual stride's time */
static const double RUNNING_LEVEL_LAG = 0.4;     /* of the present stride's */
static const double CRUISING_ACCELERATION = 1.5; /* m/s^2 */
static const double LEAN_LAG_S = 0.18;
static const double STEEPEST_PITCH = 0.6;
static const double KNEE_FOLLOWS_FOOT = 0.5;
static const double DESCENT_LEAN = 0.25;

/* How far a leg may stretch, from its hip to its end. */
typedef struct {
    double walking, running;
    double wary; /* in a rough step */
} LegReach;

/* A step that has been planned, and is not shown yet. */
typedef struct {
    BodyPose body_pose; /* as high as it was posed */
    double running;
    double ceiling; /* over that, so never above 0 */
} PlannedStep;

typedef struct {
    int32_t actor;
    const Rig *rig;
    FootPlan feet;
    HipSpan hips;
    LegReach *reaches;
    double level_lag_s;
    Envelope tight, wide; /* the wide one is only for a walker that can run */
    int64_t lead;         /* how far the plan runs ahead */
    PlannedStep *steps;   /* a ring of lead + 1 */
    int64_t planned;      /* the next step to plan */
    Spring level, pitch, lean_forwards, lean_right;
} Walk;

static Envelope tight_envelope(const World *world, int32_t actor) {
    const Footing footing = footing_of(world, actor);
    const double share = footing_is_uneven(&footing) ? UNEVEN_WINDOW : WINDOW;
    return envelope_of(world_steps_in(world, share * style_measure(world, actor, 0).usual_time),
                       WALKING_BINS);
}

static Envelope wide_envelope(const World *world, int32_t actor) {
    double slowest_s = 0;
    for (int32_t i = 1; i <= world->scene->actors.items[actor].gait.run_count; i++) {
        slowest_s = greater(slowest_s, style_measure(world, actor, i).slowest_time);
    }
    return envelope_of(world_steps_in(world, RUNNING_WINDOW * slowest_s), RUNNING_BINS);
}

static int64_t lead_of(const World *world, int32_t actor) {
    const Envelope tight = tight_envelope(world, actor);
    const Envelope wide = wide_envelope(world, actor);
    return envelope_lead(&tight) > envelope_lead(&wide) ? envelope_lead(&tight)
                                                        : envelope_lead(&wide);
}

static int64_t walk_foresight(const World *world, int32_t actor) {
    return lead_of(world, actor) + foot_plan_foresight(world, actor);
}

/* A leg that was posed bent keeps some of that bend in a run, and one of many bones always. */
static LegReach measure_reach(const Limb *limb, bool is_uneven) {
    const double kept =
        LEAST_FOLD * fold_sharpest(&(FoldingChain){limb->links, limb->bones, limb->folds});
    const double walking = radians(is_uneven ? UNEVEN_LEAST_BEND_DEG : LEAST_BEND_DEG);
    return (LegReach){limb_reach(limb, limb->links > 2 ? greater(walking, kept) : walking),
                      limb_reach(limb, greater(radians(RUNNING_LEAST_BEND_DEG), kept)),
                      limb_reach(limb, greater(radians(WARY_LEAST_BEND_DEG), kept))};
}

static void *walk_create(World *world, int32_t actor) {
    const Rig *rig = &world->rigs[actor];
    Arena *arena = &world->arena;
    Walk *walk = arena_alloc(arena, 1, sizeof *walk);
    if (walk == NULL) {
        return NULL;
    }
    *walk = (Walk){.actor = actor,
                   .rig = rig,
                   .hips = body_hip_span(rig),
                   .level_lag_s = LEVEL_LAG * style_measure(world, actor, 0).usual_time,
                   .tight = tight_envelope(world, actor),
                   .wide = wide_envelope(world, actor),
                   .lead = lead_of(world, actor)};
    walk->reaches = arena_alloc(arena, (size_t)rig->limb_count, sizeof *walk->reaches);
    walk->steps = arena_alloc(arena, (size_t)walk->lead + 1, sizeof *walk->steps);
    if (walk->reaches == NULL || walk->steps == NULL ||
        !foot_plan_init(&walk->feet, world, actor) || !envelope_allocate(&walk->tight, arena) ||
        !envelope_allocate(&walk->wide, arena)) {
        return NULL;
    }
    const bool is_uneven = footing_is_uneven(&walk->feet.footing);
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        walk->reaches[leg] = measure_reach(&rig->limbs[leg], is_uneven);
    }
    return walk;
}

static double reach_of(const Walk *walk, int32_t leg, const RootState *body) {
    const LegReach *reach = &walk->reaches[leg];
    const Styles *styles = &walk->feet.styles;
    const double haste =
        styles_have_runs(styles)
            ? smoothstep(BRISK, HURRIED, body->speed / styles->items[0].usual_speed)
            : 0;
    return reach->walking +
           (reach->running - reach->walking) * greater(gait_running(&body->gait), haste);
}

/* A running foot takes no heed of the body's height while it swings, so the leg gives a little. */
static Foot walk_foot(const void *footwork, int32_t leg, const RootState *body, double time_s) {
    (void)time_s;
    const Walk *walk = footwork;
    const Limb *limb = &walk->rig->limbs[leg];
    const PrintPair prints = foot_plan_prints(&walk->feet, leg, body->strides);
    Foot foot = footprint_foot(limb, prints.from, prints.to, body->strides);
    foot.heading = mix(body->heading, foot.heading, KNEE_FOLLOWS_FOOT);
    if (!foot.heel_is_down && !foot.toe_is_down && prints.to->running > 0) {
        const double off_beat = prints.to->running * greater(prints.to->wait, prints.to->hurry);
        foot.slack = limb->length - reach_of(walk, leg, body) +
                     OFF_BEAT_SLACK * limb->length * off_beat * foot.swing;
    }
    return foot;
}

/* The ground's height and pitch between the rear and the front legs of a body that stands there. */
static BodyPose ground_under(const Walk *walk, const RootState *body) {
    const Vec2 ahead = heading_direction(body->heading);
    const Footing footing = footing_at(&walk->feet.footing, body);
    if (walk->rig->trails) {
        return (BodyPose){.level =
                              footing_height(&footing, vec2_add_scaled(body->position, ahead,
                                                                       walk->rig->body_rest.x))};
    }
    const double rear =
        footing_height(&footing, vec2_add_scaled(body->position, ahead, walk->hips.rear));
    if (!walk->feet.is_long) {
        const double slope = foot_plan_climb(&walk->feet, body);
        const double climb = slope == 0 ? 0 : exact_atan2(slope, 1);
        const double lean = styles_mix(&walk->feet.styles, body->gait.run_index).lean;
        return (BodyPose){.level = rear, .pitch = -lean * climb * (climb > 0 ? 1 : DESCENT_LEAN)};
    }
    const double front =
        footing_height(&footing, vec2_add_scaled(body->position, ahead, walk->hips.front));
    const double length = walk->hips.front - walk->hips.rear;
    return (BodyPose){
        .level = mix(rear, front, (walk->rig->body_rest.x - walk->hips.rear) / length),
        .pitch = clamp(exact_atan2(front - rear, length), -STEEPEST_PITCH, STEEPEST_PITCH)};
}

static void walk_plant(void *footwork, const World *world, const RouteView *route) {
    (void)world;
    Walk *walk = footwork;
    const RootState body = route_view_at(route, route->first);
    const BodyPose ground = ground_under(walk, &body);
    walk->level = (Spring){.value = ground.level};
    walk->pitch = (Spring){.value = ground.pitch};
    walk->lean_forwards = walk->lean_right = (Spring){0};
    walk->planned = route->first;
    envelope_clear(&walk->tight);
    envelope_clear(&walk->wide);
    foot_plan_plant(&walk->feet, route);
}

/* One step of the route, under a body that has not bounced yet. */
typedef struct {
    RootState from, to;
    BodyPose carried;
    double time_s;
    const RouteView *route;
    int64_t step;
} Passage;

static BodyPose bounced(const Walk *walk, BodyPose body_pose, const RootState *body) {
    const Bounce bounce = bounce_of(&walk->feet.styles, body);
    body_pose.height += bounce.rise;
    body_pose.pitch += bounce.pitch;
    return body_pose;
}

/* The frame that a leg on a `trail` hangs in: level, and at its own place on the track. */
static Affine trailing_frame(const Walk *walk, const Passage *passage, int32_t leg, double share,
                             double above_level) {
    const RouteView route = route_view_of_leg(passage->route, leg);
    const RootState seen = route_view_within(&route, (double)(passage->step - 1) + share);
    return body_pose_frame(&(BodyPose){.height = seen.level + above_level}, walk->rig, &seen);
}

/* The ceiling a share of the way through a step. */
static double ceiling_at(const Walk *walk, World *world, const Passage *passage, double share) {
    const RootState body = root_state_mix(&passage->from, &passage->to, share);
    const BodyPose body_pose = bounced(walk, passage->carried, &body);
    const Affine frame = body_pose_frame(&body_pose, walk->rig, &body);
    world_enter(world, walk->actor, &body);
    double spare = 0;
    for (int32_t leg = 0; leg < walk->rig->limb_count; leg++) {
        const Limb *limb = &walk->rig->limbs[leg];
        const PrintPair prints = foot_plan_prints(&walk->feet, leg, body.strides);
        const bool is_up =
            prints.to->is_step && body.strides > prints.from->land_at + prints.to->toe_off;
        const double hold =
            (is_up ? 1 - prints.to->running : 1) *
            (1 - local_pose_release(world->local, limb->hip, limb->end, passage->time_s));
        if (hold == 0) {
            continue;
        }
        const Affine holder = walk->rig->trails ? trailing_frame(walk, passage, leg, share,
                                                                 body_pose.height - body.level)
                                                : frame;
        const Affine hip_local = fk_joint(world->fk, limb->hip, passage->time_s);
        const Vec3 to_foot =
            vec3_sub(footprint_foot(limb, prints.from, prints.to, body.strides).frame.origin,
                     affine_point(&holder, hip_local.origin));
        const double roughness = footprint_roughness(prints.from, prints.to, body.strides);
        const double reach = mix(reach_of(walk, leg, &body), walk->reaches[leg].wary, roughness);
        const double out = lesser(vec2_length(map_point(to_foot)), FURTHEST_OUT * reach);
        spare = lesser(spare, hold * (to_foot.y + sqrt(reach * reach - out * out)));
    }
    return spare;
}

/* The lowest ceiling at the moments in a step when a foot lands or lifts. */
static double ceiling_at_footfalls(const Walk *walk, World *world, const Passage *passage) {
    const double start = passage->from.strides;
    const double gained = passage->to.strides - start;
    const double just = 1e-9; /* of a stride, to be on the ground's side of the moment */
    double lowest = 0;
    for (int32_t leg = 0; leg < walk->rig->limb_count; leg++) {
        const PrintPair prints = foot_plan_prints(&walk->feet, leg, passage->to.strides);
        const double moments[] = {prints.from->land_at + just,
                                  prints.from->land_at + prints.to->toe_off - just};
        for (int i = 0; i < (prints.to->is_step ? 2 : 1); i++) {
            if (moments[i] > start && moments[i] <= start + gained) {
                lowest =
                    lesser(lowest, ceiling_at(walk, world, passage, (moments[i] - start) / gained));
            }
        }
    }
    return lowest;
}

static bool is_cruising(const Passage *passage, double timestep_s) {
    const double speeding = fabs(passage->to.speed - passage->from.speed);
    const double turning = fabs(passage->to.speed * (passage->to.heading - passage->from.heading));
    return speeding + turning < CRUISING_ACCELERATION * timestep_s;
}

/* Feet move on within a step, so a coarse one is looked into. */
static double ceiling_through(const Walk *walk, World *world, const Passage *passage) {
    const double running = gait_running(&passage->to.gait);
    const double gained = passage->to.strides - passage->from.strides;
    int looks = (int)clamp(ceil(gained * LOOKS_A_STRIDE), 1, LOOKS_A_STRIDE);
    if (running == 1 && is_cruising(passage, world->timestep_s)) {
        looks = (int)(floor(passage->to.strides * GLANCES_A_STRIDE) -
                      floor(passage->from.strides * GLANCES_A_STRIDE));
    }
    double lowest = running > 0 ? ceiling_at_footfalls(walk, world, passage) : 0;
    for (int look = 1; look <= looks; look++) {
        lowest = lesser(lowest, ceiling_at(walk, world, passage, (double)look / looks));
    }
    return lowest;
}

/* The body over the smoothed ground, leaning as it must. */
static BodyPose carry_body(Walk *walk, const World *world, const RouteView *route, int64_t step,
                           const RootState *body) {
    const double running_lag_s = lesser(RUNNING_LEVEL_LAG * body->gait.stride_s, walk->level_lag_s);
    const double lag_s =
        walk->level_lag_s + (running_lag_s - walk->level_lag_s) * gait_running(&body->gait);
    /* Looking ahead by the springs' lag cancels it. */
    const int64_t later = step + world_steps_in(world, lag_s);
    const RootState soon = route_view_at(route, later < route->last ? later : route->last);
    const BodyPose ground = ground_under(walk, &soon);
    const Vec2 lean = foot_plan_lean(&walk->feet, route, step, body);
    spring_step(&walk->level, ground.level, lag_s, world->timestep_s);
    spring_step(&walk->pitch, ground.pitch, lag_s, world->timestep_s);
    spring_step(&walk->lean_forwards, lean.x, LEAN_LAG_S, world->timestep_s);
    spring_step(&walk->lean_right, lean.y, LEAN_LAG_S, world->timestep_s);
    return (BodyPose){.level = walk->level.value,
                      .height = walk->level.value - walk->rig->sole_level,
                      .pitch = walk->pitch.value - walk->lean_forwards.value,
                      .roll = walk->lean_right.value};
}

static PlannedStep *planned_step(const Walk *walk, int64_t step) {
    return &walk->steps[step % (walk->lead + 1)];
}

static void plan_body(Walk *walk, World *world, const RouteView *route, int64_t step) {
    Passage passage = {.from = route_view_at(route, step - 1),
                       .to = route_view_at(route, step),
                       .time_s = world_time(world, step),
                       .route = route,
                       .step = step};
    passage.carried = carry_body(walk, world, route, step, &passage.to);
    route_buffer_set_step(route->route_buffer, world, walk->actor, step);
    *planned_step(walk, step) =
        (PlannedStep){.body_pose = bounced(walk, passage.carried, &passage.to),
                      .running = gait_running(&passage.to.gait),
                      .ceiling = ceiling_through(walk, world, &passage)};
}

/* The envelope at a step, after giving it the ceilings that it needs. */
static double follow_ceiling(const Walk *walk, Envelope *envelope, int64_t first, int64_t step,
                             bool is_wanted) {
    while (first + envelope->count <= step + envelope_lead(envelope)) {
        envelope_add(envelope, planned_step(walk, first + envelope->count)->ceiling);
    }
    return is_wanted ? envelope_at(envelope, step - first) : 0;
}

static BodyPose walk_step(void *footwork, World *world, const RouteView *route, int64_t step) {
    Walk *walk = footwork;
    for (; walk->planned <= step + walk->lead; walk->planned++) {
        foot_plan_step(&walk->feet, route, walk->planned);
        plan_body(walk, world, route, walk->planned);
    }
    const PlannedStep *planned = planned_step(walk, step);
    const double running = planned->running;
    BodyPose body_pose = planned->body_pose;
    body_pose.height +=
        (1 - running) * follow_ceiling(walk, &walk->tight, route->first, step, running < 1);
    if (styles_have_runs(&walk->feet.styles)) {
        body_pose.height +=
            running * follow_ceiling(walk, &walk->wide, route->first, step, running > 0);
    }
    return body_pose;
}

const GaitOps WALK_GAIT = {
    .limits = cadence_limits,
    .start_pacing = cadence_start,
    .count_strides = cadence_count_strides,
    .foresight = walk_foresight,
    .start_footwork = walk_create,
    .plant = walk_plant,
    .step = walk_step,
    .foot = walk_foot,
};
