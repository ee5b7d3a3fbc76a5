/* The frames that an earlier, longer run left past the end of this one. They are found before the
 * run, since the frames that it replaces are the evidence, and removed after it. A zeroed
 * StaleFrames holds none. */
#ifndef KINRENDER_RUN_STALE_FRAMES_H
#define KINRENDER_RUN_STALE_FRAMES_H

#include "run/job.h"
#include "run/naming.h"

typedef enum {
    STALE_IF_TAIL, /* only frames of this very sequence */
    STALE_IF_OURS  /* any that kinrender wrote: for a folder that is to match the scene */
} StaleRule;

typedef struct {
    FrameNumbers numbers;
    int64_t kept_count, first_kept; /* other files past the end */
} StaleFrames;

/* Notes that a file is that frame of a sequence, and no still, for a later run to find. */
void stale_frames_mark(const char *path, int64_t number);

/* A job with a selection or a shard has none. The folder exists. */
bool stale_frames_find(const Naming *naming, const Job *job, StaleRule rule, StaleFrames *out,
                       Diagnostics *diags);

/* Counts those that it removes, and warns of those kept. */
bool stale_frames_remove(const Naming *naming, const StaleFrames *stale, int64_t *removed,
                         Diagnostics *diags);

void stale_frames_free(StaleFrames *stale);

#endif
