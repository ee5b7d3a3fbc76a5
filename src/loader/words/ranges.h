/* The ranges that several tables of words share. */
#ifndef KINRENDER_LOADER_WORDS_RANGES_H
#define KINRENDER_LOADER_WORDS_RANGES_H

#include "loader/words/words.h"

#include <math.h>

#define UNBOUNDED ((double)INFINITY)

static const Range POSITIVE = {.high = UNBOUNDED, .excludes_low = true};
static const Range NOT_NEGATIVE = {.high = UNBOUNDED};
static const Range SHARE = {.high = 1};
static const Range LINKS = {.low = 1, .high = UNBOUNDED, .is_whole = true};
static const Range POSITIVE_PIXELS = {.high = 16384, .excludes_low = true};
static const Range QUARTER_TURN = {.high = 90};
static const Range HALF_TURN = {.high = 180};

#endif
