/* People take about 1.14 s for a stride at 1.3 m/s on legs of 0.87 m, and that time falls as the
 * speed to the power -0.45. Other sizes scale like a pendulum, by the root of the leg's length. */
#include "sim/gait/cadence.h"

#include "sim/gait/footing.h"
#include "sim/rig/spring.h"

static const double HUMAN_LEG_M = 0.87;
static const double HUMAN_STRIDE_S = 1.14;
static const double HUMAN_SPEED = 1.3;
static const double SPEED_POWER = 0.45;

/* Shares of the usual stride's time. */
static const double SLOWEST = 1.4;
static const double QUICKEST = 0.55;

/* The ground that a foot can cover in one stance, in lengths of its leg. */
static const double LONGEST_STANCE = 1.2;
static const double TURN_PER_STRIDE = 2.2;
static const double SLOPE_HASTE = 1.1;
static const double TEMPO_LAG_S = 0.25;
static const double STRIDES_TO_SETTLE = 1.3;
static const double REST_BEFORE_LIFT = 0.14;

/* Even at a coarse timestep, no part of a stride may be stepped over. */
static const double MOST_STRIDES_A_STEP = 0.25;

/* Backing shortens a stride as much as this slope does. */
static const double BACKING_CARE = 0.25;

typedef struct {
    int32_t actor;
    StrideTiming timing;
    Spring stride_time;
    double stop_at; /* the count of strides at which the feet will have settled */
} Cadence;

StrideTiming stride_timing_measure(const Gait *gait, const Rig *rig) {
    const bool is_given = gait->style.stride_time > 0 && gait->style.stride_speed > 0;
    const double size = sqrt(is_given ? rig->scale : rig->leg_length / HUMAN_LEG_M);
    StrideTiming timing = {
        .usual_time = size * (is_given ? gait->style.stride_time : HUMAN_STRIDE_S),
        .usual_speed = size * (is_given ? gait->style.stride_speed : HUMAN_SPEED),
        .longest_stride = LONGEST_STANCE * rig->leg_length / gait->style.stance,
        .rest_phase = rig->limbs[0].phase + gait->style.stance - REST_BEFORE_LIFT};
    timing.longest_stride =
        lesser(timing.longest_stride, 1.6 * timing.usual_time * timing.usual_speed);
    timing.slowest_time = SLOWEST * timing.usual_time;
    timing.top_speed = timing.longest_stride / (QUICKEST * timing.usual_time);
    timing.top_turn = TURN_PER_STRIDE / timing.usual_time;
    return timing;
}

void *cadence_start(World *world, int32_t actor, RootState *start) {
    Cadence *cadence = arena_alloc(&world->arena, 1, sizeof *cadence);
    if (cadence != NULL) {
        const StrideTiming timing =
            stride_timing_measure(&world->scene->actors.items[actor].gait, &world->rigs[actor]);
        *cadence = (Cadence){.actor = actor,
                             .timing = timing,
                             .stride_time = {.value = timing.usual_time},
                             .stop_at = timing.rest_phase};
        start->strides = cadence->stop_at;
    }
    return cadence;
}

static double stride_time_for(const StrideTiming *timing, double speed, double slope) {
    const double easy = timing->usual_time * exact_pow(timing->usual_speed / speed, SPEED_POWER);
    const double level = lesser(lesser(easy, timing->longest_stride / speed), timing->slowest_time);
    return level / (1 + SLOPE_HASTE * slope);
}

/* The count of strides one step later. `urge` is the speed that the legs should keep time for,
 * or 0 when the body is at rest; `slope`, not below 0, shortens the stride. */
static double advance_strides(Cadence *cadence, double strides, double urge, double slope,
                              double timestep_s) {
    const StrideTiming *timing = &cadence->timing;
    if (urge > 0) {
        spring_step(&cadence->stride_time, stride_time_for(timing, urge, slope), TEMPO_LAG_S,
                    timestep_s);
        cadence->stop_at =
            timing->rest_phase + ceil(strides + STRIDES_TO_SETTLE - timing->rest_phase);
    }
    const double advance = lesser(timestep_s / cadence->stride_time.value, MOST_STRIDES_A_STEP);
    return lesser(strides + advance, cadence->stop_at);
}

/* A walk keeps time for the speed that it is about to have, and for its turning. */
void cadence_count_strides(void *pacing, World *world, const RouteStep *step) {
    Cadence *cadence = pacing;
    const StrideTiming *timing = &cadence->timing;
    const Rig *rig = &world->rigs[cadence->actor];
    const RootState before = footing_root_state(rig, step->from);
    const RootState after = footing_root_state(rig, step->to);
    const Vec2 moved = vec2_sub(after.position, before.position);
    const double turning =
        fabs(after.heading - before.heading) / world->timestep_s / timing->top_turn;
    const double coming = moved.x == 0 && moved.y == 0 ? 0 : fabs(step->coming_speed);
    const double urge =
        greater(greater(vec2_length(moved) / world->timestep_s, lesser(coming, timing->top_speed)),
                turning * timing->usual_speed);

    const Vec2 way = vec2_unit_or(moved, (Vec2){0, 0});
    const Footing anywhere = footing_of(world, cadence->actor);
    const Footing footing = footing_at(&anywhere, &after);
    const double slope =
        footing_slope(&footing, vec2_add_scaled(after.position, way, rig->leg_length / 4), way,
                      1.5 * rig->leg_length);
    const double care = fabs(slope) + (after.speed < 0 ? BACKING_CARE : 0);
    step->to->strides = advance_strides(cadence, before.strides, urge, care, world->timestep_s);
}
