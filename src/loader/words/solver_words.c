/* The words for markers, clocks, IK and aim. */
#include "loader/words/ranges.h"

static const Word SOLVERS_WORDS[] = {
    {WORD_MARKER, "marker", "NAME", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "An invisible point that may move"},
    {WORD_IK, "ik", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Bends the bones above JOINT to reach a target"},
    {WORD_AIM, "aim", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Turns JOINT's +x towards a target"},
    {WORD_CLOCK, "clock", "NAME RATE", TAKES(2), REPEATS, NULL, "",
     "A value that starts at 0 and grows by RATE a second"},
};
DEFINE_WORD_TABLE(SOLVERS, "at the top level, in a creature or in an actor");

static const Word MARKER_WORDS[] = {
    {WORD_POSITION, "position", "X Y Z", TAKES(3), 0, NULL, "", "Where it is"},
};
DEFINE_WORD_TABLE(MARKER, "in a marker");

static const Word IK_WORDS[] = {
    {WORD_TARGET, "target", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "", "What it reaches for"},
    {WORD_POLE, "pole", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "as posed",
     "What the middle joint bends towards"},
    {WORD_LINKS, "links", "N", TAKES(1), 0, &LINKS, "",
     "Uses FABRIK over N bones, not two-link IK"},
    {WORD_LIMIT, "limit", "DEG", TAKES(1), 0, &HALF_TURN, "180",
     "The most that a joint of the chain bends"},
};
DEFINE_WORD_TABLE(IK, "in an ik's block");

static const Word AIM_WORDS[] = {
    {WORD_TARGET, "target", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "", "What it points at"},
    {WORD_LIMIT, "limit", "DEG", TAKES(1), 0, &HALF_TURN, "180", "The most that it turns"},
};
DEFINE_WORD_TABLE(AIM, "in an aim's block");
