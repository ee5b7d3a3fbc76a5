#include "editor/preview/preview.h"

#include "base/threads.h"
#include "editor/channel.h"
#include "editor/source/roles.h"
#include "loader/load.h"
#include "paint/text.h"

#include <stdio.h>

/* A scene with more pixels than this is shown smaller. */
static const double MOST_PIXELS = 1920 * 1200;

static Scene *load_text_as(const char *path, const char *text, const char *size,
                           Diagnostics *diags) {
    return scene_load_bytes(path, text, strlen(text),
                            &(Overrides){.size = size, .threads = threads_available()}, diags);
}

static Scene *load_reduced(const char *path, const char *text, Diagnostics *diags) {
    Scene *scene = load_text_as(path, text, NULL, diags);
    const double share = scene != NULL ? sqrt(MOST_PIXELS / scene->width / scene->height) : 1;
    if (scene == NULL || share >= 1) {
        return scene;
    }
    char size[sizeof "16384x16384"];
    snprintf(size, sizeof size, "%.0fx%.0f", ceil(share * scene->width),
             ceil(share * scene->height));
    scene_destroy(scene);
    diag_free(diags);
    return load_text_as(path, text, size, diags);
}

static bool open_job(Preview *preview, const char *text, bool may_sketch, Diagnostics *diags) {
    Job *job = &preview->job;
    job->threads = threads_available();
    job->scene = preview->keeps_size ? load_text_as(preview->path, text, NULL, diags)
                                     : load_reduced(preview->path, text, diags);
    if (job->scene == NULL || !text_captions(job->scene, &job->captions, diags)) {
        return false;
    }
    preview->is_unchecked = may_sketch && !survey_is_needed(job->scene);
    return (preview->is_unchecked ? survey_sketch : survey_run)(job->scene, &job->survey, diags);
}

bool preview_open(Preview *preview, const json_t *request, Diagnostics *diags) {
    const char *text = request_text(request, "text");
    const bool has_outline = outline_init(&preview->outline, text);
    if (!open_job(preview, text, json_is_true(json_object_get(request, "checksLater")), diags)) {
        return false;
    }
    preview->renderer = renderer_create(&preview->job, PICTURE_PNG_FAST);
    preview->pose = pose_create(preview->job.scene);
    preview->values = evaluator_create(preview->job.scene->expressions);
    preview->is_loaded = has_outline && preview->renderer != NULL && preview->pose != NULL &&
                         preview->values != NULL;
    return preview->is_loaded || diag_out_of_memory(diags);
}

void preview_free(Preview *preview) {
    evaluator_destroy(preview->values);
    pose_destroy(preview->pose);
    sim_destroy(preview->sim);
    renderer_destroy(preview->renderer);
    drawlist_free(&preview->job.captions);
    selection_free(&preview->job.selection);
    scene_destroy(preview->job.scene);
    outline_free(&preview->outline);
    *preview = (Preview){0};
}

/* A Sim only goes forwards, so an earlier frame needs a new one. */
static bool step_to(Preview *preview, int64_t frame, Diagnostics *diags) {
    const Job *job = &preview->job;
    if (preview->sim != NULL && frame == preview->frame) {
        return true;
    }
    if (preview->sim == NULL || frame < preview->frame) {
        sim_destroy(preview->sim);
        preview->sim = sim_create(job->scene, &job->survey, diags);
    }
    const double time_s = survey_time(&job->survey, frame);
    if (preview->sim == NULL || !sim_pose(preview->sim, time_s, preview->pose, diags)) {
        return false;
    }
    preview->frame = frame;
    preview->scene_camera = preview->pose->camera;
    evaluator_set(preview->values, INPUT_TIME, time_s);
    return true;
}

/* A view travels with the scene's own camera, unless it has a `target` of its own. */
static void look_from(Camera *camera, const json_t *view) {
    const json_t *fixed = json_object_get(view, "target");
    const Vec3 offset = vec3_requested(json_object_get(view, "offset"));
    const Vec3 target = fixed != NULL ? vec3_requested(fixed)
                                      : vec3_add(camera_target(camera),
                                                 vec3_requested(json_object_get(view, "pan")));
    const double distance = vec3_length(offset);
    if (distance > 0 && isfinite(distance + vec3_length(target))) {
        camera->ortho_width *= distance / camera->subject_distance;
        camera_aim(camera, vec3_add(target, offset), target);
    }
}

bool preview_pose(Preview *preview, const json_t *request, Diagnostics *diags) {
    const double last = (double)(preview->job.scene->frame_count - 1);
    if (!step_to(preview, (int64_t)clamp(request_number(request, "frame", 0), 0, last), diags)) {
        return false;
    }
    preview->pose->camera = preview->scene_camera;
    look_from(&preview->pose->camera, json_object_get(request, "view"));
    return true;
}

bool preview_draw(Preview *preview, Buffer *picture, Diagnostics *diags) {
    const Frame frame = {.number = preview->frame, .pose = preview->pose, .bytes = picture};
    return renderer_encode(preview->renderer, &frame, picture, diags);
}

int32_t preview_statement(const Preview *preview, Place place) {
    return is_given(place) && strcmp(place.source->name, preview->path) == 0
               ? outline_statement_at(&preview->outline, place.offset)
               : NO_STATEMENT;
}

int32_t preview_actor_statement(const Preview *preview, int32_t actor) {
    const int32_t statement =
        preview_statement(preview, preview->job.scene->actors.items[actor].place);
    const bool is_placed = strcmp(preview->job.scene->actors.items[actor].kind, "scene") != 0;
    return is_placed && role_of(&preview->outline, statement) == ROLE_ACTOR ? statement
                                                                            : NO_STATEMENT;
}
