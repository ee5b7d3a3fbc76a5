/* The selected frames' poses in order, on the calling thread, for a look ahead of the real run. */
#ifndef KINRENDER_RUN_PLAYBACK_H
#define KINRENDER_RUN_PLAYBACK_H

#include "run/job.h"

bool playback_run(const Job *job, void (*visit)(void *context, const Pose *pose), void *context,
                  Diagnostics *diags);

/* The mean time from one selected frame to the next. */
double playback_frame_time(const Job *job);

#endif
