#include "sim/gait/walk/cadence.h"

#include "sim/gait/footing.h"
#include "sim/gait/walk/step_fit.h"
#include "sim/rig/spring.h"

/* A walk's stride time falls as the speed to minus this power. */
static const double WALK_SPEED_POWER = 0.45;

static const double TURN_PER_STRIDE = 2.2;
static const double SLOPE_HASTE = 1.1;
static const double RUN_SLOPE_HASTE = 0.5;
static const double TEMPO_LAG_S = 0.25;
static const double SPURT_LAG_S = 0.12; /* while it changes to a faster gait */
static const double STRIDES_TO_SETTLE = 1.3;
static const double REST_BEFORE_LIFT = 0.14;

/* Even at a coarse timestep, no part of a stride may be stepped over. */
static const double MOST_STRIDES_A_STEP = 0.25;

/* Backing shortens a stride as much as this slope does. */
static const double BACKING_CARE = 0.25;

/* A run is kept down to this share of the speed at which it starts. */
static const double HYSTERESIS = 0.9;

/* A change of gait takes this many strides, or fewer by this factor for each share by which the
 * speed is already past the threshold. */
static const double STRIDES_TO_CHANGE = 1.4;
static const double CHANGE_URGENCY = 3;

/* A run's stance falls as the fourth root of the speed, within these bounds. */
static const double SHORTEST_STANCE = 0.12;
static const double LONGEST_FLYING_STANCE = 0.44;

/* The bounce depends on the stance, which therefore changes by no more than this in a second. */
static const double STANCE_RATE = 1.5;

/* A runner turns within what its grip allows. */
static const double TOP_SIDEWAYS = 5;

/* A long runner turns no faster than swings its hips round at this share of its walking speed. */
static const double SIDESTEP_SPEED = 0.42;

/* Before a jump, this many strides are stretched or hurried, within these shares of their pace, so
 * that it leaves as a foot pushes off. */
static const double APPROACH_STRIDES = 3;
static const double LEAST_HASTE = 0.85;
static const double MOST_HASTE = 1.35;
static const double STRETCH_COST = 2.5; /* against hurrying by as much */
static const double HASTE_LAG_S = 0.06;

static const double REFIT_STRIDES = 0.1;

/* Shares of a stride: how long before its foot would lift a jump leaves, the least that passes in
 * the air, and the widest gap between two legs that push or land as a pair. */
static const double TAKEOFF_LEAD = 0.015;
static const double LEAST_FLIGHT = 0.08;
static const double PAIRED_WITHIN = 0.3;

typedef struct {
    int32_t actor;
    Styles styles;
    double top_speed, top_turn;
    double rest_phase; /* it stops, and starts, just before the first leg lifts */
    double stop_at;    /* the count of strides at which the feet will have settled */
    Spring stride_time;
    int32_t chosen;      /* the style that it has, or is changing to */
    double changing;     /* the run index, before it is eased */
    double haste;        /* the share of its pace that it keeps on the way to a jump or an edge */
    double fitted_haste; /* what the edges ahead ask for */
    double refit_at;     /* the count of strides at which they are next looked at */
    double land_at;      /* the count of strides at which the latest jump lands */
} Cadence;

GaitLimits cadence_limits(const World *world, int32_t actor) {
    const int32_t run_count = world->scene->actors.items[actor].gait.run_count;
    const MeasuredStyle walk = style_measure(world, actor, 0);
    const Rig *rig = &world->rigs[actor];
    const HipSpan hips = body_hip_span(rig);
    const double sidestepping =
        run_count > 0 && body_is_long(rig)
            ? SIDESTEP_SPEED * walk.usual_speed / greater(hips.front, -hips.rear)
            : INFINITY;
    return (GaitLimits){
        .top_speed = greater(walk.top_speed, style_measure(world, actor, run_count).top_speed),
        .top_turn = lesser(TURN_PER_STRIDE / walk.usual_time, sidestepping),
        .top_sideways = run_count > 0 ? TOP_SIDEWAYS : 0,
        .runs_above = run_count > 0 ? style_measure(world, actor, 1).above : 0,
        .turns_first = isfinite(sidestepping),
        .speed_lag_s = LEGGED_LAG_S};
}

void *cadence_start(World *world, int32_t actor, RootState *start) {
    Cadence *cadence = arena_alloc(&world->arena, 1, sizeof *cadence);
    if (cadence == NULL || !styles_measure(&cadence->styles, world, actor)) {
        return NULL;
    }
    const MeasuredStyle *walk = &cadence->styles.items[0];
    const GaitLimits limits = cadence_limits(world, actor);
    cadence->actor = actor;
    cadence->top_speed = limits.top_speed;
    cadence->top_turn = limits.top_turn;
    cadence->rest_phase = world->rigs[actor].limbs[0].phase + walk->stance - REST_BEFORE_LIFT;
    cadence->stop_at = cadence->rest_phase;
    cadence->stride_time.value = walk->usual_time;
    cadence->haste = cadence->fitted_haste = 1;
    start->strides = cadence->stop_at;
    start->gait.stance = walk->stance;
    start->gait.stride_s = walk->usual_time;
    return cadence;
}

/* Returns the run index one step later. `speed` is forwards. */
static double change_gait(Cadence *cadence, double speed, double strides_made) {
    const Styles *styles = &cadence->styles;
    while (cadence->chosen + 1 < styles->count &&
           speed >= styles->items[cadence->chosen + 1].above) {
        cadence->chosen++;
    }
    while (cadence->chosen > 0 && speed < HYSTERESIS * styles->items[cadence->chosen].above) {
        cadence->chosen--;
    }
    const double gap = cadence->chosen - cadence->changing;
    if (gap != 0) {
        const int32_t faster =
            gap > 0 ? (int32_t)cadence->changing + 1 : (int32_t)ceil(cadence->changing);
        const double overdue = fabs(greater(speed, 0) / styles->items[faster].above - 1);
        const double most =
            strides_made / STRIDES_TO_CHANGE * (1 + CHANGE_URGENCY * lesser(overdue, 1));
        cadence->changing =
            fabs(gap) <= most ? cadence->chosen : cadence->changing + copysign(most, gap);
    }
    const double whole = floor(cadence->changing);
    return whole + smoothstep(0, 1, cadence->changing - whole);
}

/* `slope`, not below 0, shortens the stride. */
static double stride_time_of(const Styles *styles, int32_t index, double speed, double slope) {
    const MeasuredStyle *style = &styles->items[index];
    if (index > 0) {
        const double easy = style->usual_time * run_time_factor(style->usual_speed / speed);
        return lesser(easy, style->slowest_time) / (1 + RUN_SLOPE_HASTE * slope);
    }
    speed = styles_have_runs(styles) ? lesser(speed, style->top_speed) : speed;
    const double easy = style->usual_time * exact_pow(style->usual_speed / speed, WALK_SPEED_POWER);
    const double level = lesser(lesser(easy, style->longest_stride / speed), style->slowest_time);
    return level / (1 + SLOPE_HASTE * slope);
}

static double stance_of(const Styles *styles, int32_t index, double speed) {
    const MeasuredStyle *style = &styles->items[index];
    if (index == 0) {
        return style->stance;
    }
    return lesser(style->stance * sqrt(sqrt(style->usual_speed / speed)),
                  greater(style->stance, LONGEST_FLYING_STANCE));
}

/* Like `running`, but 1 as soon as it means to run. */
static double commitment(const Cadence *cadence, const GaitState *gait) {
    return cadence->chosen > 0 ? 1 : gait_running(gait);
}

/* `urge` is the speed that the legs should keep time for. */
static void keep_time(Cadence *cadence, double urge, double speed, double slope, double timestep_s,
                      GaitState *gait) {
    const Styles *styles = &cadence->styles;
    const StyleBlend blend = styles_blend(styles, gait->run_index);
    double time_s = stride_time_of(styles, blend.slower, urge, slope);
    double stance = stance_of(styles, blend.slower, urge);
    if (blend.share > 0) {
        time_s = mix(time_s, stride_time_of(styles, blend.faster, urge, slope), blend.share);
        stance = mix(stance, stance_of(styles, blend.faster, urge), blend.share);
    }
    spring_step(&cadence->stride_time, time_s,
                cadence->chosen > cadence->changing ? SPURT_LAG_S : TEMPO_LAG_S, timestep_s);
    gait->stride_s = cadence->stride_time.value;
    const double within_reach =
        LONGEST_RUN_STANCE * styles->rig->leg_length / (speed * gait->stride_s);
    stance = mix(stance, clamp(within_reach, SHORTEST_STANCE, stance), commitment(cadence, gait));
    const double most = gait->run_index > 0 ? STANCE_RATE * timestep_s / gait_running(gait) : 1;
    gait->stance = clamp(stance, gait->stance - most, gait->stance + most);
}

/* Whether a jump leaves from that leg (`end` -1), or lands on it (1): the last of a hind pair to
 * push, and the first of a fore pair to land. */
static bool leads_jump(const Styles *styles, int32_t leg, double run_index, double end) {
    const Rig *rig = styles->rig;
    const double x = rig->limbs[leg].hip_rest.x;
    for (int32_t other = 0; other < rig->limb_count; other++) {
        const double beyond = end * (rig->limbs[other].hip_rest.x - x);
        const double gap = end * phase_near(styles_phase(styles, leg, run_index) -
                                                styles_phase(styles, other, run_index),
                                            0);
        const bool is_beside = fabs(beyond) < rig->leg_length / 8;
        if (is_beside ? gap > 0 && gap < PAIRED_WITHIN && rig->limb_count > 2 : beyond > 0) {
            return false;
        }
    }
    return true;
}

/* The count of strides at which a jump best leaves, near to `due`. */
static double takeoff_near(const Styles *styles, const GaitState *gait, double due) {
    double best = due;
    double least = INFINITY;
    for (int32_t leg = 0; leg < styles->rig->limb_count; leg++) {
        const double lift =
            styles_phase(styles, leg, gait->run_index) + gait->stance - TAKEOFF_LEAD;
        const double early = lift + floor(due - lift);
        const double stretch = STRETCH_COST * (due - early);
        const double hurry = early + 1 - due;
        if (lesser(stretch, hurry) < least && leads_jump(styles, leg, gait->run_index, -1)) {
            least = lesser(stretch, hurry);
            best = stretch < hurry ? early : early + 1;
        }
    }
    return best;
}

/* The first count of strides after that one at which a jump can land. */
static double landing_after(const Styles *styles, const GaitState *gait, double strides) {
    double first = strides + 1;
    for (int32_t leg = 0; leg < styles->rig->limb_count; leg++) {
        const double strike = styles_phase(styles, leg, gait->run_index) + TAKEOFF_LEAD;
        const double next = strike + ceil(strides - strike);
        first = next < first && leads_jump(styles, leg, gait->run_index, 1) ? next : first;
    }
    return first;
}

/* Only a biped that walks forwards fits its steps. */
static void approach_edges(Cadence *cadence, const Footing *footing, const RootState *body) {
    if (cadence->styles.rig->limb_count != 2 || cadence->chosen > 0 || body->speed <= 0) {
        cadence->fitted_haste = 1;
    } else if (body->strides >= cadence->refit_at) {
        cadence->refit_at = body->strides + REFIT_STRIDES;
        cadence->fitted_haste = step_fit_haste(&cadence->styles, footing, body,
                                               body->speed * cadence->stride_time.value);
    }
}

static void approach_jump(Cadence *cadence, const RouteStep *step, double takeoff_in_s,
                          double timestep_s) {
    const double strides_left = takeoff_in_s / cadence->stride_time.value;
    double wanted = cadence->fitted_haste;
    if (strides_left < APPROACH_STRIDES) {
        const double strides = step->from->strides;
        const double goal = takeoff_near(&cadence->styles, &step->to->gait, strides + strides_left);
        wanted = clamp((goal - strides) / strides_left, LEAST_HASTE, MOST_HASTE);
    }
    cadence->haste += (wanted - cadence->haste) * lesser(timestep_s / HASTE_LAG_S, 1);
}

/* In the air the stride only goes on to the next footfall. */
static void count_in_air(Cadence *cadence, const RouteStep *step, double share_of_rest) {
    const double strides = step->from->strides;
    if (!step->from->gait.is_airborne) {
        cadence->haste = 1;
        cadence->land_at =
            strides < cadence->stop_at
                ? lesser(landing_after(&cadence->styles, &step->from->gait, strides + LEAST_FLIGHT),
                         cadence->stop_at)
                : strides;
    }
    step->to->strides = mix(strides, cadence->land_at, share_of_rest);
}

/* A walk keeps time for the speed that it is about to have, and for its turning. */
void cadence_count_strides(void *pacing, World *world, const RouteStep *step, JumpCountdown jump,
                           GaitLimits *limits) {
    Cadence *cadence = pacing;
    const double timestep_s = world->timestep_s;
    if (jump.landing_in_s > 0) {
        count_in_air(cadence, step, timestep_s / jump.landing_in_s);
        return;
    }
    const Rig *rig = cadence->styles.rig;
    const MeasuredStyle *walk = &cadence->styles.items[0];
    const RootState before = footing_root_state(rig, step->from);
    const RootState after = footing_root_state(rig, step->to);
    const Vec2 moved = vec2_sub(after.position, before.position);
    const double speed = vec2_length(moved) / timestep_s;
    const double turning = fabs(after.heading - before.heading) / timestep_s / cadence->top_turn;
    const double coming = speed == 0 ? 0 : lesser(fabs(step->coming_speed), limits->top_speed);
    const double urge = greater(greater(speed, coming), turning * walk->usual_speed);

    GaitState *gait = &step->to->gait;
    if (styles_have_runs(&cadence->styles)) {
        /* The coming speed itself overshoots a new speed; halfway to it does not. */
        const double forwards = vec2_dot(moved, heading_direction(after.heading)) / timestep_s;
        const double soon = forwards + (step->coming_speed - after.speed) / 2;
        gait->run_index =
            change_gait(cadence, forwards > 0 ? soon : 0, timestep_s / cadence->stride_time.value);
        limits->top_speed = after.speed < 0 ? walk->top_speed : cadence->top_speed;
        limits->speed_lag_s = mix(LEGGED_LAG_S, RUNNING_LAG_S, commitment(cadence, gait));
    }
    if (urge > 0) {
        const Vec2 way = vec2_unit_or(moved, (Vec2){0, 0});
        const Footing anywhere = footing_of(world, cadence->actor);
        const Footing footing = footing_at(&anywhere, &after);
        const double slope =
            footing_slope(&footing, vec2_add_scaled(after.position, way, rig->leg_length / 4), way,
                          1.5 * rig->leg_length);
        keep_time(cadence, urge, (speed + urge) / 2,
                  fabs(slope) + (after.speed < 0 ? BACKING_CARE : 0), timestep_s, gait);
        cadence->stop_at =
            cadence->rest_phase + ceil(before.strides + STRIDES_TO_SETTLE - cadence->rest_phase);
        approach_edges(cadence, &footing, &after);
        approach_jump(cadence, step, jump.takeoff_in_s, timestep_s);
    } else {
        gait->stance = mix(walk->stance, gait->stance, gait_running(gait));
    }
    const double advance =
        lesser(cadence->haste * timestep_s / cadence->stride_time.value, MOST_STRIDES_A_STEP);
    step->to->strides = lesser(before.strides + advance, cadence->stop_at);
}
