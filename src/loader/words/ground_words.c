/* The words for the ground. */
#include "loader/words/ranges.h"

static const Word GROUND_WORDS[] = {
    {WORD_HEIGHT, "height", "EXPR", TAKES(1), 0, NULL, "",
     "The height, as a function of `x` and `z`"},
    {WORD_HEIGHTMAP, "heightmap", "\"FILE.png\" H", TAKES(2), 0, NULL, "",
     "An image over `size`; white is H metres"},
    {WORD_TILES, "tiles", "", TAKES(0), NEEDS_BLOCK, NULL, "", "Flat tiles with vertical sides"},
    {WORD_CELL, "cell", "S", TAKES(1), 0, &POSITIVE, "0.25",
     "The spacing of samples, or a tile's width"},
    {WORD_SIZE, "size", "W D", TAKES(2), 0, &POSITIVE, "40 40", "The extent, about the origin"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "", "Its colour"},
};
DEFINE_WORD_TABLE(GROUND, "in the ground's block");

static const Word TILES_WORDS[] = {
    {WORD_ROW, "row", "H ...", TAKES_AT_LEAST(1), REPEATS, NULL, "",
     "Heights along +x; the first row has the least z"},
    {WORD_HEIGHT, "height", "EXPR", TAKES(1), 0, NULL, "",
     "Instead of rows: a function of `x` and `z` at each tile's centre"},
};
DEFINE_WORD_TABLE(TILES, "in the ground's tiles");
