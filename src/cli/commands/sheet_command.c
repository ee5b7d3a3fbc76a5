/* A sprite sheet, and the JSON that describes it. */
#include "cli/subject.h"

#include "base/file.h"
#include "cli/pack.h"
#include "export/cell_check.h"
#include "run/picture.h"
#include "run/playback.h"
#include "run/sinks/sheet_sink.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    PIXEL_BYTES = 4,
    MAX_SIDE_PX = 16384,
    MAX_DIRECTIONS = 360,
    MAX_PADDING_PX = 1024
};

typedef struct {
    const char *path;
    Buffer json_path;
    Compression compression;
    int columns; /* 0 unless given */
    Atlas atlas;
    Turntable table;
    RgbaImage image;
    const Job *job;   /* of the whole scene */
    const Pack *pack; /* or NULL */
    AtlasAction *actions;
} SheetRequest;

static bool read_options(Invocation *call, SheetRequest *sheet) {
    const Options *options = call->options;
    Diagnostics *diags = &call->diags;
    sheet->path = options->values[OPTION_OUTPUT];
    if (sheet->path == NULL || strcasecmp(path_extension(sheet->path), ".png") != 0) {
        diag_error(diags, NOWHERE, "a sheet needs -o NAME.png");
        diag_hint(diags, "NAME.json is written beside it");
        return false;
    }
    buffer_append(&sheet->json_path, sheet->path, strlen(sheet->path) - strlen(".png"));
    buffer_print(&sheet->json_path, ".json");
    return (!sheet->json_path.failed || diag_out_of_memory(diags)) &&
           invocation_compression(call, &sheet->compression) &&
           option_integer(options, OPTION_DIRECTIONS, 1, MAX_DIRECTIONS, &sheet->atlas.directions,
                          diags) &&
           option_integer(options, OPTION_COLUMNS, 1, MAX_SIDE_PX, &sheet->columns, diags) &&
           option_integer(options, OPTION_PADDING, 0, MAX_PADDING_PX, &sheet->atlas.padding, diags);
}

/* The user did not name this file, so only an earlier sheet's is replaced. */
static bool may_write_json(Invocation *call, const char *path) {
    if (file_is_regular(path) && !atlas_is_ours(path)) {
        diag_error(&call->diags, NOWHERE,
                   "'%s' is not an atlas by kinrender, so it is not replaced", path);
        diag_hint(&call->diags,
                  "a sheet's JSON takes the image's name: choose another, or move that file");
        return false;
    }
    return invocation_may_write(call, path);
}

static const Job *job_of(const SheetRequest *sheet, size_t action) {
    return sheet->pack != NULL ? &sheet->pack->members[action].job : sheet->job;
}

static bool list_actions(Invocation *call, SheetRequest *sheet) {
    const size_t count = sheet->pack != NULL ? sheet->pack->count : 1;
    sheet->actions = calloc(count, sizeof *sheet->actions);
    if (sheet->actions == NULL) {
        return diag_out_of_memory(&call->diags);
    }
    for (size_t i = 0; i < count; i++) {
        const PackAction *member = sheet->pack != NULL ? &sheet->pack->members[i] : NULL;
        sheet->actions[i] = (AtlasAction){.name = member != NULL ? member->name : NULL,
                                          .frame_count = job_of(sheet, i)->selection.count,
                                          .frame_time_s = playback_frame_time(job_of(sheet, i)),
                                          .plays_once = member != NULL && !member->is_cycle};
    }
    sheet->atlas.actions = sheet->actions;
    sheet->atlas.action_count = count;
    return true;
}

/* Actions differ in length, so a pack is packed into a square, which wastes the least. */
static int64_t choose_columns(const SheetRequest *sheet) {
    const Atlas *atlas = &sheet->atlas;
    const double step_x = atlas->cell_width + atlas->padding;
    const double step_y = atlas->cell_height + atlas->padding;
    const double most = floor((MAX_SIDE_PX + atlas->padding) / step_x);
    const double square = ceil(sqrt((double)atlas_cell_count(atlas) * step_y / step_x));
    return (int64_t)greater(
        1, lesser(most, atlas->action_count > 1 ? square : (double)atlas_longest_action(atlas)));
}

static bool lay_out(Invocation *call, SheetRequest *sheet) {
    Atlas *atlas = &sheet->atlas;
    atlas->cell_width = sheet->job->scene->width;
    atlas->cell_height = sheet->job->scene->height;
    atlas->columns = sheet->columns > 0 ? sheet->columns : choose_columns(sheet);
    if (atlas_width(atlas) > MAX_SIDE_PX || atlas_height(atlas) > MAX_SIDE_PX) {
        diag_error(&call->diags, NOWHERE,
                   "%" PRId64 " cells of %dx%d make a sheet of %" PRId64 "x%" PRId64
                   ", past the limit of %d pixels a side",
                   atlas_cell_count(atlas), atlas->cell_width, atlas->cell_height,
                   atlas_width(atlas), atlas_height(atlas), MAX_SIDE_PX);
        diag_hint(&call->diags, "use smaller cells, as with --size 128x128, %s, or other --columns",
                  sheet->pack != NULL ? "a lower --fps" : "fewer --frames");
        return false;
    }
    return true;
}

/* Turns the table to one of the actions, and returns that one's job. */
static const Job *take_up(SheetRequest *sheet, size_t action) {
    sheet->table.scene = job_of(sheet, action)->scene;
    sheet->table.drift = sheet->pack != NULL ? sheet->pack->members[action].drift : (Vec3){0, 0, 0};
    return job_of(sheet, action);
}

static bool visit_poses(Invocation *call, SheetRequest *sheet,
                        void (*visit)(void *context, const Pose *pose), void *context) {
    bool done = true;
    for (size_t i = 0; done && i < sheet->atlas.action_count; i++) {
        done = playback_run(take_up(sheet, i), visit, context, &call->diags);
    }
    return done;
}

static void study(void *table, const Pose *pose) {
    turntable_study(table, pose);
}

static bool study_subject(Invocation *call, SheetRequest *sheet) {
    const Scene *scene = sheet->job->scene;
    int32_t named = sheet->pack != NULL ? sheet->pack->actor : NONE;
    if (named == NONE && !subject_named(call, scene, &named)) {
        return false;
    }
    Turntable *table = &sheet->table;
    *table = (Turntable){.subject = named != NONE ? named : turntable_subject(scene),
                         .is_alone = named != NONE,
                         .directions = sheet->atlas.directions};
    if (table->subject == NONE) {
        return diag_error(&call->diags, NOWHERE, "the scene has no actor to make sprites of");
    }
    if (!visit_poses(call, sheet, study, table)) {
        return false;
    }
    const Actor *actor = &scene->actors.items[table->subject];
    sheet->atlas.actor = actor->name;
    if (!turntable_settle(table)) {
        return diag_error(&call->diags, actor->place, "'%s' exists in none of the selected frames",
                          actor->name);
    }
    return camera_project(&table->camera, table->pivot, &sheet->atlas.pivot_px) ||
           diag_error(&call->diags, scene->camera.place, "'%s' stands behind the camera",
                      actor->name);
}

static void study_cells(void *check, const Pose *pose) {
    cell_check_study(check, pose);
}

static bool check_cells(Invocation *call, SheetRequest *sheet) {
    CellCheck *check = cell_check_create(&sheet->table);
    const bool done = check != NULL ? visit_poses(call, sheet, study_cells, check)
                                    : diag_out_of_memory(&call->diags);
    if (done) {
        cell_check_warn(check, &call->diags);
    }
    cell_check_destroy(check);
    return done;
}

static bool draw(Invocation *call, SheetRequest *sheet) {
    RgbaImage *image = &sheet->image;
    *image = (RgbaImage){(int)atlas_width(&sheet->atlas), (int)atlas_height(&sheet->atlas), NULL};
    image->pixels = calloc(rgba_image_area(image), PIXEL_BYTES);
    bool done = image->pixels != NULL || diag_out_of_memory(&call->diags);
    for (size_t i = 0; done && i < sheet->atlas.action_count; i++) {
        const Job *job = take_up(sheet, i);
        done =
            job_run(call, job,
                    sheet_sink_create(job, &sheet->table, &sheet->atlas, i, image, &call->diags));
    }
    return done;
}

/* The JSON gets its name only once the image has, so a failure leaves the old pair as it was. */
static bool save(Invocation *call, SheetRequest *sheet) {
    Diagnostics *diags = &call->diags;
    Buffer json = {0};
    atlas_json(&sheet->atlas, path_name(sheet->path), &json);
    OutputFile *file = output_open(buffer_text(&sheet->json_path), diags);
    const bool is_ready =
        file != NULL && output_write(file, &json, diags) &&
        picture_save_pixels(&sheet->image, sheet->path, sheet->compression, diags);
    buffer_free(&json);
    if (!is_ready) {
        output_abandon(file);
        return false;
    }
    return output_commit(file, diags);
}

static Status run(Invocation *call) {
    if (invocation_leaves_files(call)) {
        return STATUS_DONE;
    }
    const bool is_pack = option_given(call->options, OPTION_ACTIONS);
    Pack pack = {0};
    SheetRequest sheet = {.atlas.directions = 1, .job = &pack.job, .pack = is_pack ? &pack : NULL};
    const bool done = read_options(call, &sheet) &&
                      (is_pack ? pack_open(call, &pack)
                               : job_open(call, JOB_DRAWS | JOB_ONE_FILE, &pack.job) &&
                                     subject_check_frames(call, &pack.job, true)) &&
                      invocation_may_write(call, sheet.path) &&
                      may_write_json(call, buffer_text(&sheet.json_path)) &&
                      list_actions(call, &sheet) && lay_out(call, &sheet) &&
                      study_subject(call, &sheet) && check_cells(call, &sheet) &&
                      draw(call, &sheet) && save(call, &sheet);
    if (done) {
        const int64_t cells = atlas_cell_count(&sheet.atlas);
        buffer_printf(&call->summary, "Drew %" PRId64 " cell%s of %dx%d to %s and %s", cells,
                      plural(cells), sheet.atlas.cell_width, sheet.atlas.cell_height, sheet.path,
                      buffer_text(&sheet.json_path));
    }
    free(sheet.image.pixels);
    free(sheet.actions);
    buffer_free(&sheet.json_path);
    pack_close(&pack);
    return status_of(done);
}

const Command sheet_command = {
    .name = "sheet",
    .arguments = "SCENE -o NAME.png",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = OPTION_SET_OF(SCENE_OPTIONS, OPTION_OUTPUT, OPTION_COMPRESSION, OPTION_ACTOR,
                             OPTION_ACTIONS, OPTION_DIRECTIONS, OPTION_COLUMNS, OPTION_PADDING,
                             OPTION_WATCH, OPTION_STATS),
    .purpose = "Draw a sprite sheet, with JSON in Aseprite's form",
    .examples =
        "  kinrender sheet walk.txt -o walk.png --directions 8 --padding 2\n"
        "  kinrender sheet hero.txt --actions idle,walk,jump --size 96x96 --fps 12 -o hero.png\n"
        "  echo 'flamingo f; loop f; ground none; background transparent' |\n"
        "    kinrender sheet - -o flamingo.png --size 96x128\n",
    .details =
        "A cell has the scene's size. The actor stays on one pivot, and direction k turns it by\n"
        "k*360/N degrees. Without a camera position it is fitted to the cells.\n",
    .run = run,
};
