#include "cli/command.h"

#include "base/file.h"
#include "base/threads.h"
#include "cli/terminal.h"
#include "loader/load.h"
#include "paint/text.h"

#include <string.h>
#include <unistd.h>

Overrides invocation_overrides(const Invocation *call, int threads) {
    const Options *options = call->options;
    return (Overrides){.size = options->values[OPTION_SIZE],
                       .fps = options->values[OPTION_FPS],
                       .duration = options->values[OPTION_DURATION],
                       .seed = options->values[OPTION_SEED],
                       .play = options->values[OPTION_PLAY],
                       .motion = options->values[OPTION_MOTION],
                       .motion_fps = options->values[OPTION_MOTION_FPS],
                       .motion_columns = options->values[OPTION_MOTION_COLUMNS],
                       .quaternion = options->values[OPTION_QUATERNION],
                       .degrees = option_given(options, OPTION_DEGREES),
                       .settings = options->settings.items,
                       .setting_count = options->settings.count,
                       .threads = threads};
}

bool job_select(Invocation *call, JobFlags flags, int64_t frame_count, Job *job) {
    const char *const *values = call->options->values;
    const bool is_whole_file = (flags & JOB_ONE_FILE) != 0 && invocation_shares_files(call);
    SelectionText text = {.frame = values[OPTION_FRAME],
                          .frames = values[OPTION_FRAMES],
                          .shard = is_whole_file ? NULL : values[OPTION_SHARD],
                          .time = values[OPTION_TIME],
                          .fps = job->survey.fps};
    if ((flags & JOB_FRAME_0_BY_DEFAULT) != 0 && text.frame == NULL && text.frames == NULL &&
        text.shard == NULL && text.time == NULL) {
        text.frame = "0";
    }
    selection_free(&job->selection);
    return selection_parse(text, frame_count, &job->selection, &call->diags);
}

bool job_start(Invocation *call, Job *job) {
    *job = (Job){.stats = option_given(call->options, OPTION_STATS) ? &call->stats : NULL,
                 .files_used = &call->files_used};
    stopwatch_start(job->stats);
    return invocation_threads(call, &job->threads);
}

/* A mistake in the selection is told before the survey, unless it needs the rate that this finds.
 */
bool job_open(Invocation *call, JobFlags flags, Job *job) {
    if (!job_start(call, job)) {
        return false;
    }
    const Overrides overrides = invocation_overrides(call, job->threads);
    const bool needs_rate = option_given(call->options, OPTION_TIME);
    job->scene = scene_load(call->arguments[0], &overrides, &call->files_used, &call->diags);
    if (job->scene == NULL ||
        (!needs_rate && !job_select(call, flags, job->scene->frame_count, job)) ||
        ((flags & JOB_DRAWS) != 0 && !text_captions(job->scene, &job->captions, &call->diags))) {
        return false;
    }
    stopwatch_lap(job->stats, STAGE_LOAD);
    const bool surveyed = survey_run(job->scene, &job->survey, &call->diags);
    stopwatch_lap(job->stats, STAGE_SURVEY);
    return surveyed && (!needs_rate || job_select(call, flags, job->scene->frame_count, job));
}

void job_close(Job *job) {
    drawlist_free(&job->captions);
    selection_free(&job->selection);
    scene_destroy(job->montage == NULL ? job->scene : NULL);
    montage_destroy(job->montage);
    *job = (Job){0};
}

bool job_run(Invocation *call, const Job *job, Sink *sinks) {
    if (sinks == NULL) {
        return false;
    }
    invocation_flush_messages(call);
    ProgressBar bar;
    const Progress progress = progress_start(&bar, option_given(call->options, OPTION_QUIET));
    const bool done = pipeline_run(job, sinks, progress, &call->diags);
    progress_erase();
    sink_destroy(sinks);
    call->frames_run += job->selection.count;
    return done;
}

bool invocation_shares_files(const Invocation *call) {
    const char *shard = call->options->values[OPTION_SHARD];
    return option_given(call->options, OPTION_WHOLE_FILES) && shard != NULL &&
           selection_shard_part(shard) > 0;
}

bool invocation_leaves_files(Invocation *call) {
    const bool leaves = invocation_shares_files(call) &&
                        selection_shard_part(call->options->values[OPTION_SHARD]) > 1;
    if (leaves && call->summary.length == 0) {
        buffer_print(&call->summary, "Nothing for this shard to do: part 1 writes the whole file");
    }
    return leaves;
}

bool invocation_reads_standard_input(const Invocation *call) {
    for (size_t i = 0; i < call->argument_count; i++) {
        if (strcmp(call->arguments[i], "-") == 0) {
            return true;
        }
    }
    return false;
}

static bool refuse_input(Invocation *call, const char *path) {
    diag_error(&call->diags, NOWHERE, "'%s' is read by this scene, so it is not replaced", path);
    diag_hint(&call->diags, "choose another name for the output");
    return false;
}

bool invocation_may_write(Invocation *call, const char *path) {
    if (!file_is_regular(path)) {
        return true;
    }
    const bool is_input =
        file_is_among(path, &call->files_used) ||
        (invocation_reads_standard_input(call) && file_is_open_as(path, STDIN_FILENO));
    return !is_input || refuse_input(call, path);
}

bool invocation_may_write_frames(Invocation *call, const Naming *naming,
                                 const Selection *selection) {
    const Buffer *used = &call->files_used;
    Buffer path = {0};
    bool may = true;
    for (size_t at = 0; may && at < used->length; at += strlen(used->data + at) + 1) {
        const int64_t number = naming_number(naming, path_name(used->data + at));
        may = !selection_has(selection, number) ||
              invocation_may_write(call, naming_path(naming, number, &path));
    }
    buffer_free(&path);
    return may;
}

bool invocation_may_print_binary(Invocation *call) {
    if (isatty(STDOUT_FILENO)) {
        diag_error(&call->diags, NOWHERE, "standard output is a terminal, and the data is binary");
        diag_hint(&call->diags, "pipe it into a program, or redirect it to a file");
        return false;
    }
    return true;
}

void invocation_flush_messages(Invocation *call) {
    terminal_print_messages(&call->diags, option_given(call->options, OPTION_QUIET));
    diag_free(&call->diags);
}

bool invocation_compression(Invocation *call, Compression *compression) {
    static const char *const names[] = {
        [COMPRESSION_FAST] = "fast", [COMPRESSION_SMALL] = "small", NULL};
    int index = COMPRESSION_FAST;
    const bool known =
        option_choice(call->options, OPTION_COMPRESSION, names, &index, &call->diags);
    *compression = (Compression)index;
    return known;
}

bool invocation_threads(Invocation *call, int *threads) {
    *threads = threads_available();
    return option_integer(call->options, OPTION_JOBS, 1, MAX_THREADS, threads, &call->diags);
}
