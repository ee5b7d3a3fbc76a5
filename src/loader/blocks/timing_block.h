/* Reads `from`, `to`, `fade` and `weight` in any block that has WORDS(TIMING) in its vocabulary. */
#ifndef KINRENDER_LOADER_BLOCKS_TIMING_BLOCK_H
#define KINRENDER_LOADER_BLOCKS_TIMING_BLOCK_H

#include "loader/values.h"
#include "scene/timing.h"

/* The words that make sense for a statement. */
enum {
    TIMING_FROM = 1,
    TIMING_TO = 2,
    TIMING_FADE = 4,
    TIMING_WEIGHT = 8,
    TIMING_ALL = TIMING_FROM | TIMING_TO | TIMING_FADE | TIMING_WEIGHT
};

typedef struct {
    Timing timing;
    const char *statement; /* the word whose block it is */
    unsigned takes;
    Place from, to, fade; /* of each value, with no source where it is not given */
} TimingDraft;

/* For the line whose block is about to run. */
TimingDraft timing_begin(const Line *line, unsigned takes, double default_fade_s);

/* False, with nothing done, for a line of the block that is none of these words. */
bool run_timing_word(const Line *line, TimingDraft *draft);

/* After the block: false, with an error, for a `to` that is not after its `from`. A default fade is
 * cut to half of a short span, so that the full weight is still reached. */
bool timing_finish(Builder *builder, TimingDraft *draft);

#endif
