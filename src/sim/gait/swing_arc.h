/* The height that a swinging foot adds, to clear what lies between two footholds. */
#ifndef KINRENDER_SIM_GAIT_SWING_ARC_H
#define KINRENDER_SIM_GAIT_SWING_ARC_H

#include "base/vec.h"

enum {
    ARC_SPANS = 20,
    ARC_MOMENTS = 3 * ARC_SPANS
};

/* Smooth, and 0 with no slope at both ends. Zeroed, it is flat. */
typedef struct {
    double controls[ARC_SPANS + 2];
} SwingArc;

/* A low and gentle arc over the heights needed at ARC_MOMENTS + 1 even moments of the swing. */
SwingArc swing_arc_over(const double *needed);
double swing_arc_at(const SwingArc *arc, double progress);

/* Its greatest second derivative, up or down. */
double swing_arc_sharpness(const SwingArc *arc);

/* Rises from 0 to 1 and falls again, with no jump in speed at either end. */
static inline double swing_bump(double progress) {
    const double parabola = greater(4 * progress * (1 - progress), 0);
    return parabola * sqrt(parabola);
}

/* How far something goes that starts at a speed of 1, and is back at rest where it began when the
 * span has passed. */
static inline double swing_coast(double progress, double span) {
    const double left = greater(1 - progress / span, 0);
    return progress * left * left * left;
}

#endif
