/* A running ffmpeg that is fed on its standard input. It is started without a shell, and only one
 * runs at a time. */
#ifndef KINRENDER_RUN_SINKS_FFMPEG_H
#define KINRENDER_RUN_SINKS_FFMPEG_H

#include "base/diag.h"

typedef struct Ffmpeg Ffmpeg;

/* The arguments start with the program's name, and end with NULL. The encoder that they ask for is
 * named in the message if this ffmpeg lacks it. NULL after an error. */
Ffmpeg *ffmpeg_start(const char *const *arguments, const char *encoder, Diagnostics *diags);

bool ffmpeg_feed(Ffmpeg *ffmpeg, const void *bytes, size_t length, Diagnostics *diags);

/* Ends the input and waits. A failure is told in ffmpeg's own words. */
bool ffmpeg_finish(Ffmpeg *ffmpeg, Diagnostics *diags);

/* Stops it if it still runs. Accepts NULL. */
void ffmpeg_destroy(Ffmpeg *ffmpeg);

/* Stops the one that is running, if any. Safe in a signal handler. */
void ffmpeg_halt(void);

#endif
