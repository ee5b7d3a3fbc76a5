/* From a scene file, or a BVH clip that serves as one, to a Scene. */
#ifndef KINRENDER_LOADER_LOAD_H
#define KINRENDER_LOADER_LOAD_H

#include "loader/overrides.h"
#include "scene/scene.h"

/* A path of "-" is standard input. NULL after an error. Unless `files_used` is NULL, it gains the
 * path of every file that was read or looked for, each ended by a NUL, also after an error. */
Scene *scene_load(const char *path, const Overrides *overrides, Buffer *files_used,
                  Diagnostics *diags);

/* The same for bytes in memory, as if they were the file of that name. */
Scene *scene_load_bytes(const char *name, const void *bytes, size_t length,
                        const Overrides *overrides, Diagnostics *diags);

#endif
