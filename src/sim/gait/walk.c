/* The `walk` gait: footprints planned along the route ahead, and a body carried as high as the
 * legs allow.
 *
 * Each foot's place follows from its prints. Each leg then allows the body some greatest height,
 * and the least of these is its ceiling. The ceiling has corners, so it is smoothed from below:
 * take its lowest value within a window, then the mean of those over the same window. Every term of
 * that mean saw the present ceiling, so the result never exceeds it and no leg is asked to stretch.
 * Ceilings are taken over the smoothed ground, or the window's lower end would crouch a climb.
 */
#include "sim/gait/cadence.h"
#include "sim/gait/footprint.h"
#include "sim/gait/gait_table.h"
#include "sim/rig/spring.h"

enum {
    PRINTS_KEPT = 4,
    LOOKS_A_STRIDE = 100,
    MOST_WINDOW_TAPS = 24
};

/* Half the window, as a share of the usual stride's time. */
static const double WINDOW = 0.033;
static const double UNEVEN_WINDOW = 0.05;

/* A knee that locks straight pops, and uneven ground needs more in reserve. */
static const double LEAST_BEND_DEG = 7;
static const double UNEVEN_LEAST_BEND_DEG = 10;

/* A foot that rolls off its toe lengthens the leg behind, so it lands less far ahead. */
static const double ROLL_SHIFT = 0.128;
static const double FULL_ROLL_DEG = 60;

/* Shares of the leg's length. */
static const double UPHILL_SHIFT = 0.22; /* for a slope of 1 */
static const double CLIMB_SPAN = 1.2;

static const double LEVEL_LAG = 0.35; /* of the usual stride's time */
static const double KNEE_FOLLOWS_FOOT = 0.5;
static const double DESCENT_LEAN = 0.25;

typedef struct {
    Footprint prints[PRINTS_KEPT];
    int64_t newest; /* the number of the last print planned */
    double reach;
} FootPlan;

typedef struct {
    BodyPose body_pose; /* as high as it was posed */
    double ceiling;     /* over that, so never above 0 */
    double lowest;      /* of the ceilings in the window about it */
} Moment;

typedef struct {
    int32_t actor;
    const Rig *rig;
    FootSettings settings;
    double mid_stance;  /* the share of a stride after its strike at which a foot is at home */
    double rear, front; /* the homes' extent; equal for a body that does not pitch */
    double level_lag_s;
    double lean, usual_speed;
    int64_t window, sight;
    FootPlan *tracks;
    Moment *moments;
    int64_t planned; /* steps */
    Spring level, pitch;
} Walk;

static StrideTiming timing_of(const World *world, int32_t actor) {
    return stride_timing_measure(&world->scene->actors.items[actor].gait, &world->rigs[actor]);
}

static int64_t window_of(const World *world, int32_t actor) {
    const Footing footing = footing_of(world, actor);
    const double share = footing_is_uneven(&footing) ? UNEVEN_WINDOW : WINDOW;
    return world_steps_in(world, share * timing_of(world, actor).usual_time);
}

/* A print is chosen as the heel leaves the one before, by where the body will be over it: less
 * than a stride later. */
static int64_t sight_of(const World *world, int32_t actor) {
    return world_steps_in(world, timing_of(world, actor).slowest_time) + 4;
}

static GaitLimits walk_limits(const World *world, int32_t actor) {
    const StrideTiming timing = timing_of(world, actor);
    return (GaitLimits){timing.top_speed, timing.top_turn, 0, LEGGED_LAG_S};
}

static int64_t walk_foresight(const World *world, int32_t actor) {
    return 2 * window_of(world, actor) + sight_of(world, actor);
}

static void measure_tracks(Walk *walk) {
    const double least_bend = radians(
        footing_is_uneven(&walk->settings.footing) ? UNEVEN_LEAST_BEND_DEG : LEAST_BEND_DEG);
    walk->rear = INFINITY;
    walk->front = -INFINITY;
    for (int32_t i = 0; i < walk->rig->limb_count; i++) {
        const Limb *limb = &walk->rig->limbs[i];
        walk->tracks[i].reach = limb_reach(limb, least_bend);
        walk->rear = lesser(walk->rear, limb->hip_rest.x);
        walk->front = greater(walk->front, limb->hip_rest.x);
    }
    if (walk->front - walk->rear < walk->rig->leg_length / 4) {
        walk->front = walk->rear;
    }
}

static void *walk_create(World *world, int32_t actor, const RootState *start) {
    (void)start;
    Walk *walk = arena_alloc(&world->arena, 1, sizeof *walk);
    if (walk == NULL) {
        return NULL;
    }
    const Gait *gait = &world->scene->actors.items[actor].gait;
    const Rig *rig = &world->rigs[actor];
    const StrideTiming timing = timing_of(world, actor);
    *walk = (Walk){
        .actor = actor,
        .rig = rig,
        .settings = {.footing = footing_of(world, actor),
                     .leg_length = rig->leg_length,
                     .stance = gait->style.stance,
                     .step_height = rig->step_height,
                     .heel_roll = radians(gait->style.heel_roll_deg),
                     .toe_roll = radians(gait->style.toe_roll_deg),
                     .hang = radians(gait->style.hang_deg),
                     .full_stride =
                         lesser(timing.usual_time * timing.usual_speed, timing.longest_stride)},
        .mid_stance = gait->style.stance *
                      (0.5 - ROLL_SHIFT * lesser(gait->style.toe_roll_deg / FULL_ROLL_DEG, 1)),
        .level_lag_s = LEVEL_LAG * timing.usual_time,
        .lean = gait->style.lean,
        .usual_speed = timing.usual_speed,
        .window = window_of(world, actor),
        .sight = sight_of(world, actor),
    };
    walk->tracks = arena_alloc(&world->arena, (size_t)rig->limb_count, sizeof *walk->tracks);
    walk->moments = arena_alloc(&world->arena, (size_t)(3 * walk->window + 1), sizeof(Moment));
    if (walk->tracks == NULL || walk->moments == NULL) {
        return NULL;
    }
    measure_tracks(walk);
    return walk;
}

static Moment *moment_at(const Walk *walk, int64_t step) {
    return &walk->moments[(step < 0 ? 0 : step) % (3 * walk->window + 1)];
}

static size_t print_slot(int64_t number) {
    return (size_t)((uint64_t)number % PRINTS_KEPT);
}

static RootState root_state_at(const Walk *walk, const RouteBuffer *route_buffer, int64_t step) {
    return footing_root_state(walk->rig,
                              &route_buffer_root_states(route_buffer, step)[walk->actor]);
}

/* The body when its count of strides comes to that; or as far on as can be seen, and false. */
static bool foresee(const Walk *walk, const RouteBuffer *route_buffer, int64_t step, double strides,
                    RootState *found) {
    int64_t low = step;
    int64_t high = step + walk->sight;
    *found = root_state_at(walk, route_buffer, high);
    if (found->strides < strides) {
        return false;
    }
    while (high - low > 1) {
        const int64_t middle = (low + high) / 2;
        *(root_state_at(walk, route_buffer, middle).strides < strides ? &low : &high) = middle;
    }
    const RootState before = root_state_at(walk, route_buffer, low);
    const RootState after = root_state_at(walk, route_buffer, high);
    const double gained = after.strides - before.strides;
    *found = root_state_mix(&before, &after,
                            gained > 0 ? clamp((strides - before.strides) / gained, 0, 1) : 0);
    return true;
}

/* The slope ahead of a biped, fading to 0 as it comes to rest. */
static double climb_of(const Walk *walk, const RootState *body) {
    if (walk->front != walk->rear) {
        return 0;
    }
    const Footing footing = footing_at(&walk->settings.footing, body);
    return footing_slope(&footing, body->position, heading_direction(body->heading),
                         CLIMB_SPAN * walk->rig->leg_length) *
           lesser(2 * fabs(body->speed) / walk->usual_speed, 1);
}

/* The next print starts as a copy of this one, which is no step. From heel-off until the foot
 * would lift it is reconsidered, so a walker that stands can set off at any moment. */
static void plan_track(Walk *walk, const RouteBuffer *route_buffer, int64_t step, int32_t leg,
                       double strides) {
    const Limb *limb = &walk->rig->limbs[leg];
    const FootSettings *settings = &walk->settings;
    FootPlan *track = &walk->tracks[leg];
    const double stride = floor(strides - limb->phase);
    const double share = strides - limb->phase - stride;
    const Footprint *from = &track->prints[print_slot((int64_t)stride)];
    Footprint *to = &track->prints[print_slot((int64_t)stride + 1)];
    if (track->newest <= (int64_t)stride) {
        track->newest = (int64_t)stride + 1;
        *to = *from;
        to->is_step = false;
    }
    const double next_share = share + root_state_at(walk, route_buffer, step + 1).strides - strides;
    if (to->is_step || next_share < footprint_heel_off(settings) || share > settings->stance) {
        return;
    }
    const bool backs = root_state_at(walk, route_buffer, step).speed < 0;
    const double mid_stance = backs ? settings->stance - walk->mid_stance : walk->mid_stance;
    RootState over;
    const bool is_in_sight =
        foresee(walk, route_buffer, step, limb->phase + stride + 1 + mid_stance, &over);
    if (is_in_sight || over.speed == 0 || next_share > settings->stance) {
        RootState passing;
        foresee(walk, route_buffer, step, limb->phase + stride + (1 + settings->stance) / 2,
                &passing);
        /* On a slope the lower foot holds the body down, so the prints move a little uphill. */
        over.position =
            vec2_add_scaled(over.position, heading_direction(over.heading),
                            UPHILL_SHIFT * settings->leg_length * climb_of(walk, &over));
        *to = footprint_under(settings, limb, &over);
        footprint_connect(settings, limb, from, to, &passing, share);
    }
}

static Foot walk_foot(const void *footwork, int32_t leg, const RootState *root_state,
                      double time_s) {
    (void)time_s;
    const Walk *walk = footwork;
    const Limb *limb = &walk->rig->limbs[leg];
    const Footprint *prints = walk->tracks[leg].prints;
    const double stride = floor(root_state->strides - limb->phase);
    Foot foot = footprint_foot(&walk->settings, limb, &prints[print_slot((int64_t)stride)],
                               &prints[print_slot((int64_t)stride + 1)],
                               root_state->strides - limb->phase - stride);
    foot.heading = mix(root_state->heading, foot.heading, KNEE_FOLLOWS_FOOT);
    return foot;
}

/* The ground's height and pitch between the rear and the front legs of a body that stands there. */
static BodyPose ground_under(const Walk *walk, const RootState *body) {
    const Vec2 ahead = heading_direction(body->heading);
    const Footing footing = footing_at(&walk->settings.footing, body);
    const double rear =
        footing_height(&footing, vec2_add_scaled(body->position, ahead, walk->rear));
    if (walk->front == walk->rear) {
        const double climb = exact_atan2(climb_of(walk, body), 1);
        return (BodyPose){.level = rear,
                          .pitch = -walk->lean * climb * (climb > 0 ? 1 : DESCENT_LEAN)};
    }
    const double front =
        footing_height(&footing, vec2_add_scaled(body->position, ahead, walk->front));
    const double length = walk->front - walk->rear;
    return (BodyPose){.level = mix(rear, front, (walk->rig->body_rest.x - walk->rear) / length),
                      .pitch = clamp(exact_atan2(front - rear, length), -0.6, 0.6)};
}

static void stand(Walk *walk, const RootState *body) {
    const BodyPose ground = ground_under(walk, body);
    walk->level.value = ground.level;
    walk->pitch.value = ground.pitch;
    for (int32_t leg = 0; leg < walk->rig->limb_count; leg++) {
        const Limb *limb = &walk->rig->limbs[leg];
        FootPlan *track = &walk->tracks[leg];
        track->newest = (int64_t)floor(body->strides - limb->phase);
        track->prints[print_slot(track->newest)] = footprint_under(&walk->settings, limb, body);
    }
}

static double ceiling(const Walk *walk, World *world, const BodyPose *body_pose,
                      const RootState *body, double time_s) {
    const Affine frame = body_pose_frame(body_pose, walk->rig, body);
    double spare = 0;
    for (int32_t leg = 0; leg < walk->rig->limb_count; leg++) {
        const Affine hip_local = fk_joint(world->fk, walk->rig->limbs[leg].hip, time_s);
        const Vec3 to_foot = vec3_sub(walk_foot(walk, leg, body, time_s).frame.origin,
                                      affine_point(&frame, hip_local.origin));
        const double reach = walk->tracks[leg].reach;
        /* A foot that is hopelessly far out does not pull the body to the ground. */
        const double out = lesser(vec2_length(map_point(to_foot)), 0.9 * reach);
        spare = lesser(spare, to_foot.y + sqrt(reach * reach - out * out));
    }
    return spare;
}

/* Feet move on within a step, so a coarse one is looked into. */
static double ceiling_through(const Walk *walk, World *world, const BodyPose *body_pose,
                              const RootState *from, const RootState *to, double time_s) {
    const int looks =
        (int)clamp(ceil((to->strides - from->strides) * LOOKS_A_STRIDE), 1, LOOKS_A_STRIDE);
    double lowest = 0;
    for (int look = 1; look <= looks; look++) {
        const RootState body = root_state_mix(from, to, (double)look / looks);
        world_enter(world, walk->actor, &body);
        lowest = lesser(lowest, ceiling(walk, world, body_pose, &body, time_s));
    }
    return lowest;
}

static void plan_step(Walk *walk, World *world, const RouteBuffer *route_buffer, int64_t step) {
    const RootState before = root_state_at(walk, route_buffer, step - 1);
    const RootState body = root_state_at(walk, route_buffer, step);
    if (step == 0) {
        stand(walk, &body);
    }
    for (int32_t leg = 0; leg < walk->rig->limb_count; leg++) {
        plan_track(walk, route_buffer, step, leg, body.strides);
    }
    /* Looking ahead by the springs' lag cancels it. */
    const RootState soon =
        root_state_at(walk, route_buffer, step + world_steps_in(world, walk->level_lag_s));
    const BodyPose ground = ground_under(walk, &soon);
    spring_step(&walk->level, ground.level, walk->level_lag_s, world->timestep_s);
    spring_step(&walk->pitch, ground.pitch, walk->level_lag_s, world->timestep_s);

    const double time_s = world_time(world, step);
    world_set_time(world, time_s);
    route_buffer_set_clocks(route_buffer, world->values,
                            world->scene->actors.items[walk->actor].clocks, step, 1);
    const BodyPose body_pose = {.level = walk->level.value,
                                .height = walk->level.value - walk->rig->sole_level,
                                .pitch = walk->pitch.value};
    moment_at(walk, step)->ceiling =
        ceiling_through(walk, world, &body_pose, &before, &body, time_s);
    moment_at(walk, step)->body_pose = body_pose;
}

static int64_t tap_spacing(const Walk *walk) {
    return 1 + walk->window / MOST_WINDOW_TAPS;
}

static void find_lowest(Walk *walk, int64_t step) {
    double lowest = moment_at(walk, step)->ceiling;
    for (int64_t away = walk->window; away > 0; away -= tap_spacing(walk)) {
        lowest = lesser(lowest, moment_at(walk, step - away)->ceiling);
        lowest = lesser(lowest, moment_at(walk, step + away)->ceiling);
    }
    moment_at(walk, step)->lowest = lowest;
}

static BodyPose walk_step(void *footwork, World *world, const RouteBuffer *route_buffer,
                          int64_t step) {
    Walk *walk = footwork;
    for (; walk->planned <= step + 2 * walk->window; walk->planned++) {
        plan_step(walk, world, route_buffer, walk->planned);
        if (walk->planned >= walk->window) {
            find_lowest(walk, walk->planned - walk->window);
        }
    }
    double total = 0;
    double weights = 0;
    for (int64_t away = -walk->window; away <= walk->window; away += tap_spacing(walk)) {
        const double weight = (double)((walk->window + 1) * (walk->window + 1) - away * away);
        total += weight * moment_at(walk, step + away)->lowest;
        weights += weight;
    }
    BodyPose body_pose = moment_at(walk, step)->body_pose;
    body_pose.height += total / weights;
    return body_pose;
}

const GaitOps WALK_GAIT = {
    .limits = walk_limits,
    .start_pacing = cadence_start,
    .count_strides = cadence_count_strides,
    .foresight = walk_foresight,
    .start_footwork = walk_create,
    .step = walk_step,
    .foot = walk_foot,
};
