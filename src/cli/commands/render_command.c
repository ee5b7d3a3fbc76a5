/* The default command: frames to a folder, a pattern, one picture, a stream or a video. */
#include "base/file.h"
#include "cli/destination.h"
#include "cli/montage_job.h"
#include "run/labels/labels_sink.h"
#include "run/renderer.h"
#include "run/sinks/sinks.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* With --whole-files, a shard makes a pass for each of the first two. */
typedef enum {
    OUTPUTS_OF_EACH_FRAME = 1,
    OUTPUTS_OF_ALL_FRAMES = 2,
    OUTPUTS_ALL = 3
} Outputs;

static bool check_poses_path(Invocation *call, const Destination *to) {
    const char *path = call->options->values[OPTION_POSES];
    if (path == NULL) {
        return true;
    }
    if (strcmp(path, to->path) == 0 || (to->kind == TO_STREAM && path_is_standard_output(path))) {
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

/* Appends a sink to a chain, whose end is then the sink's own link. */
static bool chain(Sink ***end, Sink *sink) {
    **end = sink;
    *end = sink != NULL ? &sink->next : *end;
    return sink != NULL;
}

static void summarise(Invocation *call, const Job *job, const Destination *to) {
    const PictureFormat format = job_picture_format(job);
    const int64_t moments = job->montage != NULL ? (int64_t)job->montage->moments.count : 0;
    const int64_t count = job->selection.count;
    if (moments > 0) {
        buffer_printf(&call->summary, "Rendered %" PRId64 " moment%s in one picture", moments,
                      plural(moments));
    } else {
        buffer_printf(&call->summary, "Rendered %" PRId64 " frame%s", count, plural(count));
    }
    buffer_printf(&call->summary, " of %dx%d to %s", format.width, format.height,
                  to->kind == TO_STREAM ? "standard output" : to->path);
    if (to->removed > 0) {
        buffer_printf(&call->summary, ", and removed %" PRId64 " stale frame%s", to->removed,
                      plural(to->removed));
    }
}

static LabelPaths labels_among(const Invocation *call, const Destination *to, Outputs outputs) {
    const char *const *values = call->options->values;
    const bool has_images = (outputs & OUTPUTS_OF_EACH_FRAME) != 0;
    return (LabelPaths){.masks = has_images ? values[OPTION_MASKS] : NULL,
                        .depth = has_images ? values[OPTION_DEPTH] : NULL,
                        .coco = (outputs & OUTPUTS_OF_ALL_FRAMES) != 0 ? values[OPTION_COCO] : NULL,
                        .frames = to->kind == TO_FILES ? &to->naming : NULL,
                        .picture = to->kind == TO_PICTURE ? to->path : NULL};
}

static bool run_pass(Invocation *call, const Job *job, Destination *to, Outputs outputs) {
    const char *poses_path = call->options->values[OPTION_POSES];
    const bool has_pictures =
        (outputs & (destination_is_one_file(to) ? OUTPUTS_OF_ALL_FRAMES : OUTPUTS_OF_EACH_FRAME)) !=
        0;
    Sink *sinks = NULL;
    Sink **end = &sinks;
    bool done = !has_pictures || chain(&end, destination_open(call, job, to));
    if (done && poses_path != NULL && (outputs & OUTPUTS_OF_ALL_FRAMES) != 0) {
        done = chain(&end, poses_sink_create(job, poses_path, &call->diags));
    }
    const LabelPaths labels = labels_among(call, to, outputs);
    if (done && (labels.masks != NULL || labels.depth != NULL || labels.coco != NULL)) {
        done = chain(&end, labels_sink_create(job, &labels, &call->diags));
    }
    if (!done) {
        sink_destroy(sinks);
        return false;
    }
    done = sinks == NULL || job_run(call, job, sinks);
    if (done && has_pictures) {
        summarise(call, job, to);
    }
    return done;
}

static bool run_passes(Invocation *call, JobFlags flags, Job *job, Destination *to) {
    if (!invocation_shares_files(call)) {
        return run_pass(call, job, to, OUTPUTS_ALL);
    }
    if ((flags & JOB_ONE_FILE) != 0) {
        return invocation_leaves_files(call) || run_pass(call, job, to, OUTPUTS_ALL);
    }
    return run_pass(call, job, to, OUTPUTS_OF_EACH_FRAME) &&
           (invocation_leaves_files(call) ||
            (job_select(call, flags | JOB_ONE_FILE, job->selection.total, job) &&
             run_pass(call, job, to, OUTPUTS_OF_ALL_FRAMES)));
}

static JobFlags flags_for(const Invocation *call, const Destination *to) {
    if (montage_is_still(call)) {
        return JOB_DRAWS | JOB_ONE_FILE;
    }
    return to->kind == TO_PICTURE ? JOB_DRAWS | JOB_ONE_FILE | JOB_FRAME_0_BY_DEFAULT : JOB_DRAWS;
}

static bool open_job(Invocation *call, const Destination *to, JobFlags flags, Job *job) {
    if (!montage_is_asked(call)) {
        return job_open(call, flags, job);
    }
    static const Option labelling[] = {OPTION_POSES, OPTION_MASKS, OPTION_DEPTH, OPTION_COCO};
    for (size_t i = 0; i < COUNT_OF(labelling); i++) {
        if (option_given(call->options, labelling[i])) {
            return diag_error(&call->diags, NOWHERE,
                              "--%s is for the plain frames of one scene, not for a figure",
                              option_name(labelling[i]));
        }
    }
    if (montage_is_still(call) &&
        (to->kind == TO_FILES || to->kind == TO_VIDEO || to->picture == PICTURE_Y4M)) {
        diag_error(&call->diags, NOWHERE, "a %s is one picture",
                   option_given(call->options, OPTION_STROBE) ? "strobe" : "contact sheet");
        diag_hint(&call->diags, "use -o NAME.png, .svg or .pdf");
        return false;
    }
    return montage_job_open(call, flags, job);
}

static Status run(Invocation *call) {
    Destination to = {0};
    Job job = {0};
    const bool done =
        destination_choose(call, &to) && open_job(call, &to, flags_for(call, &to), &job) &&
        check_poses_path(call, &to) && run_passes(call, flags_for(call, &to), &job, &to);
    job_close(&job);
    naming_free(&to.naming);
    return status_of(done);
}

const Command render_command = {
    .name = "render",
    .arguments = "SCENE... [-o OUTPUT]",
    .min_arguments = 1,
    .max_arguments = SIZE_MAX,
    .options = OPTION_SET_OF(SCENE_OPTIONS, OPTION_OUTPUT, OPTION_FORMAT, OPTION_COMPRESSION,
                             OPTION_POSES, OPTION_MASKS, OPTION_DEPTH, OPTION_COCO, OPTION_GRID,
                             OPTION_STROBE, OPTION_TOGETHER, OPTION_WATCH, OPTION_STATS),
    .purpose = "Render an animation from a scene file, a clip, a model, or - for standard input",
    .examples = "  kinrender scene.txt -o out/            out/frame_00000.png, ...\n"
                "  kinrender scene.txt -o walk.mp4\n"
                "  kinrender scene.txt -o still.svg --frame 20 --watch\n"
                "  kinrender scene.txt -o - | ffmpeg -framerate 30 -i - -pix_fmt yuv420p walk.mp4\n"
                "  echo flamingo | kinrender - -o flamingo.gif --size 480x270\n"
                "  kinrender robot.urdf --motion log.csv -o robot.mp4\n"
                "  kinrender fox.glb --play Run -o fox.gif\n"
                "  kinrender a.bvh b.npy -o both.mp4      side by side\n"
                "  kinrender scene.txt --strobe 6 -o figure.pdf\n"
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
