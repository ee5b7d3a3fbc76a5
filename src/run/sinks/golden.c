#include "run/sinks/golden.h"

#include "base/file.h"
#include "compare/common_cause.h"
#include "compare/joint_log.h"
#include "compare/movement.h"
#include "image/png_read.h"
#include "run/naming.h"
#include "run/renderer.h"
#include "run/stale_frames.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Sink sink;
    Comparison *comparison;
    PictureKind kind;
    const char *overrides;
    const Naming *naming;
    StaleFrames stale;
    FrameNumbers present; /* the folder's frames at the start */
    JointLog log;
    Buffer records; /* for an update of the log */
} GoldenSink;

typedef struct {
    Renderer *renderer;
    Canvas raw; /* for pixels, when the bytes differ */
    Buffer path, encoded, stored, pixels;
} GoldenWorker;

static void *create_tools(Sink *sink) {
    GoldenWorker *tools = calloc(1, sizeof *tools);
    if (tools == NULL) {
        return NULL;
    }
    tools->raw.kind = PICTURE_RAW;
    tools->renderer = renderer_create(sink->job, ((GoldenSink *)sink)->kind);
    if (tools->renderer == NULL) {
        free(tools);
        return NULL;
    }
    return tools;
}

static void destroy_tools(void *memory) {
    GoldenWorker *tools = memory;
    renderer_destroy(tools->renderer);
    canvas_free(&tools->raw);
    buffer_free(&tools->path);
    buffer_free(&tools->encoded);
    buffer_free(&tools->stored);
    buffer_free(&tools->pixels);
    free(tools);
}

static void record_joints(const GoldenSink *golden, const Frame *frame) {
    const Scene *scene = golden->sink.job->scene;
    joint_record_begin(frame->bytes, frame->number, golden->overrides);
    joint_record_add_view(frame->bytes, &frame->pose->camera);
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        if (frame->pose->exists[joint->actor]) {
            const Vec3 world = frame->pose->joints[i].origin;
            Vec2 image_px;
            const bool is_ahead = camera_project(&frame->pose->camera, world, &image_px);
            joint_record_add(frame->bytes, scene->actors.items[joint->actor].name, joint->name,
                             world, is_ahead ? &image_px : NULL);
        }
    }
}

/* `expected` is NULL for a golden that is missing. */
static bool judge_pixels(const GoldenSink *golden, GoldenWorker *tools, const RgbaImage *expected,
                         Verdict *verdict, Diagnostics *diags) {
    const DrawList *list = &tools->renderer->list;
    buffer_clear(&tools->pixels);
    if ((expected != NULL || golden->comparison->report_folder != NULL) &&
        !canvas_encode(&tools->raw, list, NULL, &tools->pixels)) {
        return diag_out_of_memory(diags);
    }
    const RgbaImage actual = {list->width, list->height, (uint8_t *)tools->pixels.data};
    return comparison_judge(golden->comparison, expected, &actual, verdict, diags);
}

/* A golden that this program wrote has the very bytes of the frame, and needs no decoding. */
static bool judge_frame(const GoldenSink *golden, GoldenWorker *tools, Verdict *verdict,
                        Diagnostics *diags) {
    const char *path = tools->path.data;
    if (!file_exists(path)) {
        return judge_pixels(golden, tools, NULL, verdict, diags);
    }
    Diagnostics why = {0};
    const bool was_read = png_read_bytes(path, &tools->stored, &why);
    if (was_read && tools->stored.length == tools->encoded.length &&
        memcmp(tools->stored.data, tools->encoded.data, tools->encoded.length) == 0) {
        return true;
    }
    RgbaImage expected = {0};
    if (!was_read || !png_decode_rgba(path, &tools->stored, &expected, &why)) {
        verdict_set_unreadable(verdict, &why, golden->comparison->updates ? NULL : diags);
        return true;
    }
    const bool done = judge_pixels(golden, tools, &expected, verdict, diags);
    free(expected.pixels);
    return done;
}

static bool work(Sink *sink, void *memory, const Frame *frame, Diagnostics *diags) {
    const GoldenSink *golden = (GoldenSink *)sink;
    const bool updates = golden->comparison->updates;
    GoldenWorker *tools = memory;
    Verdict *verdict = &golden->comparison->verdicts.items[frame->index];
    buffer_print(&verdict->name,
                 path_name(naming_path(golden->naming, frame->number, &tools->path)));
    if (tools->path.failed) {
        return diag_out_of_memory(diags);
    }
    buffer_clear(&tools->encoded);
    if (!renderer_encode(tools->renderer, frame, &tools->encoded, diags) ||
        !judge_frame(golden, tools, verdict, diags)) {
        return false;
    }
    const JointRecord *before =
        verdict->kind == VERDICT_DIFFERENT ? joint_log_find(&golden->log, frame->number) : NULL;
    if (updates || before != NULL) {
        record_joints(golden, frame);
    }
    if (before != NULL && !frame->bytes->failed) {
        const JointRecord after = {frame->number, buffer_text(frame->bytes), frame->bytes->length};
        movement_explain(before, &after, &frame->pose->camera, &verdict->explanation);
    }
    stopwatch_lap(frame->stopwatch, STAGE_COMPARE);
    const bool done = !updates || verdict->kind == VERDICT_SAME ||
                      file_write(tools->path.data, &tools->encoded, diags);
    stopwatch_lap(frame->stopwatch, STAGE_WRITE);
    return done;
}

static void note_other_version(const JointRecord *record, Buffer *note) {
    Buffer version = {0};
    joint_record_version(record, &version);
    if (version.length > 0 && strcmp(buffer_text(&version), KINRENDER_VERSION) != 0) {
        buffer_printf(note,
                      "kinrender %s made these goldens, and this is " KINRENDER_VERSION
                      "; its changelog says what looks different",
                      version.data);
    }
    buffer_free(&version);
}

static bool deliver(Sink *sink, const Frame *frame, Diagnostics *diags) {
    GoldenSink *golden = (GoldenSink *)sink;
    Comparison *comparison = golden->comparison;
    const JointRecord *before = joint_log_find(&golden->log, frame->number);
    if (comparison->updates) {
        buffer_append(&golden->records, frame->bytes->data, frame->bytes->length);
    } else if (comparison->verdicts.items[frame->index].kind == VERDICT_DIFFERENT &&
               before != NULL && comparison->note.length == 0) {
        note_other_version(before, &comparison->note);
    }
    return !golden->records.failed || diag_out_of_memory(diags);
}

static bool judge_extra(const GoldenSink *golden, const char *path, Diagnostics *diags) {
    Verdict *verdict = comparison_add(golden->comparison, 1, diags);
    if (verdict == NULL) {
        return false;
    }
    buffer_print(&verdict->name, path_name(path));
    RgbaImage expected = {0};
    Diagnostics why = {0};
    if (!png_read_rgba(path, &expected, &why)) {
        verdict_set_unreadable(verdict, &why, diags);
        return true;
    }
    const bool done = comparison_judge(golden->comparison, &expected, NULL, verdict, diags);
    free(expected.pixels);
    return done;
}

static bool judge_extras(const GoldenSink *golden, Diagnostics *diags) {
    Buffer path = {0};
    bool done = true;
    for (size_t i = 0; done && i < golden->present.count; i++) {
        const int64_t number = golden->present.items[i];
        if (number >= golden->sink.job->selection.total) {
            done = judge_extra(golden, naming_path(golden->naming, number, &path), diags);
        }
    }
    buffer_free(&path);
    return done;
}

static void find_common_cause(const GoldenSink *golden) {
    const JointRecord *record = joint_log_find(&golden->log, golden->present.items[0]);
    Buffer overrides = {0};
    const bool has_others = record != NULL && joint_record_overrides(record, &overrides) &&
                            strcmp(buffer_text(&overrides), golden->overrides) != 0;
    common_cause_find(golden->comparison,
                      (GoldenOrigin){.frames = golden->present.items,
                                     .frame_count = golden->present.count,
                                     .scene_frames = golden->sink.job->selection.total,
                                     .overrides = has_others ? buffer_text(&overrides) : NULL,
                                     .has_overrides = golden->overrides[0] != '\0'});
    buffer_free(&overrides);
}

static bool finish(Sink *sink, Diagnostics *diags) {
    GoldenSink *golden = (GoldenSink *)sink;
    Comparison *comparison = golden->comparison;
    const Selection *selection = &sink->job->selection;
    if (!comparison->updates) {
        const bool done = !selection->is_whole || judge_extras(golden, diags);
        find_common_cause(golden);
        return done;
    }
    return joint_log_update(comparison->expected_name, &golden->records,
                            selection->is_whole ? selection->total : INT64_MAX, diags) &&
           stale_frames_remove(golden->naming, &golden->stale, &comparison->removed, diags);
}

static void destroy(Sink *sink) {
    GoldenSink *golden = (GoldenSink *)sink;
    stale_frames_free(&golden->stale);
    free(golden->present.items);
    joint_log_free(&golden->log);
    buffer_free(&golden->records);
    free(golden);
}

static bool require_frames(GoldenSink *golden, Diagnostics *diags) {
    const char *folder = golden->comparison->expected_name;
    const int error = naming_list(golden->naming, &golden->present);
    if (error != 0) {
        diag_error(diags, NOWHERE, "cannot read the folder '%s': %s", folder, strerror(error));
    } else if (golden->present.count == 0) {
        diag_error(diags, NOWHERE, "the folder '%s' holds no golden frames", folder);
    } else if (golden->sink.job->selection.count == 0) {
        return diag_error(diags, NOWHERE, "this shard has no frames to compare");
    } else {
        return true;
    }
    if (error == 0 || error == ENOENT) {
        diag_hint(diags, "add --update to make them");
    }
    return false;
}

static bool prepare(GoldenSink *golden, Diagnostics *diags) {
    Comparison *comparison = golden->comparison;
    const char *folder = comparison->expected_name;
    const bool is_ready = comparison->updates
                              ? folder_create(folder, diags) &&
                                    stale_frames_find(golden->naming, golden->sink.job,
                                                      STALE_IF_OURS, &golden->stale, diags)
                              : require_frames(golden, diags);
    if (!is_ready) {
        return false;
    }
    joint_log_read(folder, &golden->log, diags);
    return comparison_add(comparison, (size_t)golden->sink.job->selection.count, diags) != NULL;
}

Sink *golden_sink_create(const Job *job, Comparison *comparison, const Naming *naming,
                         PictureKind kind, const char *overrides, Diagnostics *diags) {
    static const SinkType type = {.create_tools = create_tools,
                                  .destroy_tools = destroy_tools,
                                  .work = work,
                                  .deliver = deliver,
                                  .finish = finish,
                                  .destroy = destroy};
    GoldenSink *golden = malloc(sizeof *golden);
    if (golden == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    *golden = (GoldenSink){.sink = {.type = &type, .job = job},
                           .comparison = comparison,
                           .kind = kind,
                           .overrides = overrides,
                           .naming = naming};
    if (!prepare(golden, diags)) {
        destroy(&golden->sink);
        return NULL;
    }
    return &golden->sink;
}
