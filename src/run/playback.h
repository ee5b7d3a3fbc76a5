/* The poses of a job's frames, in order. */
#ifndef KINRENDER_RUN_PLAYBACK_H
#define KINRENDER_RUN_PLAYBACK_H

#include "run/job.h"

/* The Sim of each of a job's scenes. The job must outlive it. */
typedef struct Playback Playback;

/* NULL after an error. */
Playback *playback_create(const Job *job, Diagnostics *diags);
void playback_destroy(Playback *playback);

/* The poses of one frame: one, or as many as a montage needs. A zeroed set is empty. */
typedef struct {
    Pose **items;
    size_t count;
} PoseSet;

/* The frame may not lie before the last. A montage that is a still has the one frame. */
bool playback_pose(Playback *playback, int64_t frame, PoseSet *poses, Diagnostics *diags);
void pose_set_free(PoseSet *poses);

/* Goes through the selected frames of a job with no montage on the calling thread, for a look ahead
 * of the real run. */
bool playback_run(const Job *job, void (*visit)(void *context, const Pose *pose), void *context,
                  Diagnostics *diags);

/* The mean time from one selected frame to the next. */
double playback_frame_time(const Job *job);

#endif
