/* The words for the camera. */
#include "loader/words/ranges.h"

static const Range FIELD_OF_VIEW = {.high = 179, .excludes_low = true};

static const Word CAMERA_WORDS[] = {
    {WORD_POSITION, "position", "X Y Z", TAKES(3), 0, NULL, "automatic", "Where it stands"},
    {WORD_TARGET, "target", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "0 0 0", "What it looks at"},
    {WORD_FOCAL, "focal", "F", TAKES(1), 0, &POSITIVE, "1.2", "The focal length, in image widths"},
    {WORD_FOV, "fov", "DEG", TAKES(1), 0, &FIELD_OF_VIEW, "", "The horizontal field of view"},
    {WORD_ORTHO, "ortho", "WIDTH", TAKES(1), 0, &POSITIVE, "",
     "A parallel view that many metres wide"},
    {WORD_CLASSIC, "classic", "F", TAKES(1), 0, &POSITIVE, "", "Stands at (0, 0, F) with focal F"},
    {WORD_FOLLOW, "follow", "ACTOR or ACTOR.JOINT", TAKES(1), 0, NULL, "", "Travels with it"},
};
DEFINE_WORD_TABLE(CAMERA, "in the camera's block");
