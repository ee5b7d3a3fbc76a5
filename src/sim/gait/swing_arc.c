/* The arc is a quadratic B-spline whose two controls at either end stay 0. It is shaped like a thin
 * rod under tension that is laid over the obstacles: sweeps that lessen its bending alternate with
 * pushes that lift it clear. A push only raises controls, so the last one leaves every need met. */
#include "sim/gait/swing_arc.h"

enum {
    FIRST_FREE = 2,
    LAST_FREE = ARC_SPANS - 1,
    SWEEPS = 30
};

/* Without tension a rod that is lifted near one end would bulge far higher than it need. */
static const double TENSION = 0.12;

/* A wall right beside a foothold cannot be cleared, and is not worth a wild kick. */
static const double MOST_OVERSHOOT = 1.4;

typedef struct {
    int first;
    double weights[3];
} Blend;

static Blend blend_at(double progress) {
    const double along = progress > 0 ? lesser(progress, 1) * ARC_SPANS : 0;
    const int span = along < ARC_SPANS ? (int)along : ARC_SPANS - 1;
    const double share = along - span;
    const double before = (1 - share) * (1 - share) / 2;
    const double after = share * share / 2;
    return (Blend){span, {before, 1 - before - after, after}};
}

double swing_arc_at(const SwingArc *arc, double progress) {
    const Blend blend = blend_at(progress);
    const double *control = arc->controls + blend.first;
    return control[0] * blend.weights[0] + control[1] * blend.weights[1] +
           control[2] * blend.weights[2];
}

static bool is_free(int control) {
    return control >= FIRST_FREE && control <= LAST_FREE;
}

static void push_up(SwingArc *arc, double progress, double needed, double ceiling) {
    const double lack = needed - swing_arc_at(arc, progress);
    if (!(lack > 0)) {
        return;
    }
    const Blend blend = blend_at(progress);
    double leverage = 0;
    for (int i = 0; i < 3; i++) {
        leverage += is_free(blend.first + i) ? blend.weights[i] * blend.weights[i] : 0;
    }
    for (int i = 0; i < 3; i++) {
        if (is_free(blend.first + i)) {
            double *control = &arc->controls[blend.first + i];
            *control = lesser(*control + lack * blend.weights[i] / leverage, ceiling);
        }
    }
}

static void relax(SwingArc *arc, int control) {
    double *at = arc->controls + control;
    *at = greater(((4 + TENSION) * (at[-1] + at[1]) - at[-2] - at[2]) / (6 + 2 * TENSION), 0);
}

SwingArc swing_arc_over(const double *needed) {
    SwingArc arc = {{0}};
    double highest = 0;
    for (int moment = 1; moment < ARC_MOMENTS; moment++) {
        highest = greater(highest, needed[moment]);
    }
    for (int sweep = 0; sweep < SWEEPS && highest > 0; sweep++) {
        for (int i = FIRST_FREE; i <= LAST_FREE; i++) {
            relax(&arc, sweep % 2 == 0 ? i : FIRST_FREE + LAST_FREE - i);
        }
        for (int moment = 1; moment < ARC_MOMENTS; moment++) {
            if (needed[moment] > 0) {
                push_up(&arc, (double)moment / ARC_MOMENTS, needed[moment],
                        MOST_OVERSHOOT * highest);
            }
        }
    }
    return arc;
}

double swing_arc_sharpness(const SwingArc *arc) {
    double sharpest = 0;
    for (const double *at = arc->controls + 1; at <= arc->controls + ARC_SPANS; at++) {
        sharpest = greater(sharpest, fabs(at[-1] - 2 * at[0] + at[1]));
    }
    return sharpest * ARC_SPANS * ARC_SPANS;
}
