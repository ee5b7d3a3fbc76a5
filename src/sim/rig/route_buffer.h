/* The recent steps of every actor's route and of every clock. Routes are stepped ahead of the
 * picture, so that a walker knows where it will be when it chooses a footprint. */
#ifndef KINRENDER_SIM_RIG_ROUTE_BUFFER_H
#define KINRENDER_SIM_RIG_ROUTE_BUFFER_H

#include "sim/rig/world.h"

typedef struct {
    Bearing *bearings; /* a row of all the actors for each kept step */
    double *clocks;    /* likewise */
    size_t actor_count, clock_count;
    int64_t length; /* steps kept */
    int64_t head;   /* the newest step */
} Timeline;

static inline size_t timeline_row(const Timeline *timeline, int64_t step) {
    return (size_t)((step < 0 ? 0 : step) % timeline->length);
}

static inline Bearing *timeline_bearings(const Timeline *timeline, int64_t step) {
    return timeline->bearings + timeline_row(timeline, step) * timeline->actor_count;
}

static inline double *timeline_clocks(const Timeline *timeline, int64_t step) {
    return timeline->clocks + timeline_row(timeline, step) * timeline->clock_count;
}

/* Sets a span of the clocks to a moment that lies a share of the way from step - 1 to step. */
static inline void timeline_set_clocks(const Timeline *timeline, Evaluator *values, Span clocks,
                                       int64_t step, double share) {
    const double *before = timeline_clocks(timeline, step - 1);
    const double *after = timeline_clocks(timeline, step);
    for (int32_t i = clocks.first; i < clocks.first + clocks.count; i++) {
        evaluator_set(values, INPUT_FIRST_CLOCK + i, mix(before[i], after[i], share));
    }
}

static inline Span timeline_all_clocks(const Timeline *timeline) {
    return (Span){0, (int32_t)timeline->clock_count};
}

#endif
