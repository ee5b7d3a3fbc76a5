/* The places that frames can go. Each function returns NULL after an error. What it is given must
 * outlive the sink. */
#ifndef KINRENDER_RUN_SINKS_SINKS_H
#define KINRENDER_RUN_SINKS_SINKS_H

#include "run/naming.h"
#include "run/picture.h"
#include "run/pipeline.h"

/* A file for each frame. After all the frames of a scene, the stale ones past the end are removed
 * and counted. */
Sink *files_sink_create(const Job *job, const Naming *naming, PictureKind kind, int64_t *removed,
                        Diagnostics *diags);

/* The frames one after another in a file, or on standard output for a path of "-". */
Sink *stream_sink_create(const Job *job, const char *path, PictureKind kind, Diagnostics *diags);

/* The joints of each frame as CSV, in the same way. */
Sink *poses_sink_create(const Job *job, const char *path, Diagnostics *diags);

/* Whether the path's extension is one that ffmpeg is asked to write. */
bool video_is_named(const char *path);

Sink *video_sink_create(const Job *job, const char *path, Diagnostics *diags);

/* Into an open regular file that a child process inherits. The extension is a video's, as ".gif".
 */
Sink *video_sink_create_unnamed(const Job *job, const char *extension, int descriptor,
                                Diagnostics *diags);

#endif
