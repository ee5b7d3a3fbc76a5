/* The words for creatures and actors. */
#include "loader/words/ranges.h"

static const Range GAIT_LEVEL = {.low = -1e6, .high = 1e6};

static const Word CREATURE_WORDS[] = {
    {WORD_CREATURE, "creature", "KIND", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Defines a kind of actor"},
};
DEFINE_WORD_TABLE(CREATURE, "at the top level");

static const Word ACTOR_WORDS[] = {
    {WORD_AT, "at", "X Z or X Y Z", TAKES(2) | TAKES(3), 0, NULL, "0 0",
     "On the ground there, or at that exact point"},
    {WORD_HEADING, "heading", "DEG", TAKES(1), 0, NULL, "0", "Rotation about +y; 90 faces -z"},
    {WORD_PATH, "path", "X Z, X Z, ... [closed]", TAKES_AT_LEAST(4), MAY_HAVE_BLOCK, NULL, "",
     "Travels through these points"},
    {WORD_CLOSED, "closed", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "The path is a loop"},
    {WORD_CHASE, "chase", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "",
     "Goes after it, to within 1 m"},
    {WORD_GO, "go", "X Z, ...", TAKES_AT_LEAST(2), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "Finds its way through these points, and stands at the last"},
    {WORD_FACE, "face", "TARGET", TAKES(1) | TAKES(3), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "Turns on the spot, and keeps facing it"},
    {WORD_FLY, "fly", "X Y Z, X Y Z, ... [closed]", TAKES_AT_LEAST(6), MAY_HAVE_BLOCK, NULL, "",
     "Travels through these points of the air"},
    {WORD_LOOK_AT, "look_at", "TARGET", TAKES(1) | TAKES(3), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "Turns the head to it"},
    {WORD_APPEAR, "appear", "T", TAKES(1), 0, &NOT_NEGATIVE, "0", "Exists from that time on"},
    {WORD_SCALE, "scale", "S", TAKES(1), 0, &POSITIVE, "1", "Its size"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "the kind's", "Replaces the inherited colour"},
    {WORD_TINT, "tint", "C", TAKES(1), 0, NULL, "", "The colour of every shape"},
    {WORD_OPACITY, "opacity", "SHARE", TAKES(1), 0, &SHARE, "1", "Fades it as one body"},
};
DEFINE_WORD_TABLE(ACTOR, "in an actor's block");

static const Word BODY_WORDS[] = {
    {WORD_SPEED, "speed", "V", TAKES(1), 0, NULL, "the kind's, or 0",
     "Metres a second over the map; negative goes backwards"},
    {WORD_ATTACH, "attach", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Adds shapes and joints to that joint"},
    {WORD_STAY, "stay", "[HEIGHT]", TAKES(0) | TAKES(1), 0, &GAIT_LEVEL, "",
     "Walks in place, on a surface that high, or at 0"},
    {WORD_GAZE, "gaze", "JOINT", TAKES(1), MAY_HAVE_BLOCK, NULL, "",
     "The joint that `look_at` turns"},
    {WORD_TAG, "tag", "NAME", TAKES(1), 0, NULL, "", "A name that hunters know it by"},
    {WORD_WANDER, "wander", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Roams the arena at random"},
    {WORD_HUNT, "hunt", "TAG", TAKES(1), MAY_HAVE_BLOCK, NULL, "",
     "Pursues the actors with that tag"},
    {WORD_FLEE, "flee", "R", TAKES(1), 0, &NOT_NEGATIVE, "0", "Runs from hunters within R"},
    {WORD_KEEP_APART, "keep_apart", "R", TAKES(1), 0, &NOT_NEGATIVE, "0",
     "Steers away from others within R"},
    {WORD_DASH, "dash", "DISTANCE TIME", TAKES(2), 0, &POSITIVE, "", "Travels in straight dashes"},
};
DEFINE_WORD_TABLE(BODY, "in a creature or in an actor's block");

static const Word GAZE_WORDS[] = {
    {WORD_LIMIT, "limit", "DEG", TAKES(1), 0, &HALF_TURN, "75", "The most that it turns"},
};
DEFINE_WORD_TABLE(GAZE, "in a gaze's block");
