/* The words for paths, journeys and hunting. */
#include "loader/words/ranges.h"

static const Word PATH_WORDS[] = {
    {WORD_CLOSED, "closed", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "The path is a loop"},
};
DEFINE_WORD_TABLE(PATH, "in a path's block");

static const Word GO_WORDS[] = {
    {WORD_SPEED, "speed", "V", TAKES(1), 0, &NOT_NEGATIVE, "the actor's", "Metres a second"},
};
DEFINE_WORD_TABLE(GO, "in a go's block");

static const Word HUNT_WORDS[] = {
    {WORD_NOTICE, "notice", "P", TAKES(1), 0, &SHARE, "1",
     "The chance of noticing each quarry as it appears"},
    {WORD_LEAD, "lead", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Heads for where the quarry will be"},
    {WORD_CATCH, "catch", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Removes a quarry that it reaches"},
    {WORD_SCARE, "scare", "R", TAKES(1), 0, &NOT_NEGATIVE, "0", "Makes a quarry within R flee"},
};
DEFINE_WORD_TABLE(HUNT, "in a hunt's block");
