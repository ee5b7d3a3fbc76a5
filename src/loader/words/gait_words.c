/* The words for legs and gaits. */
#include "loader/words/ranges.h"
#include "scene/gait.h"

static const Range EITHER_HALF_TURN = {.low = -180, .high = 180};
static const Range GAIT_MEASURE = {.high = 1e6, .excludes_low = true};
static const Range STANCE = {.low = 0.5, .high = 0.9};
static const Range RUN_STANCE = {.low = 0.15, .high = 0.9};
static const Range PART_OF_STANCE = {.low = 0.05, .high = 0.9};
static const Range LEG_LINKS = {.low = 2, .high = MOST_LEG_LINKS, .is_whole = true};
static const Range JUMP_HEIGHT = {.high = 50, .excludes_low = true};

static const Word LEGS_WORDS[] = {
    {WORD_LEG, "leg", "JOINT", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "The bones above JOINT are a leg"},
};
DEFINE_WORD_TABLE(LEGS, "in a creature, in one of its joints or in an actor's block");

static const Word GAITS_WORDS[] = {
    {WORD_WALK, "walk", "", TAKES(0), MAY_HAVE_BLOCK, NULL, "",
     "A gait of planted feet that keep a rhythm"},
    {WORD_SCUTTLE, "scuttle", "", TAKES(0), MAY_HAVE_BLOCK, NULL, "",
     "A gait in which a foot steps when left behind"},
    {WORD_MARCH, "march", "STRIDES", TAKES(1), 0, NULL, "",
     "A gait in which posed legs push the body"},
    {WORD_RUN, "run", "[NAME]", TAKES(0) | TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "A faster gait beside `walk`"},
    {WORD_JUMP, "jump", "", TAKES(0), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "Leaves the ground, and lands on what is there"},
};
DEFINE_WORD_TABLE(GAITS, "in a creature or in an actor's block");

static const Word LEG_WORDS[] = {
    {WORD_LINKS, "links", "N", TAKES(1), 0, &LEG_LINKS, "2", "How many bones it has"},
    {WORD_SOLE, "sole", "HEEL [TOE]", TAKES(1) | TAKES(2), 0, NULL, "JOINT",
     "The joints that touch the ground"},
    {WORD_PHASE, "phase", "P", TAKES(1), 0, NULL, "0", "The share of the cycle at which it lands"},
    {WORD_BEND, "bend", "X Y Z", TAKES(3), 0, NULL, "as posed", "Where the middle joint points"},
    {WORD_CURL, "curl", "DEG", TAKES(1), 0, &HALF_TURN, "0",
     "With three links or more: how much further the lowest bend folds in the swing"},
    {WORD_PUSH, "push", "COND", TAKES(1), 0, NULL, "",
     "In a march: not 0 while it carries the body"},
};
DEFINE_WORD_TABLE(LEG, "in a leg's block");

static const Word WALK_WORDS[] = {
    {WORD_STRIDE_TIME, "stride_time", "S V", TAKES(2), 0, &GAIT_MEASURE, "by size",
     "A stride takes S seconds at speed V"},
    {WORD_STANCE, "stance", "F", TAKES(1), 0, &STANCE, "0.6",
     "The share of a stride spent on the ground"},
    {WORD_STEP_HEIGHT, "step_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How high a foot lifts"},
    {WORD_ROLL, "roll", "HEEL_DEG TOE_DEG", TAKES(2), 0, &QUARTER_TURN, "0 0",
     "The foot's tilt as it lands and as it leaves"},
    {WORD_FLAT, "flat", "FROM TO", TAKES(2), 0, &PART_OF_STANCE, "0.17 0.5",
     "The shares of the stance between which a rolling sole lies flat"},
    {WORD_HANG, "hang", "DEG", TAKES(1), 0, &EITHER_HALF_TURN, "0", "The toe's droop in the swing"},
    {WORD_KICK, "kick", "F", TAKES(1), 0, &SHARE, "0",
     "How far the heel swings up behind, and not under the body"},
    {WORD_LEAN, "lean", "F", TAKES(1), 0, &SHARE, "0",
     "The share of a climb's angle that a biped leans into it"},
};
DEFINE_WORD_TABLE(WALK, "in a walk's block");

static const Word SCUTTLE_WORDS[] = {
    {WORD_STEP_DISTANCE, "step_distance", "D", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How far from home a foot may be left"},
    {WORD_STEP_HEIGHT, "step_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How high a foot lifts"},
    {WORD_STEP_TIME, "step_time", "S", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How long a step takes"},
    {WORD_RIDE_HEIGHT, "ride_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "The body's height above the feet"},
};
DEFINE_WORD_TABLE(SCUTTLE, "in a scuttle's block");

static const Word RUN_WORDS[] = {
    {WORD_ABOVE, "above", "V", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "The speed from which it is used"},
    {WORD_PHASES, "phases", "P ...", TAKES_AT_LEAST(1), 0, NULL, "the legs' own, or a trot",
     "When each leg lands, in the order of the `leg` statements"},
    {WORD_STRIDE_TIME, "stride_time", "S V", TAKES(2), 0, &GAIT_MEASURE, "by size",
     "A stride takes S seconds at speed V"},
    {WORD_STANCE, "stance", "F", TAKES(1), 0, &RUN_STANCE, "0.35, or 0.4 on more than two legs",
     "The share of a stride spent on the ground at that speed"},
    {WORD_STEP_HEIGHT, "step_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How high a foot lifts at that speed"},
    {WORD_ROLL, "roll", "HEEL_DEG TOE_DEG", TAKES(2), 0, &QUARTER_TURN, "from the walk",
     "The foot's tilt as it lands and as it leaves"},
    {WORD_FLAT, "flat", "FROM TO", TAKES(2), 0, &PART_OF_STANCE, "0.17 0.5",
     "The shares of the stance between which a rolling sole lies flat"},
    {WORD_HANG, "hang", "DEG", TAKES(1), 0, &EITHER_HALF_TURN, "from the walk",
     "The toe's droop in the swing"},
    {WORD_KICK, "kick", "F", TAKES(1), 0, &SHARE, "by the leg",
     "How far the heel swings up behind, and not under the body"},
    {WORD_LEAN, "lean", "F", TAKES(1), 0, &SHARE, "the walk's",
     "The share of a climb's angle that a biped leans into it"},
};
DEFINE_WORD_TABLE(RUN, "in a run's block");

static const Word JUMP_WORDS[] = {
    {WORD_HEIGHT, "height", "H", TAKES(1), 0, &JUMP_HEIGHT, "0.4",
     "How far the body rises once the feet have left"},
};
DEFINE_WORD_TABLE(JUMP, "in a jump's block");
