/* The words for actions, for holding, and for parts that follow. */
#include "loader/words/ranges.h"

static const Range FREQUENCY = {.high = 1000, .excludes_low = true};
static const Range DAMPING = {.high = 100};

static const Word ACTING_WORDS[] = {
    {WORD_ACTION, "action", "NAME", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "A named motion of some joints"},
    {WORD_PLAY, "play", "NAME", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "Blends it in, over the gait and over earlier plays"},
    {WORD_HOLD, "hold", "ACTOR", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "", "Carries that actor"},
    {WORD_SPRING, "spring", "JOINT", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "The bones above JOINT lag, overshoot and settle"},
    {WORD_TRAIL, "trail", "JOINT", TAKES(1), REPEATS, NULL, "",
     "The joints from the body down to JOINT follow its track"},
};
DEFINE_WORD_TABLE(ACTING, "at the top level, in a creature or in an actor");

static const Word ACTION_WORDS[] = {
    {WORD_POSE, "pose", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Transforms that stand in for the joint's own"},
    {WORD_DURATION, "duration", "S", TAKES(1), 0, &POSITIVE, "endless", "Its length in seconds"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "It repeats"},
};
DEFINE_WORD_TABLE(ACTION, "in an action");

static const Word PLAYBACK_WORDS[] = {
    {WORD_RATE, "rate", "R", TAKES(1), 0, &POSITIVE, "1", "How fast it plays"},
    {WORD_START, "start", "S", TAKES(1), 0, &NOT_NEGATIVE, "0", "How far in it begins"},
};
DEFINE_WORD_TABLE(PLAYBACK, "in a play's block, or in a mocap actor");

static const Word PLAY_WORDS[] = {
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "the action's", "It repeats"},
};
DEFINE_WORD_TABLE(PLAY, "in a play's block");

static const Word HOLD_WORDS[] = {
    {WORD_WITH, "with", "JOINT", TAKES(1), 0, NULL, "", "The joint that it keeps its place by"},
};
DEFINE_WORD_TABLE(HOLD, "in a hold's block");

static const Word SPRING_WORDS[] = {
    {WORD_LINKS, "links", "N", TAKES(1), 0, &LINKS, "1", "How many bones"},
    {WORD_FREQUENCY, "frequency", "HZ", TAKES(1), 0, &FREQUENCY, "2",
     "How often the last joint swings in a second"},
    {WORD_DAMPING, "damping", "F", TAKES(1), 0, &DAMPING, "0.4",
     "At 0 it swings for ever, and from 1 up it does not overshoot"},
};
DEFINE_WORD_TABLE(SPRING, "in a spring's block");
