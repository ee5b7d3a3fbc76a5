/* Renders a scene in memory, and compares it with golden frames or updates them. */
#include "cli/commands/comparing.h"

#include "run/sinks/golden.h"

#include <string.h>

enum {
    DEFAULT_TOLERANCE = 2 /* what another cairo or another processor may change */
};

static void add_override(Buffer *out, Option option, const char *value) {
    if (value != NULL) {
        const char *quote = strpbrk(value, " ()*#;\"") != NULL ? "'" : "";
        buffer_printf(out, " --%s %s", option_name(option), quote);
        diag_escape(out, value, strlen(value));
        buffer_print(out, quote);
    }
}

/* The size and the selection show in the goldens themselves, and these do not. */
static void list_overrides(const Options *options, Buffer *out) {
    static const Option plain[] = {OPTION_FPS, OPTION_DURATION, OPTION_SEED};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        add_override(out, plain[i], options->values[plain[i]]);
    }
    for (size_t i = 0; i < options->settings.count; i++) {
        add_override(out, OPTION_SET, options->settings.items[i]);
    }
}

static Status run(Invocation *call) {
    const bool has_one_file =
        option_given(call->options, OPTION_REPORT) || option_given(call->options, OPTION_JUNIT);
    if (has_one_file && invocation_leaves_files(call)) {
        return STATUS_DONE;
    }
    Comparison comparison = {.tolerance_levels = DEFAULT_TOLERANCE,
                             .expected_name = call->arguments[1],
                             .actual_name = call->arguments[0],
                             .updates = option_given(call->options, OPTION_UPDATE)};
    Compression compression = COMPRESSION_FAST;
    Job job = {0};
    Naming naming = {0};
    Buffer overrides = {0};
    list_overrides(call->options, &overrides);
    Status status = STATUS_TROUBLE;
    if (invocation_compression(call, &compression) &&
        job_open(call, has_one_file ? JOB_DRAWS | JOB_ONE_FILE : JOB_DRAWS, &job) &&
        naming_from_folder(comparison.expected_name, &naming, &call->diags) &&
        (!comparison.updates || invocation_may_write_frames(call, &naming, &job.selection)) &&
        comparing_begin(call, &comparison)) {
        const PictureKind kind =
            picture_png_kind(comparison.updates ? compression : COMPRESSION_FAST);
        if (job_run(call, &job,
                    golden_sink_create(&job, &comparison, &naming, kind, buffer_text(&overrides),
                                       &call->diags))) {
            status = comparing_end(call, &comparison);
        }
    }
    job_close(&job);
    buffer_free(&overrides);
    naming_free(&naming);
    comparison_free(&comparison);
    return status;
}

const Command check_command = {
    .name = "check",
    .arguments = "SCENE GOLDEN/",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = OPTION_SET_OF(SCENE_OPTIONS, COMPARING_OPTIONS, OPTION_UPDATE, OPTION_COMPRESSION,
                             OPTION_STATS),
    .purpose = "Compare a scene's frames with a folder of golden ones",
    .examples = "  kinrender check scene.txt golden/ --update      make or refresh the goldens\n"
                "  kinrender check scene.txt golden/\n"
                "  kinrender check scene.txt golden/ --report report/ --junit result.xml\n",
    .details = "Exit status: 0 the same, 1 different, 2 trouble. The default tolerance is 2.\n"
               "A failure names the joint that moved. With a selection or a shard, other frames\n"
               "are neither compared nor removed.\n",
    .run = run,
};
