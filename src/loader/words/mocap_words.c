/* The words for actors that play a clip. */
#include "loader/words/ranges.h"

static const Word MOCAP_WORDS[] = {
    {WORD_FILE, "file", "\"FILE.bvh\"", TAKES(1), 0, NULL, "", "The clip"},
    {WORD_UNITS, "units", "M", TAKES(1), 0, &POSITIVE, "fitted",
     "The metres in one unit of the file"},
    {WORD_UP, "up", "y or z", TAKES(1), 0, NULL, "detected", "The file's up axis"},
    {WORD_OFFSETS, "offsets", "replace or add", TAKES(1), 0, NULL, "detected",
     "What position channels do to an OFFSET"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Repeats, instead of holding the last pose"},
};
DEFINE_WORD_TABLE(MOCAP, "in a mocap actor");
