/* From a scene file, or a BVH clip that serves as one, to a Scene. */
#ifndef KINRENDER_LOADER_LOAD_H
#define KINRENDER_LOADER_LOAD_H

#include "scene/scene.h"

/* The command line's values as typed, each NULL when absent. They are read by the scene language's
 * own rules, so `--fps 30000/1001` works and `--duration 4s` is refused with its cause. */
typedef struct {
    const char *size, *fps, *duration, *seed;
    const char *const *settings; /* each NAME=VALUE */
    size_t setting_count;
    size_t most_work; /* refuses a scene that expands to more terms; 0 for the usual limit */
} Overrides;

/* A path of "-" is standard input. NULL after an error. Unless `files_used` is NULL, it gains the
 * path of every file that was read or looked for, each ended by a NUL, also after an error. */
Scene *scene_load(const char *path, const Overrides *overrides, Buffer *files_used,
                  Diagnostics *diags);

/* The same for bytes in memory, as if they were the file of that name. */
Scene *scene_load_bytes(const char *name, const void *bytes, size_t length,
                        const Overrides *overrides, Diagnostics *diags);

#endif
