#include "scene/timing.h"

#include "base/vec.h"

static const double ROUNDING_S = 1e-9;

bool timing_holds(const Timing *timing, double time_s) {
    return time_s >= timing->from_s - ROUNDING_S && time_s < timing->to_s - ROUNDING_S;
}

/* Fades that overlap multiply, which keeps the peak between them round. */
double timing_fade(const Timing *timing, double time_s) {
    if (!timing_holds(timing, time_s)) {
        return 0;
    }
    if (timing->fade_s <= 0) {
        return 1;
    }
    return smoothstep(0, timing->fade_s, time_s - timing->from_s) *
           smoothstep(0, timing->fade_s, timing->to_s - time_s);
}

double timing_weight(const Timing *timing, Evaluator *values, double time_s) {
    const double fade = timing_fade(timing, time_s);
    return fade > 0 ? fade * value_get(values, timing->weight) : 0;
}
