/* When something holds, and how strongly: the words `from`, `to`, `fade` and `weight`. */
#ifndef KINRENDER_SCENE_TIMING_H
#define KINRENDER_SCENE_TIMING_H

#include "lang/expr.h"

#include <math.h>

typedef struct {
    double from_s; /* minus infinity where it is not given: there is then no fade in */
    double to_s;   /* infinite where it is not given: there is then no fade out */
    double fade_s;
    Value weight; /* from 0 to 1 */
} Timing;

/* The default `fade` of whatever moves joints. */
#define MOTION_FADE_S 0.3

/* At full weight for all time, with a fade for the ends that it may be given. */
static inline Timing timing_always(double fade_s) {
    return (Timing){.from_s = -(double)INFINITY,
                    .to_s = (double)INFINITY,
                    .fade_s = fade_s,
                    .weight = {.constant = 1}};
}

/* From `from` on, and before `to`. A time that only rounding keeps from either counts as it. */
bool timing_holds(const Timing *timing, double time_s);

/* The fades alone: 0 outside, 1 between them, and with no jolt at either end. */
double timing_fade(const Timing *timing, double time_s);

/* The fades times the `weight`, which is computed only while it holds. The evaluator stands at that
 * time. */
double timing_weight(const Timing *timing, Evaluator *values, double time_s);

#endif
