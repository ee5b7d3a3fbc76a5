/* The words for actions and for playing them. */
#include "loader/words/ranges.h"

static const Word ACTING_WORDS[] = {
    {WORD_ACTION, "action", "NAME", TAKES(1), NEEDS_BLOCK | REPEATS | YIELDS_TO_KIND, NULL, "",
     "A named motion of some joints"},
    {WORD_PLAY, "play", "NAME", TAKES(1), MAY_HAVE_BLOCK | REPEATS | YIELDS_TO_KIND, NULL, "",
     "Blends it in, over the gait and over earlier plays"},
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
