/* What the command line changes in a scene. */
#ifndef KINRENDER_LOADER_OVERRIDES_H
#define KINRENDER_LOADER_OVERRIDES_H

#include "import/clip/clip.h"

#include <stdbool.h>
#include <stddef.h>

/* The command line's values as typed, each NULL when absent. They are read by the scene language's
 * own rules, so `--fps 30000/1001` works and `--duration 4s` is refused with its cause. */
typedef struct {
    const char *size, *fps, *duration, *seed;
    const char *play; /* the animation of a model file that serves as a scene */
    const char *motion, *motion_fps, *motion_columns, *quaternion; /* for such a URDF */
    bool degrees;
    const char *const *settings; /* each NAME=VALUE */
    size_t setting_count;
    size_t most_work; /* refuses a scene that expands to more terms; 0 for the usual limit */
    int threads;      /* that may build meshes; 0 counts as 1 */
    /* each actor gets every action that it could play, not only those it does */
    bool keeps_actions;
    ClipOptions clip;       /* for a clip that serves as a scene */
    Buffer *standard_input; /* unless NULL, it keeps the text of "-" for a later loading */
} Overrides;

#endif
