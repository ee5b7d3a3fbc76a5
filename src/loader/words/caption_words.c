/* The words for captions. */
#include "loader/words/ranges.h"

static const Word CAPTION_WORDS[] = {
    {WORD_AT, "at", "PX PY", TAKES(2), 0, NULL, "top left", "The pixel of its top left corner"},
    {WORD_SIZE, "size", "PX", TAKES(1), 0, &POSITIVE_PIXELS, "1/20 of the height",
     "The size of its letters"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "dark or light", "Its colour"},
    {WORD_FONT, "font", "\"FILE.ttf\"", TAKES(1), 0, NULL, "the scene's", "Its font"},
};
DEFINE_WORD_TABLE(CAPTION, "in a text's block");
