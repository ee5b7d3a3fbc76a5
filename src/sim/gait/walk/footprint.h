/* A walking foot, as a pure function of two footprints and the count of strides.
 * It lands on its heel, lies flat, rolls off its toe, and swings to the next print. */
#ifndef KINRENDER_SIM_GAIT_WALK_FOOTPRINT_H
#define KINRENDER_SIM_GAIT_WALK_FOOTPRINT_H

#include "sim/gait/footing.h"
#include "sim/gait/swing_arc.h"
#include "sim/gait/walk/styles.h"

/* What shapes one step, in metres of the world. */
typedef struct {
    const Footing *footing;
    double leg_length;
    MeasuredStyle style;
    double full_stride; /* a shorter step rolls and lifts less */
    double running;
    double stride_s;
    double wariness; /* scales how rough an edge seems */
} FootSettings;

typedef struct {
    Vec3 heel;
    double heading, pitch, bank;
    double land_at; /* the count of strides at which the foot comes down on it */
    double stance;  /* the share of a stride for which it means to stay */
    bool is_step;   /* false where the foot just stays on the print before */
    /* The step that leads here: */
    double heel_off, toe_off; /* strides after the landing before, when it rolls off and lifts */
    double flat_by;           /* strides after its own landing */
    double toe_roll, heel_roll, hang, lift;
    double fullness; /* 1 for a step of the usual length or more */
    double running, kick;
    Vec2 bow;           /* at mid-swing: round the standing leg, and along with an uneven body */
    Vec3 carried;       /* how far the body goes during the swing */
    Affine start, end;  /* the foot as it lifts and as it lands */
    double wait, hurry; /* from 0 to 1: it rises before it moves on, and arrives before it drops */
    double roughness;   /* from 0 to 1: how sharply an edge makes it move */
    SwingArc arc;
} Footprint;

/* The body as a step starts, in the middle of its swing, and as it ends. */
typedef struct {
    RootState lifting, passing, landing;
    double share_passed; /* of a stride since the landing before, as the step is planned */
} StepCourse;

/* The foot at home under a body that stands there, lying on the ground and clear of edges. */
Footprint footprint_under(const Footing *anywhere, double leg_length, const Limb *limb,
                          const RootState *body);

/* Makes it a print that the foot does not step to, but keeps its time. */
void footprint_stay(const Footprint *from, Footprint *to);

/* Plans the step to a print that has its place, its times and its toe_off. One too short to take
 * stays on the print before. */
void footprint_connect(const FootSettings *settings, const Limb *limb, const Footprint *from,
                       Footprint *to, const StepCourse *course);

/* The share of its stance after which a heel leaves the ground in a steady gait. */
double footprint_heel_off(const MeasuredStyle *style);

/* That of the step which the foot is in, is about to lift for or has just landed from; else 0. */
double footprint_roughness(const Footprint *from, const Footprint *to, double strides);

Foot footprint_foot(const Limb *limb, const Footprint *from, const Footprint *to, double strides);

#endif
