#include "cli/montage_job.h"

#include "cli/montage_scenes.h"
#include "run/montage/layout.h"
#include "run/montage/panel_camera.h"
#include "run/playback.h"
#include "run/renderer.h"
#include "sim/camera/framing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GRID_SIDE = 32,
    MAX_SCENES = 64,
    MAX_STROBE_MOMENTS = 100
};

/* Frames closer in time than this add nothing to the framing. */
static const double MOST_FRAMINGS_PER_S = 120;

static const Color WHITE = {1, 1, 1, 1};

bool montage_is_asked(const Invocation *call) {
    const Options *options = call->options;
    return call->argument_count > 1 || option_given(options, OPTION_GRID) ||
           option_given(options, OPTION_STROBE) || option_given(options, OPTION_TOGETHER);
}

static bool has_one_space(const Invocation *call) {
    return call->argument_count == 1 || option_given(call->options, OPTION_TOGETHER);
}

bool montage_is_still(const Invocation *call) {
    return option_given(call->options, OPTION_STROBE) ||
           (option_given(call->options, OPTION_GRID) && has_one_space(call));
}

static bool read_grid(const char *text, MontageGrid *grid, Diagnostics *diags) {
    static const char *const crosses[] = {"x", "X", "*", ",", "\xc3\x97"};
    char *rest = NULL;
    const long columns = strtol(text, &rest, 10);
    long rows = 0;
    rest += strspn(rest, " ");
    for (size_t i = 0; i < COUNT_OF(crosses) && rows == 0; i++) {
        if (strncmp(rest, crosses[i], strlen(crosses[i])) == 0) {
            rows = strtol(rest + strlen(crosses[i]), &rest, 10);
        }
    }
    if (*rest != '\0' || columns < 1 || rows < 1 || columns > MAX_GRID_SIDE ||
        rows > MAX_GRID_SIDE) {
        return diag_error(diags, NOWHERE,
                          "--grid takes columns and rows from 1 to %d, as in 4x3, not '%s'",
                          MAX_GRID_SIDE, text);
    }
    grid->columns = (int)columns;
    grid->rows = (int)rows;
    return true;
}

static bool check_counts(Invocation *call, const Montage *montage) {
    Diagnostics *diags = &call->diags;
    const size_t count = call->argument_count;
    const size_t cells = (size_t)montage->grid.columns * (size_t)montage->grid.rows;
    if (montage->is_together && (count < 2 || count > MONTAGE_MAX_TINTS)) {
        return diag_error(diags, NOWHERE, "--together takes 2 to %d clips, not %zu",
                          MONTAGE_MAX_TINTS, count);
    }
    if (count > MAX_SCENES) {
        return diag_error(diags, NOWHERE, "%zu scenes are past the limit of %d side by side", count,
                          MAX_SCENES);
    }
    if (cells > 0 && has_one_space(call) && option_given(call->options, OPTION_STROBE)) {
        diag_error(diags, NOWHERE, "give --grid or --strobe, not both");
        diag_hint(diags, "they go together only for several scenes side by side");
        return false;
    }
    if (cells > 0 && cells < count && !montage->is_together) {
        diag_error(diags, NOWHERE, "--grid %dx%d has no room for %zu scenes", montage->grid.columns,
                   montage->grid.rows, count);
        diag_hint(diags, "give more cells, or leave --grid out");
        return false;
    }
    return true;
}

static bool read_options(Invocation *call, Montage *montage, int *moment_count) {
    const char *grid = call->options->values[OPTION_GRID];
    montage->is_together = option_given(call->options, OPTION_TOGETHER);
    if ((grid != NULL && !read_grid(grid, &montage->grid, &call->diags)) ||
        !check_counts(call, montage)) {
        return false;
    }
    montage->grid.has_key = montage->is_together;
    montage->grid.has_labels = grid != NULL || !has_one_space(call);
    *moment_count = has_one_space(call) ? montage->grid.columns * montage->grid.rows : 0;
    return option_integer(call->options, OPTION_STROBE, 1, MAX_STROBE_MOMENTS, moment_count,
                          &call->diags);
}

/* From the first selected frame to the last. The job is left with one frame, the still. */
static bool spread_moments(Invocation *call, Job *job, int64_t wanted) {
    const Selection *selection = &job->selection;
    if (selection->count == 0) {
        return diag_error(&call->diags, NOWHERE, "this shard has no frames");
    }
    if (selection->count < wanted) {
        diag_warning(&call->diags, NOWHERE,
                     "there is room for %" PRId64 " moments, but only %" PRId64 " frame%s to show",
                     wanted, selection->count, plural(selection->count));
        wanted = selection->count;
    }
    int64_t frame = selection_next(selection, -1);
    for (int64_t moment = 0, rank = 0; moment < wanted; moment++) {
        const int64_t goal =
            wanted > 1 ? (moment * (selection->count - 1) + (wanted - 1) / 2) / (wanted - 1) : 0;
        for (; rank < goal; rank++) {
            frame = selection_next(selection, frame);
        }
        if (!ARRAY_PUSH(&job->montage->moments, frame)) {
            return diag_out_of_memory(&call->diags);
        }
    }
    selection_free(&job->selection);
    return selection_of_range(0, 1, &job->selection, &call->diags);
}

/* Over the whole length, so that the view does not depend on the selection. */
static bool frame_together(Job *job, int64_t frame_count, Diagnostics *diags) {
    Montage *montage = job->montage;
    Playback *playback = playback_create(job, diags);
    PoseSet poses = {0};
    Framer framer = {0};
    bool done = playback != NULL;
    const int64_t step = (int64_t)greater(1, job->survey.fps / MOST_FRAMINGS_PER_S);
    for (int64_t frame = 0; done && frame < frame_count; frame += step) {
        done = playback_pose(playback, frame, &poses, diags);
        for (size_t i = 0; done && i < poses.count; i++) {
            framer_take(&framer, montage->scenes.items[i].scene, poses.items[i],
                        panel_focus(poses.items, poses.count));
        }
    }
    montage->shared_view = framer_finish(&framer, job->scene);
    pose_set_free(&poses);
    playback_destroy(playback);
    return done;
}

/* White, unless every scene has a background that lets the page show through. */
static Color paper_for(const Montage *montage) {
    for (size_t i = 0; i < montage->scenes.count; i++) {
        if (!scene_picture_format(montage->scenes.items[i].scene).has_alpha) {
            return WHITE;
        }
    }
    return (Color){0};
}

bool montage_job_open(Invocation *call, JobFlags flags, Job *job) {
    if (!job_start(call, job)) {
        return false;
    }
    Montage *montage = calloc(1, sizeof *montage);
    job->montage = montage;
    if (montage == NULL) {
        return diag_out_of_memory(&call->diags);
    }
    int moment_count = 0;
    if (!read_options(call, montage, &moment_count) || !montage_scenes_load(call, montage, job)) {
        return false;
    }
    job->scene = montage->scenes.items[0].scene;
    job->survey = montage->scenes.items[0].survey;
    montage->paper = paper_for(montage);
    const int64_t frame_count = montage_frame_count(montage, job->survey.fps);
    const bool done = job_select(call, flags, frame_count, job) &&
                      (!montage->is_together || frame_together(job, frame_count, &call->diags)) &&
                      (moment_count == 0 || spread_moments(call, job, moment_count)) &&
                      layout_panels(montage, option_given(call->options, OPTION_STROBE),
                                    job->survey.fps, &call->diags);
    stopwatch_lap(job->stats, STAGE_SURVEY);
    return done;
}
