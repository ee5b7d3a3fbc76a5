/* A scene's size decides that of its panel, and is built into its captions, lines and framing. So
 * a scene is loaded once to learn its size, and again at its panel's. */
#include "cli/montage_scenes.h"

#include "base/file.h"
#include "loader/load.h"
#include "paint/text.h"
#include "run/montage/layout.h"

#include <stdio.h>
#include <string.h>

enum {
    LEAST_PANEL_PX = 4,
    SIZE_TEXT_BYTES = 32
};

static const double LEAST_FILLED_SHARE = 0.7; /* of a cell */

static const Color PAGE = {1, 1, 1, 1};
static const Color PALE_FLOOR = {0.925F, 0.933F, 0.945F, 1};

typedef struct {
    Invocation *call;
    Montage *montage;
    Overrides overrides;
    Buffer standard_input;
} SceneLoading;

/* A size of NULL is the scene's own, or that of --size. */
static Scene *load(SceneLoading *loading, const char *path, const char *size, Diagnostics *diags) {
    Overrides overrides = loading->overrides;
    overrides.size = size != NULL ? size : overrides.size;
    overrides.standard_input = &loading->standard_input;
    return scene_load(path, &overrides, &loading->call->files_used, diags);
}

static bool settle_grid(SceneLoading *loading, const Scene *first) {
    Montage *montage = loading->montage;
    MontageGrid *grid = &montage->grid;
    grid->width = first->width;
    grid->height = first->height;
    if (grid->columns == 0) {
        layout_choose_cells(grid, montage->is_together ? 1 : (int)loading->call->argument_count);
    }
    const PanelBox cell = layout_cell(grid, 0);
    if (cell.width < LEAST_PANEL_PX || cell.height < LEAST_PANEL_PX) {
        diag_error(&loading->call->diags, NOWHERE,
                   "a picture of %dx%d is too small for %dx%d cells with their labels", grid->width,
                   grid->height, grid->columns, grid->rows);
        diag_hint(&loading->call->diags, "give a larger --size");
        return false;
    }
    return true;
}

/* An automatic camera frames its scene anew for the cell. One that is placed keeps its shape,
 * unless that is only the shape which --size gave the whole figure, and suits the cell badly. */
static PanelBox panel_for(const SceneLoading *loading, const Scene *scene) {
    const Montage *montage = loading->montage;
    if (montage->is_together && montage->scenes.count > 0) {
        const Scene *first = montage->scenes.items[0].scene;
        return (PanelBox){.width = first->width, .height = first->height};
    }
    const PanelBox cell = layout_cell(&montage->grid, 0);
    const PanelBox fitted = layout_fit(cell, scene->width, scene->height);
    const bool is_sliver =
        loading->overrides.size != NULL &&
        (double)fitted.width * fitted.height < LEAST_FILLED_SHARE * cell.width * cell.height;
    return scene->camera.has_position && !is_sliver ? fitted : cell;
}

static Scene *load_for_panel(SceneLoading *loading, const char *path) {
    Diagnostics *diags = &loading->call->diags;
    Diagnostics trial = {0};
    Scene *scene = load(loading, path, NULL, &trial);
    if (scene != NULL && loading->montage->scenes.count == 0 && !settle_grid(loading, scene)) {
        scene_destroy(scene);
        scene = NULL;
    }
    const PanelBox box = scene != NULL ? panel_for(loading, scene) : (PanelBox){0};
    if (scene == NULL || (box.width == scene->width && box.height == scene->height)) {
        diag_move(diags, &trial);
        return scene;
    }
    diag_free(&trial);
    scene_destroy(scene);
    char size[SIZE_TEXT_BYTES];
    snprintf(size, sizeof size, "%dx%d", box.width, box.height);
    return load(loading, path, size, diags);
}

static size_t stem_length(const char *name) {
    return strlen(name) - strlen(path_extension(name));
}

/* The file's name with no folder or extension; but the path as typed, where two would be the same.
 */
static const char *label_for(const Invocation *call, const char *path, Scene *scene) {
    const char *name = path_name(path);
    for (size_t i = 0; i < call->argument_count; i++) {
        const char *other = path_name(call->arguments[i]);
        if (strcmp(call->arguments[i], path) != 0 && stem_length(other) == stem_length(name) &&
            strncmp(other, name, stem_length(name)) == 0) {
            return path;
        }
    }
    const char *stem = arena_text(&scene->arena, name, stem_length(name));
    return stem != NULL ? stem : name;
}

/* Later clips take the first one's units, so that a smaller body stays smaller. */
static void share_fit(SceneLoading *loading, const char *path, const Scene *scene) {
    const Clip *clip = montage_is_clip(scene) ? scene->actors.items[0].clip : NULL;
    ClipOptions *options = &loading->overrides.clip;
    if (clip != NULL && options->fitted_like == NULL) {
        options->fitted_like = clip;
        options->stands_alike = loading->montage->is_together;
    } else if (clip != NULL && options->stands_alike && !clip->shares_fit) {
        diag_warning(&loading->call->diags, NOWHERE,
                     "'%s' does not share the first clip's units, so it is fitted by itself", path);
    }
}

/* Sky and sand would tinge the faint moments and vie with the tints, and they print badly. */
static void clear_backdrop(const SceneLoading *loading, Scene *scene) {
    const bool is_overlaid =
        loading->montage->is_together || option_given(loading->call->options, OPTION_STROBE);
    if (is_overlaid && montage_is_clip(scene) && scene->background.is_sky &&
        !scene->has_ground_color) {
        scene->background = (Background){.top = PAGE, .bottom = PAGE};
        scene->has_ground_color = true;
        scene->ground_color = PALE_FLOOR;
    }
}

static bool add_scene(SceneLoading *loading, const char *path, Stopwatch *stats) {
    Montage *montage = loading->montage;
    Diagnostics *diags = &loading->call->diags;
    Scene *scene = load_for_panel(loading, path);
    if (scene == NULL) {
        return false;
    }
    if (!ARRAY_PUSH(&montage->scenes, (MontageScene){.name = label_for(loading->call, path, scene),
                                                     .scene = scene})) {
        scene_destroy(scene);
        return diag_out_of_memory(diags);
    }
    MontageScene *added = &montage->scenes.items[montage->scenes.count - 1];
    share_fit(loading, path, scene);
    clear_backdrop(loading, scene);
    stopwatch_lap(stats, STAGE_LOAD);
    const bool done =
        text_captions(scene, &added->captions, diags) && survey_run(scene, &added->survey, diags);
    stopwatch_lap(stats, STAGE_SURVEY);
    return done;
}

/* A second word is often an output whose -o was forgotten. */
static bool refuse_stray_word(Invocation *call, const char *word) {
    diag_error(&call->diags, NOWHERE, "unexpected argument '%s': there is no such scene file",
               word);
    diag_hint(&call->diags, "several scenes are drawn side by side; an output follows -o");
    return false;
}

bool montage_scenes_load(Invocation *call, Montage *montage, const Job *job) {
    SceneLoading loading = {
        .call = call, .montage = montage, .overrides = invocation_overrides(call, job->threads)};
    bool done = true;
    for (size_t i = 1; done && i < call->argument_count; i++) {
        const char *path = call->arguments[i];
        done = strcmp(path, "-") == 0 || (file_exists(path) && !file_is_folder(path)) ||
               refuse_stray_word(call, path);
    }
    for (size_t i = 0; done && i < call->argument_count; i++) {
        done = add_scene(&loading, call->arguments[i], job->stats);
    }
    buffer_free(&loading.standard_input);
    return done;
}
