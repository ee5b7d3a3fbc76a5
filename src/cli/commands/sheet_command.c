/* A sprite sheet, and the JSON that describes it. */
#include "cli/subject.h"

#include "base/file.h"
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

static bool lay_out(Invocation *call, const Job *job, SheetRequest *sheet) {
    Atlas *atlas = &sheet->atlas;
    atlas->cell_width = job->scene->width;
    atlas->cell_height = job->scene->height;
    atlas->frame_count = job->selection.count;
    atlas->frame_time_s = playback_frame_time(job);
    const int64_t most_columns =
        (MAX_SIDE_PX + atlas->padding) / (atlas->cell_width + atlas->padding);
    atlas->columns = sheet->columns > 0                  ? sheet->columns
                     : atlas->frame_count < most_columns ? atlas->frame_count
                                                         : most_columns;
    if (atlas_width(atlas) > MAX_SIDE_PX || atlas_height(atlas) > MAX_SIDE_PX) {
        diag_error(&call->diags, NOWHERE,
                   "%" PRId64 " cells of %dx%d make a sheet of %" PRId64 "x%" PRId64
                   ", past the limit of %d pixels a side",
                   atlas->frame_count * atlas->directions, atlas->cell_width, atlas->cell_height,
                   atlas_width(atlas), atlas_height(atlas), MAX_SIDE_PX);
        diag_hint(&call->diags,
                  "use smaller cells, as with --size 128x128, fewer --frames, or other --columns");
        return false;
    }
    return true;
}

static void study(void *table, const Pose *pose) {
    turntable_study(table, pose);
}

static bool study_subject(Invocation *call, const Job *job, SheetRequest *sheet) {
    int32_t named = NONE;
    if (!subject_named(call, job->scene, &named)) {
        return false;
    }
    Turntable *table = &sheet->table;
    *table = (Turntable){.scene = job->scene,
                         .subject = named != NONE ? named : turntable_subject(job->scene),
                         .is_alone = named != NONE,
                         .directions = sheet->atlas.directions};
    if (table->subject == NONE) {
        return diag_error(&call->diags, NOWHERE, "the scene has no actor to make sprites of");
    }
    if (!playback_run(job, study, table, &call->diags)) {
        return false;
    }
    const Actor *actor = &job->scene->actors.items[table->subject];
    if (!turntable_settle(table)) {
        return diag_error(&call->diags, actor->place, "'%s' exists in none of the selected frames",
                          actor->name);
    }
    return camera_project(&table->camera, table->pivot, &sheet->atlas.pivot_px) ||
           diag_error(&call->diags, job->scene->camera.place, "'%s' stands behind the camera",
                      actor->name);
}

static bool draw(Invocation *call, const Job *job, SheetRequest *sheet) {
    RgbaImage *image = &sheet->image;
    *image = (RgbaImage){(int)atlas_width(&sheet->atlas), (int)atlas_height(&sheet->atlas), NULL};
    image->pixels = calloc(rgba_image_area(image), PIXEL_BYTES);
    if (image->pixels == NULL) {
        return diag_out_of_memory(&call->diags);
    }
    return job_run(call, job,
                   sheet_sink_create(job, &sheet->table, &sheet->atlas, image, &call->diags));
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
    SheetRequest sheet = {.atlas.directions = 1};
    Job job = {0};
    const bool done =
        read_options(call, &sheet) && job_open(call, JOB_DRAWS | JOB_ONE_FILE, &job) &&
        invocation_may_write(call, sheet.path) &&
        may_write_json(call, buffer_text(&sheet.json_path)) &&
        subject_check_frames(call, &job, true) && lay_out(call, &job, &sheet) &&
        study_subject(call, &job, &sheet) && draw(call, &job, &sheet) && save(call, &sheet);
    if (done) {
        const int64_t cells = sheet.atlas.frame_count * sheet.atlas.directions;
        buffer_printf(&call->summary, "Drew %" PRId64 " cell%s of %dx%d to %s and %s", cells,
                      plural(cells), job.scene->width, job.scene->height, sheet.path,
                      buffer_text(&sheet.json_path));
    }
    free(sheet.image.pixels);
    buffer_free(&sheet.json_path);
    job_close(&job);
    return status_of(done);
}

const Command sheet_command = {
    .name = "sheet",
    .arguments = "SCENE -o NAME.png",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = OPTION_SET_OF(SCENE_OPTIONS, OPTION_OUTPUT, OPTION_COMPRESSION, OPTION_ACTOR,
                             OPTION_DIRECTIONS, OPTION_COLUMNS, OPTION_PADDING, OPTION_WATCH,
                             OPTION_STATS),
    .purpose = "Draw a sprite sheet, with JSON in Aseprite's form",
    .examples = "  kinrender sheet walk.txt -o walk.png --directions 8 --padding 2\n"
                "  echo 'flamingo f; loop f; ground none; background transparent' |\n"
                "    kinrender sheet - -o flamingo.png --size 96x128\n",
    .details =
        "A cell has the scene's size. The actor stays on one pivot, and direction k turns it by\n"
        "k*360/N degrees. Without a camera position it is fitted to the cells.\n",
    .run = run,
};
