/* The words for the scene's own settings. */
#include "loader/words/ranges.h"

static const Range PIXELS = {.low = 1, .high = 16384, .is_whole = true};
static const Range OUTLINE_PIXELS = {.high = 100};
static const Range FRAME_COUNT = {.low = 1, .high = 1e7, .is_whole = true};
static const Range RATE = {.high = 1e6, .excludes_low = true};
static const Range TIMESTEP = {.high = 1, .excludes_low = true};
static const Range SEED = {.high = 9007199254740991, .is_whole = true};

static const Word SETTINGS_WORDS[] = {
    {WORD_SIZE, "size", "W H", TAKES(2), 0, &PIXELS, "1280 720", "The image, in pixels"},
    {WORD_FPS, "fps", "N", TAKES(1), 0, &RATE, "30", "Frames a second"},
    {WORD_DURATION, "duration", "S or auto", TAKES(1), 0, &POSITIVE, "4",
     "The length in seconds; `auto` lasts until the last clip, `go` or `play` ends"},
    {WORD_FRAMES, "frames", "N", TAKES(1), 0, &FRAME_COUNT, "", "The length in frames"},
    {WORD_LOOP, "loop", "ACTOR", TAKES(1), 0, NULL, "", "The frames span one stride of that actor"},
    {WORD_TIMESTEP, "timestep", "S", TAKES(1), 0, &TIMESTEP, "1/120", "The solvers' fixed step"},
    {WORD_SEED, "seed", "N", TAKES(1), 0, &SEED, "1", "Chooses the random numbers"},
    {WORD_BACKGROUND, "background", "C [C2]", TAKES(1) | TAKES(2), 0, NULL, "a sky",
     "A colour, or a gradient from the top down"},
    {WORD_SHADING, "shading", "toon or flat", TAKES(1), 0, NULL, "toon",
     "`flat` paints exact colours, with no light"},
    {WORD_SHADOWS, "shadows", "ground or all or none", TAKES(1), 0, NULL, "ground",
     "What takes shadows: the ground and `solid` shapes, everything, or nothing"},
    {WORD_LIGHT, "light", "X Y Z", TAKES(3), 0, NULL, "", "The direction towards the sun"},
    {WORD_ARENA, "arena", "W D", TAKES(2), 0, &POSITIVE, "12 8",
     "Where actors wander, about the origin"},
    {WORD_TEXT, "text", "\"TEXT\"", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "", "A caption"},
    {WORD_FONT, "font", "\"FILE.ttf\"", TAKES(1), 0, NULL, "built in", "The font of every caption"},
    {WORD_OVERLAY, "overlay", "skeleton or trails or contacts or targets or axes or names",
     TAKES_AT_LEAST(1), REPEATS, NULL, "", "Any of these teaching aids"},
    {WORD_OUTLINE, "outline", "PX [C]", TAKES(1) | TAKES(2), 0, &OUTLINE_PIXELS, "none",
     "A line round each actor"},
    {WORD_CAMERA, "camera", "", TAKES(0), NEEDS_BLOCK | REPEATS, NULL, "automatic", "The view"},
    {WORD_GROUND, "ground", "[none]", TAKES(0) | TAKES(1), MAY_HAVE_BLOCK, NULL, "a floor",
     "What actors stand on"},
};
DEFINE_WORD_TABLE(SETTINGS, "at the top level");
