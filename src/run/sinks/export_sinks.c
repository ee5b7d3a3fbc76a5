#include "run/sinks/export_sinks.h"

#include "base/file.h"
#include "export/angle_log.h"
#include "export/bvh_export.h"
#include "export/gltf/gltf.h"
#include "render/ground/frame_context.h"
#include "run/playback.h"

#include <stdlib.h>
#include <string.h>

enum {
    WRITE_CHUNK_BYTES = 1 << 16
};

/* It has a BVH writer, an angle log or a recording. */
typedef struct {
    Sink base;
    OutputFile *file;
    Buffer bytes;
    BvhExport *bvh;
    AngleLog *angles;
    Recording *recording;
    double sun_lux;
} ExportSink;

static bool flush(ExportSink *sink, Diagnostics *diags) {
    const bool done = output_write(sink->file, &sink->bytes, diags);
    buffer_clear(&sink->bytes);
    return done;
}

static bool deliver(Sink *base, const Frame *frame, Diagnostics *diags) {
    ExportSink *sink = (ExportSink *)base;
    if (sink->recording != NULL) {
        recording_add(sink->recording, frame->pose);
        return !sink->recording->failed || diag_out_of_memory(diags);
    }
    if (sink->angles != NULL) {
        angle_log_row(sink->angles, frame->pose, &sink->bytes);
    } else {
        bvh_export_row(sink->bvh, frame->pose, &sink->bytes);
    }
    return sink->bytes.length < WRITE_CHUNK_BYTES || flush(sink, diags);
}

static bool finish(Sink *base, Diagnostics *diags) {
    ExportSink *sink = (ExportSink *)base;
    const GltfSurroundings surroundings = {ground_level_color(base->job->scene), sink->sun_lux};
    if ((sink->recording != NULL &&
         !gltf_write(sink->recording, surroundings, &sink->bytes, diags)) ||
        !flush(sink, diags)) {
        return false;
    }
    OutputFile *file = sink->file;
    sink->file = NULL;
    return file == NULL || output_commit(file, diags);
}

static void destroy(Sink *base) {
    ExportSink *sink = (ExportSink *)base;
    output_abandon(sink->file);
    buffer_free(&sink->bytes);
    bvh_export_destroy(sink->bvh);
    angle_log_destroy(sink->angles);
    recording_destroy(sink->recording);
    free(sink);
}

static const SinkType export_type = {.deliver = deliver, .finish = finish, .destroy = destroy};

static ExportSink *create(const Job *job, Diagnostics *diags) {
    ExportSink *sink = calloc(1, sizeof *sink);
    if (sink == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    sink->base = (Sink){.type = &export_type, .job = job};
    return sink;
}

/* Opens the file of a sink that is ready, and otherwise destroys it. */
static Sink *open_file(ExportSink *sink, bool is_ready, const char *path, Diagnostics *diags) {
    if (is_ready && strcmp(path, "-") == 0) {
        return &sink->base;
    }
    sink->file = is_ready ? output_open(path, diags) : NULL;
    if (sink->file == NULL) {
        destroy(&sink->base);
        return NULL;
    }
    return &sink->base;
}

static void study(void *bvh, const Pose *pose) {
    bvh_export_study(bvh, pose);
}

static bool start_bvh(ExportSink *sink, int32_t actor, Diagnostics *diags) {
    const Job *job = sink->base.job;
    const Actor *described = &job->scene->actors.items[actor];
    if (described->joints.count == 0) {
        return diag_error(diags, described->place, "'%s' has no joints to put in a BVH file",
                          described->name);
    }
    sink->bvh = bvh_export_create(job->scene, actor);
    if (sink->bvh == NULL) {
        return diag_out_of_memory(diags);
    }
    return playback_run(job, study, sink->bvh, diags) &&
           (bvh_export_header(sink->bvh, job->selection.count, playback_frame_time(job),
                              &sink->bytes) ||
            diag_error(diags, described->place, "'%s' exists in none of the selected frames",
                       described->name));
}

Sink *bvh_sink_create(const Job *job, int32_t actor, const char *path, Diagnostics *diags) {
    ExportSink *sink = create(job, diags);
    return sink != NULL ? open_file(sink, start_bvh(sink, actor, diags), path, diags) : NULL;
}

Sink *angles_sink_create(const Job *job, int32_t actor, const char *path, Diagnostics *diags) {
    ExportSink *sink = create(job, diags);
    if (sink == NULL) {
        return NULL;
    }
    sink->angles = angle_log_create(job->scene, actor, &sink->bytes);
    return open_file(sink, sink->angles != NULL || diag_out_of_memory(diags), path, diags);
}

Sink *gltf_sink_create(const Job *job, double sun_lux, const char *path, Diagnostics *diags) {
    ExportSink *sink = create(job, diags);
    if (sink == NULL) {
        return NULL;
    }
    sink->sun_lux = sun_lux;
    sink->recording = recording_create(job->scene);
    return open_file(sink, sink->recording != NULL || diag_out_of_memory(diags), path, diags);
}
