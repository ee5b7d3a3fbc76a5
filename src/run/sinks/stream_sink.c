/* Pictures or rows of joints, one frame after another, to one file or to standard output. */
#include "run/sinks/sinks.h"

#include "base/file.h"
#include "export/csv.h"
#include "image/y4m.h"
#include "run/renderer.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Sink sink;
    PictureKind kind;
    OutputFile *file; /* NULL for standard output */
} StreamSink;

static bool deliver(Sink *sink, const Frame *frame, Diagnostics *diags) {
    return output_write(((StreamSink *)sink)->file, frame->bytes, diags);
}

static bool finish(Sink *sink, Diagnostics *diags) {
    StreamSink *stream = (StreamSink *)sink;
    OutputFile *file = stream->file;
    stream->file = NULL;
    return file == NULL || output_commit(file, diags);
}

static void destroy(Sink *sink) {
    output_abandon(((StreamSink *)sink)->file);
    free(sink);
}

static Sink *open_stream(StreamSink settings, const char *path, const Buffer *header,
                         Diagnostics *diags) {
    StreamSink *stream = malloc(sizeof *stream);
    if (stream == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    const bool is_file = strcmp(path, "-") != 0;
    *stream = settings;
    stream->file = is_file ? output_open(path, diags) : NULL;
    if ((is_file && stream->file == NULL) || !output_write(stream->file, header, diags)) {
        destroy(&stream->sink);
        return NULL;
    }
    return &stream->sink;
}

static void *create_renderer(Sink *sink) {
    return renderer_create(sink->job, ((StreamSink *)sink)->kind);
}

Sink *stream_sink_create(const Job *job, const char *path, PictureKind kind, Diagnostics *diags) {
    static const SinkType type = {.create_tools = create_renderer,
                                  .destroy_tools = renderer_destroy,
                                  .work = renderer_work,
                                  .deliver = deliver,
                                  .finish = finish,
                                  .destroy = destroy};
    Buffer header = {0};
    if (kind == PICTURE_Y4M) {
        y4m_header(job_picture_format(job), frame_rate_of(job->survey.fps), &header);
    }
    const StreamSink settings = {.sink = {.type = &type, .job = job}, .kind = kind};
    Sink *sink = open_stream(settings, path, &header, diags);
    buffer_free(&header);
    return sink;
}

static void *create_csv(Sink *sink) {
    return csv_create(sink->job->scene);
}

static void destroy_csv(void *tools) {
    csv_destroy(tools);
}

static bool list_joints(Sink *sink, void *tools, const Frame *frame, Diagnostics *diags) {
    (void)sink;
    csv_rows(tools, frame->number, frame->pose, frame->bytes);
    stopwatch_lap(frame->stopwatch, STAGE_ENCODE);
    return !frame->bytes->failed || diag_out_of_memory(diags);
}

Sink *poses_sink_create(const Job *job, const char *path, Diagnostics *diags) {
    static const SinkType type = {.create_tools = create_csv,
                                  .destroy_tools = destroy_csv,
                                  .work = list_joints,
                                  .deliver = deliver,
                                  .finish = finish,
                                  .destroy = destroy};
    Buffer header = {0};
    csv_header(&header);
    Sink *sink =
        open_stream((StreamSink){.sink = {.type = &type, .job = job}}, path, &header, diags);
    buffer_free(&header);
    return sink;
}
