/* The words for actors that play a clip. */
#include "loader/words/ranges.h"

static const Range CLIP_RATE = {.low = 1e-6, .high = 1e6};
static const Range PARENT = {.low = -1, .high = 200000, .is_whole = true};

static const Word MOCAP_WORDS[] = {
    {WORD_FILE, "file", "\"FILE\"", TAKES(1), 0, NULL, "",
     "The clip: a BVH, or a `.npy` of joint positions"},
    {WORD_UNITS, "units", "M", TAKES(1), 0, &POSITIVE, "fitted",
     "The metres in one unit of the file"},
    {WORD_UP, "up", "y or z", TAKES(1), 0, NULL, "detected", "The file's up axis"},
    {WORD_OFFSETS, "offsets", "replace or add", TAKES(1), 0, NULL, "detected",
     "What position channels do to an OFFSET"},
    {WORD_FPS, "fps", "N", TAKES(1), 0, &CLIP_RATE, "its own; 20 for a `.npy`",
     "The clip's frames a second"},
    {WORD_PARENTS, "parents", "P ...", TAKES_AT_LEAST(1), 0, &PARENT, "by the number of joints",
     "Each joint's parent in a `.npy`, counted from 0; -1 for a root"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Repeats, instead of holding the last pose"},
};
DEFINE_WORD_TABLE(MOCAP, "in a mocap actor");
