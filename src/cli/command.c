#include "cli/command.h"

#include "base/file.h"
#include "cli/terminal.h"
#include "loader/load.h"
#include "paint/text.h"
#include "run/threads.h"

#include <string.h>
#include <unistd.h>

static bool load(Invocation *call, Job *job) {
    const Options *options = call->options;
    const Overrides overrides = {.size = options->values[OPTION_SIZE],
                                 .fps = options->values[OPTION_FPS],
                                 .duration = options->values[OPTION_DURATION],
                                 .seed = options->values[OPTION_SEED],
                                 .settings = options->settings.items,
                                 .setting_count = options->settings.count};
    job->scene = scene_load(call->arguments[0], &overrides, &call->files_used, &call->diags);
    return job->scene != NULL;
}

static bool select_frames(Invocation *call, JobFlags flags, Job *job) {
    const char *const *values = call->options->values;
    SelectionText text = {values[OPTION_FRAME], values[OPTION_FRAMES], values[OPTION_SHARD]};
    if ((flags & JOB_FRAME_0_BY_DEFAULT) != 0 && text.frame == NULL && text.frames == NULL &&
        text.shard == NULL) {
        text.frame = "0";
    }
    return selection_parse(text, job->scene->frame_count, &job->selection, &call->diags);
}

bool job_open(Invocation *call, JobFlags flags, Job *job) {
    *job = (Job){.stats = option_given(call->options, OPTION_STATS) ? &call->stats : NULL,
                 .files_used = &call->files_used};
    stopwatch_start(job->stats);
    if (!invocation_threads(call, &job->threads) || !load(call, job) ||
        !select_frames(call, flags, job) ||
        ((flags & JOB_DRAWS) != 0 && !text_captions(job->scene, &job->captions, &call->diags))) {
        return false;
    }
    stopwatch_lap(job->stats, STAGE_LOAD);
    const bool surveyed = survey_run(job->scene, &job->survey, &call->diags);
    stopwatch_lap(job->stats, STAGE_SURVEY);
    return surveyed;
}

void job_close(Job *job) {
    drawlist_free(&job->captions);
    selection_free(&job->selection);
    scene_destroy(job->scene);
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

static bool refuse_input(Invocation *call, const char *path) {
    diag_error(&call->diags, NOWHERE, "'%s' is read by this scene, so it is not replaced", path);
    diag_hint(&call->diags, "choose another name for the output");
    return false;
}

bool invocation_may_write(Invocation *call, const char *path) {
    if (!file_is_regular(path)) {
        return true;
    }
    for (size_t i = 0; i < call->argument_count; i++) {
        if (strcmp(call->arguments[i], "-") == 0 && file_is_open_as(path, STDIN_FILENO)) {
            return refuse_input(call, path);
        }
    }
    return !file_is_among(path, &call->files_used) || refuse_input(call, path);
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
