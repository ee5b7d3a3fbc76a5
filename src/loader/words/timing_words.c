/* The words that say when. */
#include "loader/words/ranges.h"

static const Word TIMING_WORDS[] = {
    {WORD_FROM, "from", "T", TAKES(1), 0, &NOT_NEGATIVE, "the start", "When it starts, in seconds"},
    {WORD_TO, "to", "T", TAKES(1), 0, &NOT_NEGATIVE, "never", "When it ends"},
    {WORD_FADE, "fade", "S", TAKES(1), 0, &NOT_NEGATIVE, "0.3 for motion, else 0",
     "It eases in for this long after `from`, and out for this long before `to`"},
    {WORD_WEIGHT, "weight", "W", TAKES(1), 0, &SHARE, "1", "Its strength, which may change"},
};
DEFINE_WORD_TABLE(TIMING, "in the block of something that starts and ends, such as an ik");
