/* A walking foot, as a pure function of two footprints and the share of the stride between them.
 * It lands on its heel, lies flat, rolls off its toe, and swings to the next print. */
#ifndef KINRENDER_SIM_GAIT_FOOTPRINT_H
#define KINRENDER_SIM_GAIT_FOOTPRINT_H

#include "sim/gait/footing.h"
#include "sim/gait/swing_arc.h"

/* What a walker's feet have in common, in metres of the world. */
typedef struct {
    Footing footing;
    double leg_length;
    double stance;
    double step_height;
    double heel_roll, toe_roll, hang; /* radians */
    double full_stride;               /* a shorter step rolls and lifts less */
} FootSettings;

typedef struct {
    Vec3 heel;
    double heading, pitch, bank;
    bool is_step; /* false where the foot just stays on the print before */
    /* The step that leads here: */
    double heel_off; /* the share of the stride at which it starts to roll off the print before */
    double toe_roll, heel_roll, hang, lift;
    Vec2 bow; /* sideways at mid-swing, round the standing leg */
    SwingArc arc;
} Footprint;

/* The foot at home under a body that stands there, lying on the ground and clear of edges. */
Footprint footprint_under(const FootSettings *settings, const Limb *limb, const RootState *body);

/* Plans the step to a print, given the body at mid-swing and the share of the stride that has
 * already passed. One too short to take becomes a copy of the print before. */
void footprint_connect(const FootSettings *settings, const Limb *limb, const Footprint *from,
                       Footprint *to, const RootState *passing, double share_passed);

/* The share of the stride at which a heel leaves the ground in a steady walk. */
double footprint_heel_off(const FootSettings *settings);

Foot footprint_foot(const FootSettings *settings, const Limb *limb, const Footprint *from,
                    const Footprint *to, double share);

#endif
