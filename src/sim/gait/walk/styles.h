/* A walker's walk and runs, with every number filled in, in metres and seconds of the world. They
 * are counted by a run index: 0 is the walk, and a fraction is a blend of two neighbours. */
#ifndef KINRENDER_SIM_GAIT_WALK_STYLES_H
#define KINRENDER_SIM_GAIT_WALK_STYLES_H

#include "sim/gait/body_pose.h"

typedef struct {
    double above;                   /* the speed from which it is used */
    double usual_time, usual_speed; /* a stride takes that long at that speed */
    double slowest_time;
    double longest_stride; /* of a walk; a run shortens its stance instead */
    double top_speed;
    double stance, step_height;
    double heel_roll, toe_roll, hang; /* radians */
    double flat_from, flat_to;
    double kick, lean;
} MeasuredStyle;

typedef struct {
    const Rig *rig;
    int32_t count;
    HipSpan hips;
    bool is_long;
    MeasuredStyle *items;
    /* a row of the legs' for each, which differs from the row before by 1/2 at most */
    double *phases;
} Styles;

/* The ground that a foot can cover in one stance, in lengths of its leg. */
static const double LONGEST_STANCE = 1.2;
static const double LONGEST_RUN_STANCE = 1.02;

/* A foot that rolls off its toe lengthens the leg behind, so it lands less far ahead: in a walk, by
 * this share of its stance for a full roll. */
static const double ROLL_SHIFT = 0.128;
static const double FULL_ROLL_DEG = 60;

static inline double style_roll_share(const MeasuredStyle *style) {
    return lesser(degrees(style->toe_roll) / FULL_ROLL_DEG, 1);
}

/* How a run's stride time changes as its speed falls by that factor: to the power 5/16, in roots,
 * which are quick. */
static inline double run_time_factor(double slowing) {
    const double fourth_root = sqrt(sqrt(slowing));
    return fourth_root * sqrt(sqrt(fourth_root));
}

/* The count of strides with that fraction that is nearest to another count. */
static inline double phase_near(double phase, double strides) {
    return phase + floor(strides - phase + 0.5);
}

MeasuredStyle style_measure(const World *world, int32_t actor, int32_t index);

/* They live in the world's arena. False when memory runs out. */
bool styles_measure(Styles *styles, World *world, int32_t actor);

static inline bool styles_have_runs(const Styles *styles) {
    return styles->count > 1;
}

/* The two styles that a run index lies between. */
typedef struct {
    int32_t slower, faster;
    double share;
} StyleBlend;

StyleBlend styles_blend(const Styles *styles, double run_index);

/* Only what shapes a step is blended: the usual stride, the feet and the lean. */
MeasuredStyle styles_mix(const Styles *styles, double run_index);
double styles_phase(const Styles *styles, int32_t leg, double run_index);

#endif
