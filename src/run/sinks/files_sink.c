/* A file for each frame, written by the thread that drew it. */
#include "run/sinks/sinks.h"

#include "base/file.h"
#include "run/renderer.h"
#include "run/stale_frames.h"

#include <stdlib.h>

typedef struct {
    Sink sink;
    const Naming *naming;
    PictureKind kind;
    StaleFrames stale;
    int64_t *removed;
} FilesSink;

static void *create_tools(Sink *sink) {
    return renderer_create(sink->job, ((FilesSink *)sink)->kind);
}

static bool work(Sink *sink, void *tools, const Frame *frame, Diagnostics *diags) {
    if (!renderer_encode(tools, frame, frame->bytes, diags)) {
        return false;
    }
    Buffer path = {0};
    naming_path(((FilesSink *)sink)->naming, frame->number, &path);
    const bool done =
        path.failed ? diag_out_of_memory(diags) : file_write(path.data, frame->bytes, diags);
    if (done) {
        stale_frames_mark(path.data, frame->number);
    }
    buffer_free(&path);
    stopwatch_lap(frame->stopwatch, STAGE_WRITE);
    return done;
}

static bool finish(Sink *sink, Diagnostics *diags) {
    const FilesSink *files = (FilesSink *)sink;
    return stale_frames_remove(files->naming, &files->stale, files->removed, diags);
}

static void destroy(Sink *sink) {
    stale_frames_free(&((FilesSink *)sink)->stale);
    free(sink);
}

Sink *files_sink_create(const Job *job, const Naming *naming, PictureKind kind, int64_t *removed,
                        Diagnostics *diags) {
    static const SinkType type = {.create_tools = create_tools,
                                  .destroy_tools = renderer_destroy,
                                  .work = work,
                                  .finish = finish,
                                  .destroy = destroy};
    if (!folder_create(naming->folder.data, diags)) {
        return NULL;
    }
    FilesSink *files = malloc(sizeof *files);
    if (files == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *files = (FilesSink){.sink = {.type = &type, .job = job}, .naming = naming, .kind = kind};
    files->removed = removed;
    if (!stale_frames_find(naming, job, STALE_IF_TAIL, &files->stale, diags)) {
        destroy(&files->sink);
        return NULL;
    }
    return &files->sink;
}
