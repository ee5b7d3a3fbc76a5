/* People take about 1.14 s for a stride at 1.3 m/s on legs of 0.87 m, and about 0.71 s when they
 * run at 3.3 m/s. Other sizes scale like a pendulum, by the root of the leg's length. */
#include "sim/gait/walk/styles.h"

static const double HUMAN_LEG_M = 0.87;
static const double HUMAN_STRIDE_S = 1.14;
static const double HUMAN_SPEED = 1.3;
static const double HUMAN_RUN_STRIDE_S = 0.71;
static const double HUMAN_RUN_SPEED = 3.3;

/* Shares of the usual stride's time, and of its length. */
static const double SLOWEST = 1.4;
static const double QUICKEST = 0.55;
static const double SLOWEST_RUN = 1.2;
static const double LONGEST_STRIDE = 1.6;

/* Values of v^2 / (g h), for hips h high: where running starts, and the fastest run. */
static const double RUNNING_FROUDE = 0.5;
static const double SPRINTING_FROUDE = 8.4;

/* Shares of a run's `above`, and of its usual speed. */
static const double NEXT_RUN = 2.2;
static const double USUAL_RUN = 1.4;
static const double FASTEST_RUN = 1.35;

/* What a run has by default on two legs, and on more. The height is a share of the leg. */
typedef struct {
    double stance, step_height;
} RunDefaults;
static const RunDefaults BIPED_RUN = {0.35, 0.32};
static const RunDefaults TROT = {0.4, 0.24};

/* How a run's feet differ from the walk's by default; the droop is in degrees. */
static const double RUN_HEEL_ROLL = 0.4;
static const double RUN_HANG_DEG = 50;

static const double HIND_KICK = 0.45;

static double given_or(double given, double fallback) {
    return isnan(given) ? fallback : given;
}

static MeasuredStyle measure_walk(const GaitStyle *walk, const Rig *rig) {
    const bool is_given = !isnan(walk->stride_time);
    const double size = sqrt(is_given ? rig->scale : rig->leg_length / HUMAN_LEG_M);
    MeasuredStyle style = {.usual_time = size * (is_given ? walk->stride_time : HUMAN_STRIDE_S),
                           .usual_speed = size * (is_given ? walk->stride_speed : HUMAN_SPEED),
                           .stance = walk->stance,
                           .step_height = rig->step_height,
                           .heel_roll = radians(walk->heel_roll_deg),
                           .toe_roll = radians(walk->toe_roll_deg),
                           .hang = radians(walk->hang_deg),
                           .flat_from = walk->flat_from,
                           .flat_to = walk->flat_to,
                           .kick = walk->kick,
                           .lean = walk->lean};
    style.longest_stride = lesser(LONGEST_STANCE * rig->leg_length / walk->stance,
                                  LONGEST_STRIDE * style.usual_time * style.usual_speed);
    style.slowest_time = SLOWEST * style.usual_time;
    style.top_speed = style.longest_stride / (QUICKEST * style.usual_time);
    return style;
}

/* The first run starts no later than the walk gives out. */
static double threshold_of(const Gait *gait, const Rig *rig, int32_t run) {
    double above = lesser(sqrt(RUNNING_FROUDE * GRAVITY * rig->hip_height),
                          measure_walk(&gait->style, rig).top_speed);
    for (int32_t i = 0; i <= run; i++) {
        above = given_or(gait->runs[i].above * sqrt(rig->scale), i == 0 ? above : NEXT_RUN * above);
    }
    return above;
}

/* A knee that points back folds the foot forwards, and so has no kick. */
static double usual_kick(const Rig *rig) {
    return body_is_long(rig) ? HIND_KICK : clamp(rig->limbs[0].bend.x, 0, 1);
}

static MeasuredStyle measure_run(const Gait *gait, const Rig *rig, int32_t index) {
    const GaitStyle *run = &gait->runs[index];
    const GaitStyle *walk = &gait->style;
    const RunDefaults *defaults = rig->limb_count == 2 ? &BIPED_RUN : &TROT;
    const double size = sqrt(rig->leg_length / HUMAN_LEG_M);
    MeasuredStyle style = {
        .above = threshold_of(gait, rig, index),
        .stance = given_or(run->stance, defaults->stance),
        .step_height = given_or(run->step_height * rig->scale,
                                greater(defaults->step_height * rig->leg_length, rig->step_height)),
        .heel_roll = radians(given_or(run->heel_roll_deg, RUN_HEEL_ROLL * walk->heel_roll_deg)),
        .toe_roll = radians(given_or(run->toe_roll_deg, walk->toe_roll_deg)),
        .hang = radians(given_or(run->hang_deg, greater(walk->hang_deg, RUN_HANG_DEG))),
        .flat_from = run->flat_from,
        .flat_to = run->flat_to,
        .kick = given_or(run->kick, usual_kick(rig)),
        .lean = given_or(run->lean, walk->lean)};
    style.usual_speed = given_or(run->stride_speed * sqrt(rig->scale),
                                 greater(size * HUMAN_RUN_SPEED, USUAL_RUN * style.above));
    style.usual_time = given_or(run->stride_time * sqrt(rig->scale),
                                size * HUMAN_RUN_STRIDE_S *
                                    run_time_factor(size * HUMAN_RUN_SPEED / style.usual_speed));
    style.slowest_time = SLOWEST_RUN * style.usual_time;
    style.top_speed = greater(FASTEST_RUN * greater(style.usual_speed, style.above),
                              sqrt(SPRINTING_FROUDE * GRAVITY * rig->leg_length));
    return style;
}

MeasuredStyle style_measure(const World *world, int32_t actor, int32_t index) {
    const Gait *gait = &world->scene->actors.items[actor].gait;
    const Rig *rig = &world->rigs[actor];
    return index == 0 ? measure_walk(&gait->style, rig) : measure_run(gait, rig, index - 1);
}

/* Which of the two diagonals a leg of four stands on; NONE if the legs are not at four corners. */
static int32_t diagonal_of(const Rig *rig, int32_t leg) {
    Vec2 middle = {0, 0};
    for (int32_t i = 0; i < 4; i++) {
        middle = vec2_add_scaled(middle, rig->limbs[i].home, 0.25);
    }
    unsigned corners = 0;
    int32_t diagonal = NONE;
    for (int32_t i = 0; i < 4; i++) {
        const bool is_fore = rig->limbs[i].home.x > middle.x;
        const bool is_right = rig->limbs[i].home.y > middle.y;
        corners |= 1U << (2 * is_fore + is_right);
        diagonal = i == leg ? is_fore == is_right : diagonal;
    }
    return corners == 0xF ? diagonal : NONE;
}

static double run_phase(const GaitStyle *run, const Rig *rig, int32_t leg) {
    if (run->phases != NULL) {
        return run->phases[leg];
    }
    if (rig->limb_count != 4 || diagonal_of(rig, leg) == NONE) {
        return rig->limbs[leg].phase;
    }
    return rig->limbs[0].phase + (diagonal_of(rig, leg) == diagonal_of(rig, 0) ? 0 : 0.5);
}

bool styles_measure(Styles *styles, World *world, int32_t actor) {
    const Gait *gait = &world->scene->actors.items[actor].gait;
    const Rig *rig = &world->rigs[actor];
    *styles = (Styles){.rig = rig,
                       .count = 1 + gait->run_count,
                       .hips = body_hip_span(rig),
                       .is_long = body_is_long(rig)};
    styles->items = arena_alloc(&world->arena, (size_t)styles->count, sizeof *styles->items);
    styles->phases = arena_alloc(&world->arena, (size_t)styles->count,
                                 (size_t)rig->limb_count * sizeof *styles->phases);
    if (styles->items == NULL || styles->phases == NULL) {
        return false;
    }
    double *phase = styles->phases;
    for (int32_t i = 0; i < styles->count; i++) {
        styles->items[i] = style_measure(world, actor, i);
        for (int32_t leg = 0; leg < rig->limb_count; leg++, phase++) {
            *phase = i == 0 ? rig->limbs[leg].phase
                            : phase_near(run_phase(&gait->runs[i - 1], rig, leg),
                                         phase[-rig->limb_count]);
        }
    }
    return true;
}

StyleBlend styles_blend(const Styles *styles, double run_index) {
    const double within = clamp(run_index, 0, styles->count - 1);
    const int32_t slower = (int32_t)within;
    return (StyleBlend){slower, within > slower ? slower + 1 : slower, within - slower};
}

MeasuredStyle styles_mix(const Styles *styles, double run_index) {
    const StyleBlend blend = styles_blend(styles, run_index);
    const MeasuredStyle *from = &styles->items[blend.slower];
    const MeasuredStyle *to = &styles->items[blend.faster];
    MeasuredStyle style = *from;
    if (blend.share > 0) {
        style.usual_time = mix(from->usual_time, to->usual_time, blend.share);
        style.usual_speed = mix(from->usual_speed, to->usual_speed, blend.share);
        style.step_height = mix(from->step_height, to->step_height, blend.share);
        style.heel_roll = mix(from->heel_roll, to->heel_roll, blend.share);
        style.toe_roll = mix(from->toe_roll, to->toe_roll, blend.share);
        style.hang = mix(from->hang, to->hang, blend.share);
        style.kick = mix(from->kick, to->kick, blend.share);
        style.flat_from = mix(from->flat_from, to->flat_from, blend.share);
        style.flat_to = mix(from->flat_to, to->flat_to, blend.share);
        style.lean = mix(from->lean, to->lean, blend.share);
    }
    return style;
}

double styles_phase(const Styles *styles, int32_t leg, double run_index) {
    const StyleBlend blend = styles_blend(styles, run_index);
    const double *column = styles->phases + leg;
    const size_t row = (size_t)styles->rig->limb_count;
    const double slower = column[(size_t)blend.slower * row];
    return slower + (column[(size_t)blend.faster * row] - slower) * blend.share;
}
