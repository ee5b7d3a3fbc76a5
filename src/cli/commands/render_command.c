/* The default command: frames to a folder, a pattern, one picture, a stream or a video. */
#include "cli/command.h"

#include "base/file.h"
#include "run/sinks/sinks.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

typedef enum {
    TO_FILES,
    TO_PICTURE,
    TO_STREAM,
    TO_VIDEO
} DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *path;
    PictureKind picture;
    Naming naming;
    int64_t removed;
} Destination;

static bool choose_stream(Invocation *call, Destination *to) {
    static const char *const names[] = {"png", "y4m", "raw", NULL};
    const PictureKind kinds[] = {to->picture, PICTURE_Y4M, PICTURE_RAW};
    int index = 0;
    if (!option_choice(call->options, OPTION_FORMAT, names, &index, &call->diags)) {
        return false;
    }
    to->kind = TO_STREAM;
    to->picture = kinds[index];
    return invocation_may_print_binary(call);
}

static bool refuse_extension(const char *path, Diagnostics *diags) {
    const char *extension = path_extension(path);
    diag_error(diags, NOWHERE, "cannot write a '%s' file: '%s'", extension, path);
    if (naming_is_pattern(path)) {
        diag_hint(diags, "numbered frames can be .png, .svg or .pdf");
    } else if (strcasecmp(extension, ".csv") == 0 || strcasecmp(extension, ".bvh") == 0 ||
               strcasecmp(extension, ".glb") == 0) {
        diag_hint(diags, "'kinrender export' writes those");
    } else {
        diag_hint(diags, "use .png, .svg, .pdf, .mp4, .webm, .mov or .gif; end a folder with /");
    }
    return false;
}

static bool choose_by_name(Destination *to, Compression compression, Diagnostics *diags) {
    const bool has_extension = path_extension(to->path)[0] != '\0';
    const bool is_picture = picture_kind_of(to->path, compression, &to->picture);
    if (naming_is_pattern(to->path)) {
        return is_picture || !has_extension ? naming_from_pattern(to->path, &to->naming, diags)
                                            : refuse_extension(to->path, diags);
    }
    if (!has_extension) {
        return naming_from_folder(to->path, &to->naming, diags);
    }
    to->kind = is_picture ? TO_PICTURE : TO_VIDEO;
    return is_picture || video_is_named(to->path) || refuse_extension(to->path, diags);
}

static bool choose_destination(Invocation *call, Destination *to) {
    const char *const *values = call->options->values;
    Compression compression = COMPRESSION_FAST;
    if (!invocation_compression(call, &compression)) {
        return false;
    }
    to->path = values[OPTION_OUTPUT] != NULL ? values[OPTION_OUTPUT] : "out/";
    to->picture = picture_png_kind(compression);
    if (strcmp(to->path, "-") == 0) {
        return choose_stream(call, to);
    }
    if (!choose_by_name(to, compression, &call->diags)) {
        return false;
    }
    const bool is_png =
        to->kind != TO_VIDEO && to->picture != PICTURE_SVG && to->picture != PICTURE_PDF;
    if (values[OPTION_FORMAT] != NULL &&
        !(is_png && strcasecmp(values[OPTION_FORMAT], "png") == 0)) {
        diag_error(&call->diags, NOWHERE, "--format is for the stream of -o -");
        diag_hint(&call->diags, "a file's format comes from its extension");
        return false;
    }
    return true;
}

static bool check_poses_path(Invocation *call, const Destination *to) {
    const char *path = call->options->values[OPTION_POSES];
    if (path == NULL) {
        return true;
    }
    if (strcmp(path, to->path) == 0) {
        return diag_error(&call->diags, NOWHERE, "the frames and the poses cannot both go to '%s'",
                          path);
    }
    const char *extension = path_extension(path);
    if (extension[0] != '\0' && strcasecmp(extension, ".csv") != 0) {
        diag_error(&call->diags, NOWHERE, "--poses writes a .csv file, not '%s'", path);
        diag_hint(&call->diags, "'kinrender export' writes .bvh and .glb");
        return false;
    }
    return invocation_may_write(call, path);
}

static Sink *open_destination(Invocation *call, const Job *job, Destination *to) {
    Diagnostics *diags = &call->diags;
    const int64_t count = job->selection.count;
    if (to->kind == TO_FILES) {
        return invocation_may_write_frames(call, &to->naming, &job->selection)
                   ? files_sink_create(job, &to->naming, to->picture, &to->removed, diags)
                   : NULL;
    }
    if (to->kind != TO_STREAM && count == 0) {
        diag_error(diags, NOWHERE, "this shard has no frames to put in '%s'", to->path);
        return NULL;
    }
    if (to->kind == TO_PICTURE && count > 1) {
        diag_error(diags, NOWHERE, "'%s' holds one frame, and %" PRId64 " are selected", to->path,
                   count);
        diag_hint(diags, "choose one with --frame, or number them, as in frame_%%04d%s",
                  path_extension(to->path));
        return NULL;
    }
    if (to->kind != TO_STREAM && !invocation_may_write(call, to->path)) {
        return NULL;
    }
    return to->kind == TO_VIDEO ? video_sink_create(job, to->path, diags)
                                : stream_sink_create(job, to->path, to->picture, diags);
}

static Sink *open_sinks(Invocation *call, const Job *job, Destination *to) {
    const char *poses_path = call->options->values[OPTION_POSES];
    Sink *sink = check_poses_path(call, to) ? open_destination(call, job, to) : NULL;
    if (sink != NULL && poses_path != NULL) {
        sink->next = poses_sink_create(job, poses_path, &call->diags);
        if (sink->next == NULL) {
            sink_destroy(sink);
            return NULL;
        }
    }
    return sink;
}

static void summarise(Invocation *call, const Job *job, const Destination *to) {
    const int64_t count = job->selection.count;
    buffer_printf(&call->summary, "Rendered %" PRId64 " frame%s of %dx%d to %s", count,
                  plural(count), job->scene->width, job->scene->height,
                  to->kind == TO_STREAM ? "standard output" : to->path);
    if (to->removed > 0) {
        buffer_printf(&call->summary, ", and removed %" PRId64 " stale frame%s", to->removed,
                      plural(to->removed));
    }
}

static Status run(Invocation *call) {
    Destination to = {0};
    Job job = {0};
    const bool done =
        choose_destination(call, &to) &&
        job_open(call, to.kind == TO_PICTURE ? JOB_DRAWS | JOB_FRAME_0_BY_DEFAULT : JOB_DRAWS,
                 &job) &&
        job_run(call, &job, open_sinks(call, &job, &to));
    if (done) {
        summarise(call, &job, &to);
    }
    job_close(&job);
    naming_free(&to.naming);
    return status_of(done);
}

const Command render_command = {
    .name = "render",
    .arguments = "SCENE [-o OUTPUT]",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = OPTION_SET_OF(SCENE_OPTIONS, OPTION_OUTPUT, OPTION_FORMAT, OPTION_COMPRESSION,
                             OPTION_POSES, OPTION_WATCH, OPTION_STATS),
    .purpose = "Render an animation from a scene file, a .bvh clip, or - for standard input",
    .examples = "  kinrender scene.txt -o out/            out/frame_00000.png, ...\n"
                "  kinrender scene.txt -o walk.mp4\n"
                "  kinrender scene.txt -o still.svg --frame 20 --watch\n"
                "  kinrender scene.txt -o - | ffmpeg -framerate 30 -i - -pix_fmt yuv420p walk.mp4\n"
                "  echo flamingo | kinrender - -o flamingo.gif --size 480x270\n"
                "  kinrender check scene.txt golden/\n",
    .details = "\n"
               "OUTPUT is one of:\n"
               "  DIR/                        frame_00000.png and so on (default: out/)\n"
               "  NAME_%04d.png               frames with that naming; also .svg and .pdf\n"
               "  NAME.png .svg .pdf          one frame, by default frame 0\n"
               "  NAME.mp4 .webm .mov .gif    a video, through ffmpeg\n"
               "  -                           a stream on standard output\n",
    .run = run,
};
