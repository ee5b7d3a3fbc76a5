/* Takes the selected frames from the scene to a chain of sinks, on the job's threads.
 *
 * A thread takes its turn at stepping the one Playback to the next frame, works on that frame
 * beside the others, and leaves the result in a ring of slots. Whichever thread finds the oldest
 * slot finished delivers it. So frames arrive in order, no thread is set aside for light work, and
 * memory does not grow with the number of frames. */
#ifndef KINRENDER_RUN_PIPELINE_H
#define KINRENDER_RUN_PIPELINE_H

#include "run/job.h"

typedef struct {
    int64_t number;
    int64_t index; /* its place among the selected frames */
    const Pose *pose;
    Pose *const *poses;   /* all those of a montage, of which that is the first */
    Buffer *bytes;        /* empty before `work`, and carried from there to `deliver` */
    Stopwatch *stopwatch; /* the calling thread's, or NULL */
} Frame;

typedef struct Sink Sink;

/* Any function but `destroy` may be NULL. One that returns false has given its reason. */
typedef struct {
    /* One thread's working memory; NULL when memory runs out. */
    void *(*create_tools)(Sink *sink);
    void (*destroy_tools)(void *tools);

    /* On many threads at once, in any order. */
    bool (*work)(Sink *sink, void *tools, const Frame *frame, Diagnostics *diags);

    /* On one thread at a time, in the order of the frames. */
    bool (*deliver)(Sink *sink, const Frame *frame, Diagnostics *diags);

    /* After the last frame, if nothing failed. */
    bool (*finish)(Sink *sink, Diagnostics *diags);

    /* Also removes what is unfinished. */
    void (*destroy)(Sink *sink);
} SinkType;

/* The first member of each kind of sink. */
struct Sink {
    const SinkType *type;
    const Job *job;
    Sink *next; /* another sink for the same frames, or NULL */
};

/* Destroys the whole chain. Accepts NULL. */
void sink_destroy(Sink *sink);

/* Told of each frame done, by one thread at a time. */
typedef struct {
    void (*report)(void *context, int64_t done, int64_t total);
    void *context;
} Progress;

bool pipeline_run(const Job *job, Sink *sinks, Progress progress, Diagnostics *diags);

#endif
