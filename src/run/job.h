/* What a run works from: a surveyed scene or several, and the frames wanted of them. */
#ifndef KINRENDER_RUN_JOB_H
#define KINRENDER_RUN_JOB_H

#include "draw/drawlist.h"
#include "run/montage/montage.h"
#include "run/selection.h"
#include "run/stopwatch.h"
#include "sim/sim.h"

/* With a montage, the job's scene is the montage's first, and its rate and frames are the whole's.
 */
typedef struct {
    Scene *scene;
    Survey survey;
    Selection selection;
    DrawList captions;
    Montage *montage;         /* or NULL */
    const Buffer *files_used; /* paths that the scene was read from, each ended by a NUL; or NULL */
    int threads;
    Stopwatch *stats; /* gains the time of every thread; may be NULL */
} Job;

#endif
