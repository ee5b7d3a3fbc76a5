/* The words for captions. */
#include "loader/words/ranges.h"

static const Word CAPTION_WORDS[] = {
    {WORD_AT, "at", "PX PY", TAKES(2), 0, NULL, "top left", "The pixel of its top left corner"},
    {WORD_SIZE, "size", "PX", TAKES(1), 0, &POSITIVE_PIXELS, "1/20 of the height",
     "The size of its letters"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "dark or light", "Its colour"},
    {WORD_FONT, "font", "\"FILE.ttf\"", TAKES(1), 0, NULL, "the scene's", "Its font"},
    {WORD_ALIGN, "align", "left or center or right", TAKES(1), 0, NULL, "",
     "Which edge of its lines stands at `at`"},
    {WORD_FOLLOW, "follow", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "",
     "Rides above it; `at` is then an offset"},
    {WORD_OPACITY, "opacity", "SHARE", TAKES(1), 0, &SHARE, "1", "Fades it"},
};
DEFINE_WORD_TABLE(CAPTION, "in a text's block");
