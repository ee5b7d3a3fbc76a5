#include "run/labels/labels_sink.h"

#include "run/labels/coco.h"
#include "run/labels/coco_file.h"
#include "run/labels/label_image.h"
#include "run/stale_frames.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const OPTION_NAMES[LABEL_IMAGE_KINDS] = {"--masks", "--depth"};

typedef struct {
    const char *path; /* NULL if it is not wanted */
    Naming naming;
    StaleFrames stale;
} LabelFolder;

typedef struct {
    Sink sink;
    LabelPaths paths;
    Naming default_frames;
    Buffer picture_label; /* the name of the labels of one picture */
    LabelFolder folders[LABEL_IMAGE_KINDS];
    ActorKeypoints *keypoints;
    CocoFile coco;
} LabelsSink;

typedef struct {
    SurfacePass *pass;
    JointVisibility *visibility;
    LabelEncoder encoder;
    Buffer path;
} LabelTools;

static void destroy_tools(void *memory) {
    LabelTools *tools = memory;
    if (tools != NULL) {
        surface_pass_destroy(tools->pass);
        joint_visibility_destroy(tools->visibility);
        label_encoder_free(&tools->encoder);
        buffer_free(&tools->path);
        free(tools);
    }
}

static void *create_tools(Sink *sink) {
    LabelTools *tools = calloc(1, sizeof *tools);
    if (tools == NULL) {
        return NULL;
    }
    tools->pass = surface_pass_create(sink->job->scene);
    tools->visibility = joint_visibility_create(sink->job->scene);
    if (tools->pass == NULL || tools->visibility == NULL) {
        destroy_tools(tools);
        return NULL;
    }
    return tools;
}

static const char *label_path(const LabelsSink *labels, const LabelFolder *folder, int64_t frame,
                              Buffer *out) {
    return labels->paths.picture != NULL ? path_join(out, folder->path, labels->picture_label.data)
                                         : naming_path(&folder->naming, frame, out);
}

static const char *frame_path(const LabelsSink *labels, int64_t frame, Buffer *out) {
    const LabelPaths *paths = &labels->paths;
    return paths->picture != NULL
               ? paths->picture
               : naming_path(paths->frames != NULL ? paths->frames : &labels->default_frames, frame,
                             out);
}

static bool write_image(const LabelsSink *labels, LabelTools *tools, const Frame *frame,
                        const SurfaceMap *map, LabelImageKind kind, Diagnostics *diags) {
    label_image_encode(&tools->encoder, map, kind, frame->bytes);
    stopwatch_lap(frame->stopwatch, STAGE_ENCODE);
    const char *path = label_path(labels, &labels->folders[kind], frame->number, &tools->path);
    const bool done =
        tools->path.failed ? diag_out_of_memory(diags) : file_write(path, frame->bytes, diags);
    if (done && labels->paths.picture == NULL) {
        stale_frames_mark(path, frame->number);
    }
    buffer_clear(frame->bytes);
    stopwatch_lap(frame->stopwatch, STAGE_WRITE);
    return done;
}

static bool work(Sink *sink, void *memory, const Frame *frame, Diagnostics *diags) {
    const LabelsSink *labels = (LabelsSink *)sink;
    LabelTools *tools = memory;
    const SurfaceMap *map =
        surface_pass_run(tools->pass, frame->pose, labels->paths.depth != NULL ? LABEL_REACH_M : 0);
    stopwatch_lap(frame->stopwatch, STAGE_VIEW);
    if (map == NULL) {
        return diag_out_of_memory(diags);
    }
    for (LabelImageKind kind = 0; kind < LABEL_IMAGE_KINDS; kind++) {
        if (labels->folders[kind].path != NULL &&
            !write_image(labels, tools, frame, map, kind, diags)) {
            return false;
        }
    }
    if (labels->paths.coco == NULL) {
        return true;
    }
    if (!joint_visibility_prepare(tools->visibility, frame->pose)) {
        return diag_out_of_memory(diags);
    }
    coco_frame_lines(&(KeypointFrame){sink->job->scene, frame->pose, tools->visibility},
                     labels->keypoints, map, frame->number,
                     path_name(frame_path(labels, frame->number, &tools->path)), frame->bytes);
    stopwatch_lap(frame->stopwatch, STAGE_ENCODE);
    return !(frame->bytes->failed || tools->path.failed) || diag_out_of_memory(diags);
}

static bool deliver(Sink *sink, const Frame *frame, Diagnostics *diags) {
    CocoFile *coco = &((LabelsSink *)sink)->coco;
    const char *lines = buffer_text(frame->bytes);
    for (const char *line = lines; *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        if (line == lines) {
            coco_file_add_image(coco, line, length);
        } else if (!coco_file_add_annotation(coco, line, length, diags)) {
            return false;
        }
        line += length + 1;
    }
    return true;
}

static bool finish(Sink *sink, Diagnostics *diags) {
    LabelsSink *labels = (LabelsSink *)sink;
    for (LabelImageKind kind = 0; kind < LABEL_IMAGE_KINDS; kind++) {
        const LabelFolder *folder = &labels->folders[kind];
        int64_t removed = 0;
        if (folder->path != NULL &&
            !stale_frames_remove(&folder->naming, &folder->stale, &removed, diags)) {
            return false;
        }
    }
    return labels->paths.coco == NULL || coco_file_commit(&labels->coco, diags);
}

static void destroy(Sink *sink) {
    LabelsSink *labels = (LabelsSink *)sink;
    for (LabelImageKind kind = 0; kind < LABEL_IMAGE_KINDS; kind++) {
        naming_free(&labels->folders[kind].naming);
        stale_frames_free(&labels->folders[kind].stale);
    }
    naming_free(&labels->default_frames);
    buffer_free(&labels->picture_label);
    free(labels->keypoints);
    coco_file_close(&labels->coco);
    free(labels);
}

/* Replaces the buffer's text with a name, or the end of one, with .png for its extension. */
static void set_as_png(Buffer *out, const char *name) {
    const char *dot = strrchr(name, '.');
    buffer_clear(out);
    buffer_append(out, name, dot != NULL ? (size_t)(dot - name) : strlen(name));
    buffer_print(out, dot != NULL && strcasecmp(dot, ".png") == 0 ? dot : ".png");
    buffer_text(out);
}

static bool name_labels(const LabelsSink *labels, LabelFolder *folder, Diagnostics *diags) {
    const Naming *frames = labels->paths.frames;
    Naming *naming = &folder->naming;
    if (!naming_from_folder(folder->path, naming, diags)) {
        return false;
    }
    if (frames != NULL) {
        buffer_clear(&naming->prefix);
        buffer_append(&naming->prefix, frames->prefix.data, frames->prefix.length);
        buffer_text(&naming->prefix);
        set_as_png(&naming->suffix, frames->suffix.data);
        naming->digits = frames->digits;
    }
    return !(naming->prefix.failed || naming->suffix.failed || labels->picture_label.failed) ||
           diag_out_of_memory(diags);
}

static bool is_folder_of(const char *folder, const char *file) {
    Buffer own = {0};
    buffer_printf(&own, "%.*s.", (int)(path_name(file) - file), file);
    const bool is_same = file_is_same(folder, buffer_text(&own));
    buffer_free(&own);
    return is_same;
}

/* What else would go to that folder under the same names, or NULL. */
static const char *rival_for(const LabelsSink *labels, LabelImageKind kind) {
    const LabelPaths *paths = &labels->paths;
    const char *folder = labels->folders[kind].path;
    if (kind == LABEL_DEPTH && paths->masks != NULL && file_is_same(folder, paths->masks)) {
        return "masks";
    }
    Buffer path = {0};
    const char *frame = frame_path(labels, 0, &path);
    const bool is_shared = (paths->frames != NULL || paths->picture != NULL) &&
                           strcasecmp(path_extension(frame), ".png") == 0 &&
                           is_folder_of(folder, frame);
    buffer_free(&path);
    return is_shared ? "frames" : NULL;
}

static bool spares_input(const Job *job, const char *path, Diagnostics *diags) {
    return job->files_used == NULL || !file_is_among(path, job->files_used) ||
           diag_error(diags, NOWHERE, "will not write over '%s', which the scene reads", path);
}

static bool open_folder(LabelsSink *labels, LabelImageKind kind, Diagnostics *diags) {
    const Job *job = labels->sink.job;
    LabelFolder *folder = &labels->folders[kind];
    if (folder->path[0] == '\0' || strcmp(folder->path, "-") == 0 ||
        strcasecmp(path_extension(folder->path), ".png") == 0) {
        return diag_error(diags, NOWHERE, "%s takes a folder, as in %s/, not '%s'",
                          OPTION_NAMES[kind], OPTION_NAMES[kind] + 2, folder->path);
    }
    if (!name_labels(labels, folder, diags) || !folder_create(folder->path, diags)) {
        return false;
    }
    const char *rival = rival_for(labels, kind);
    if (rival != NULL) {
        diag_error(diags, NOWHERE, "%s would write over the %s in '%s'", OPTION_NAMES[kind], rival,
                   folder->path);
        diag_hint(diags, "labels have the frames' own names, so each kind needs its own folder");
        return false;
    }
    Buffer path = {0};
    bool done = true;
    for (int64_t n = selection_next(&job->selection, -1); done && n >= 0;
         n = selection_next(&job->selection, n)) {
        done = spares_input(job, label_path(labels, folder, n, &path), diags);
    }
    buffer_free(&path);
    return done && (labels->paths.picture != NULL ||
                    stale_frames_find(&folder->naming, job, STALE_IF_TAIL, &folder->stale, diags));
}

static bool open_coco(LabelsSink *labels, Diagnostics *diags) {
    const Job *job = labels->sink.job;
    const char *path = labels->paths.coco;
    if (strcasecmp(path_extension(path), ".json") != 0) {
        return diag_error(diags, NOWHERE, "--coco writes a .json file, not '%s'", path);
    }
    labels->keypoints = keypoints_find(job->scene);
    if (labels->keypoints == NULL) {
        return diag_out_of_memory(diags);
    }
    json_t *categories = keypoints_categories(job->scene, labels->keypoints);
    const bool done =
        spares_input(job, path, diags) && coco_file_open(&labels->coco, path, categories, diags);
    json_decref(categories);
    return done;
}

static bool open_all(LabelsSink *labels, Diagnostics *diags) {
    const LabelPaths *paths = &labels->paths;
    const size_t actors = labels->sink.job->scene->actors.count;
    if (paths->masks != NULL && actors > UINT16_MAX) {
        return diag_error(diags, NOWHERE, "a mask tells %d actors apart, and the scene has %zu",
                          UINT16_MAX, actors);
    }
    if (paths->picture != NULL) {
        set_as_png(&labels->picture_label, path_name(paths->picture));
    }
    bool done = naming_from_folder(".", &labels->default_frames, diags) &&
                (paths->coco == NULL || open_coco(labels, diags));
    for (LabelImageKind kind = 0; done && kind < LABEL_IMAGE_KINDS; kind++) {
        done = labels->folders[kind].path == NULL || open_folder(labels, kind, diags);
    }
    return done;
}

Sink *labels_sink_create(const Job *job, const LabelPaths *paths, Diagnostics *diags) {
    static const SinkType type = {.create_tools = create_tools,
                                  .destroy_tools = destroy_tools,
                                  .work = work,
                                  .deliver = deliver,
                                  .finish = finish,
                                  .destroy = destroy};
    LabelsSink *labels = calloc(1, sizeof *labels);
    if (labels == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    labels->sink = (Sink){.type = &type, .job = job};
    labels->paths = *paths;
    labels->folders[LABEL_MASK].path = paths->masks;
    labels->folders[LABEL_DEPTH].path = paths->depth;
    if (!open_all(labels, diags)) {
        destroy(&labels->sink);
        return NULL;
    }
    return &labels->sink;
}
