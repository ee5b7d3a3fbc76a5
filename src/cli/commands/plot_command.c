/* Curves and joint angles against time. */
#include "cli/subject.h"

#include "run/chart.h"
#include "run/picture.h"
#include "run/playback.h"

/* A scene's own size may be a sprite's, so a plot has this one unless --size is given. */
enum {
    PLOT_WIDTH = 1280,
    PLOT_HEIGHT = 720,
    CURVE_POINTS_PER_PX = 2
};

static void study(void *set, const Pose *pose) {
    series_study(set, pose);
}

static void record(void *set, const Pose *pose) {
    series_record(set, pose);
}

/* The selected frames' span. With none selected it also takes in every key of the curves. */
static ChartFrame frame_of(const Invocation *call, const Job *job, const SeriesSet *set) {
    const bool has_size = option_given(call->options, OPTION_SIZE);
    ChartFrame frame = {.width = has_size ? job->scene->width : PLOT_WIDTH,
                        .height = has_size ? job->scene->height : PLOT_HEIGHT};
    frame.start_s = survey_time(&job->survey, selection_next(&job->selection, -1));
    frame.end_s = frame.start_s + playback_frame_time(job) * (double)job->selection.count;
    const bool shows_keys =
        job->selection.is_whole && !option_given(call->options, OPTION_DURATION);
    for (size_t i = 0; shows_keys && i < set->series.count; i++) {
        const Curve *curve = set->series.items[i].curve;
        if (curve != NULL) {
            frame.end_s = greater(frame.end_s, curve->keys[curve->key_count - 1].time);
        }
    }
    return frame;
}

static bool gather(Invocation *call, const Job *job, SeriesSet *set) {
    if (!series_ask(set, call->arguments + 1, call->argument_count - 1, &call->diags) ||
        !playback_run(job, study, set, &call->diags)) {
        return false;
    }
    series_choose(set);
    if (set->series.count == 0 && !set->failed) {
        diag_error(&call->diags, NOWHERE,
                   "there is nothing to plot: no curve, and no joint that turns");
        return false;
    }
    return playback_run(job, record, set, &call->diags);
}

static bool plot(Invocation *call, const Job *job, const char *path, Compression compression) {
    SeriesSet set = {.scene = job->scene};
    DrawList list = {0};
    bool done = gather(call, job, &set);
    if (done) {
        const ChartFrame frame = frame_of(call, job, &set);
        series_sample_curves(&set, frame.start_s, frame.end_s, CURVE_POINTS_PER_PX * frame.width);
        done = (!set.failed || diag_out_of_memory(&call->diags)) &&
               chart_draw(&set, frame, &list, &call->diags) &&
               picture_save(&list, path, compression, &call->diags);
    }
    if (done) {
        buffer_printf(&call->summary, "Plotted %zu line%s", set.series.count,
                      plural((int64_t)set.series.count));
        if (set.left_out > 0) {
            buffer_printf(&call->summary, " of %zu", set.series.count + set.left_out);
        }
        buffer_printf(&call->summary, " to %s", path);
    }
    drawlist_free(&list);
    series_free(&set);
    return done;
}

static Status run(Invocation *call) {
    if (invocation_leaves_files(call)) {
        return STATUS_DONE;
    }
    const char *path = call->options->values[OPTION_OUTPUT];
    Compression compression = COMPRESSION_FAST;
    PictureKind kind = PICTURE_PNG_FAST;
    if (path == NULL || !picture_kind_of(path, compression, &kind)) {
        return status_of(
            diag_error(&call->diags, NOWHERE, "a plot needs -o NAME.png, .svg or .pdf"));
    }
    Job job = {0};
    const bool done = invocation_compression(call, &compression) &&
                      job_open(call, JOB_ONE_FILE, &job) && invocation_may_write(call, path) &&
                      subject_check_frames(call, &job, false) &&
                      plot(call, &job, path, compression);
    job_close(&job);
    return status_of(done);
}

const Command plot_command = {
    .name = "plot",
    .arguments = "SCENE -o PICTURE [NAME...]",
    .min_arguments = 1,
    .max_arguments = SIZE_MAX,
    .options = OPTION_SET_OF(SCENE_OPTIONS, OPTION_OUTPUT, OPTION_COMPRESSION, OPTION_WATCH),
    .purpose = "Plot curves and joint angles against time",
    .examples = "  kinrender plot scene.txt -o curves.png --watch\n"
                "  echo humanoid | kinrender plot - -o legs.svg knee_l.z knee_r.z\n",
    .details =
        "PICTURE is a .png, .svg or .pdf. A NAME is a curve, an actor, JOINT or ACTOR.JOINT; add\n"
        ".x, .y or .z to a joint for one axis. With no names, it shows every curve and the six\n"
        "angles that change the most.\n",
    .run = run,
};
