/* What a run works from: a surveyed scene, and the frames wanted of it. */
#ifndef KINRENDER_RUN_JOB_H
#define KINRENDER_RUN_JOB_H

#include "draw/drawlist.h"
#include "run/selection.h"
#include "run/stopwatch.h"
#include "sim/sim.h"

typedef struct {
    Scene *scene;
    Survey survey;
    Selection selection;
    DrawList captions;
    const Buffer *files_used; /* paths that the scene was read from, each ended by a NUL; or NULL */
    int threads;
    Stopwatch *stats; /* gains the time of every thread; may be NULL */
} Job;

#endif
