/* The words for names, curves and control flow. */
#include "loader/words/ranges.h"

static const Range COUNT = {.high = UNBOUNDED, .is_whole = true};

static const Range COLUMN_NUMBER = {.low = 1, .high = UNBOUNDED, .is_whole = true};

static const Word CONTROL_WORDS[] = {
    {WORD_LET, "let", "NAME VALUE", TAKES(2), REPEATS, NULL, "",
     "Names a value for the rest of the block"},
    {WORD_REPEAT, "repeat", "NAME N", TAKES(2), NEEDS_BLOCK | REPEATS, &COUNT, "",
     "The block N times, with NAME counting from 0"},
    {WORD_IF, "if", "COND", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "The block, if the constant COND is not 0"},
    {WORD_ELSE, "else", "[if COND]", TAKES(0) | TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "The block, if the `if` before it was skipped"},
    {WORD_INCLUDE, "include", "\"FILE\"", TAKES(1), REPEATS, NULL, "", "That file's statements"},
    {WORD_CURVE, "curve", "NAME", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "A function NAME(t) through keys"},
};
DEFINE_WORD_TABLE(CONTROL, "in any block");

static const Word PARAM_WORDS[] = {
    {WORD_PARAM, "param", "NAME DEFAULT", TAKES(2), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "A `let` that `--set`, or each actor, can set"},
};
DEFINE_WORD_TABLE(PARAM, "at the top level or in a creature");

static const Word RULES_WORDS[] = {
    {WORD_RANGE, "range", "LO [HI]", TAKES(1) | TAKES(2), 0, NULL, "",
     "The least value, and the greatest"},
    {WORD_ABOVE, "above", "LO", TAKES(1), 0, NULL, "", "The value must be greater than this"},
    {WORD_WHOLE, "whole", "", TAKES(0), 0, NULL, "", "Whole numbers only"},
    {WORD_EVEN, "even", "", TAKES(0), 0, NULL, "", "Even numbers only"},
    {WORD_CHOICES, "choices", "WORD ...", TAKES_AT_LEAST(1), 0, NULL, "",
     "The words that it may hold"},
};
DEFINE_WORD_TABLE(RULES, "in a param's block");

static const Word CURVE_WORDS[] = {
    {WORD_KEY, "key", "T V", TAKES(2), REPEATS, NULL, "", "The value V at time T; times increase"},
    {WORD_LINEAR, "linear", "", TAKES(0), 0, NULL, "on", "Straight lines between keys"},
    {WORD_STEP, "step", "", TAKES(0), 0, NULL, "", "Holds each value until the next key"},
    {WORD_SMOOTH, "smooth", "", TAKES(0), 0, NULL, "", "A continuous slope, with no overshoot"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Repeats, instead of holding the end values"},
    {WORD_FILE, "file", "\"TABLE\"", TAKES(1), 0, NULL, "", "Takes a key from each row of a table"},
    {WORD_COLUMN, "column", "NAME or N", TAKES(1), 0, &COLUMN_NUMBER, "the only one",
     "The table's column, by its header or counted from 1"},
    {WORD_FPS, "fps", "N", TAKES(1), 0, &POSITIVE, "by its times, or 30",
     "The table's rows a second"},
};
DEFINE_WORD_TABLE(CURVE, "in a curve");
