/* A smooth curve that stays under a series of values. Each point of it is a mean, over a window, of
 * the least values in windows about each of those. Every term of that mean saw the value at the
 * point itself, so the curve never exceeds it. */
#ifndef KINRENDER_SIM_GAIT_WALK_ENVELOPE_H
#define KINRENDER_SIM_GAIT_WALK_ENVELOPE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* To bound the work, the values are gathered into bins of several steps. */
typedef struct {
    int64_t bin_steps, radius; /* a window reaches that many bins either way */
    int64_t count;             /* of the values so far */
    double *least, *eroded;    /* rings: of each bin, and of the window about each */
} Envelope;

/* For a window that reaches about that many steps either way, in at most that many bins. */
Envelope envelope_of(int64_t steps, int64_t most_bins);

/* False when memory runs out. */
bool envelope_allocate(Envelope *envelope, Arena *arena);

/* How many values after a step it needs before it can be read there. */
int64_t envelope_lead(const Envelope *envelope);

/* Starts the series again. */
static inline void envelope_clear(Envelope *envelope) {
    envelope->count = 0;
}

void envelope_add(Envelope *envelope, double value);

/* At the nth value. It must be read just as far behind the newest as its lead. */
double envelope_at(const Envelope *envelope, int64_t index);

#endif
