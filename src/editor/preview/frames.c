#include "editor/preview/frames.h"

#include "base/utf8.h"
#include "editor/channel.h"
#include "editor/preview/handles.h"
#include "editor/source/curve_keys.h"
#include "lang/lexer.h"
#include "sim/rig/transforms.h"

enum {
    MAX_DESCRIBED = 200 /* of actors, of curves and of markers */
};

/* The name or the one character at the place, so that the page has something to underline. */
static void add_range(const Outline *outline, uint32_t offset, json_t *problem) {
    const char *text = outline->source.text;
    uint32_t end = offset + (uint32_t)name_length(text + offset);
    if (end == offset && offset < outline->source.length) {
        for (end++; utf8_is_continuation(text[end]); end++) {
        }
    }
    json_object_set_new(problem, "from", json_integer(outline->units[offset]));
    json_object_set_new(problem, "to", json_integer(outline->units[end]));
}

static json_t *describe_problems(const Preview *preview, Diagnostics *diags) {
    const Outline *outline = &preview->outline;
    Buffer own_name = {0};
    diag_escape(&own_name, preview->path, strlen(preview->path));
    json_t *problems = json_array();
    for (size_t i = 0; i < diags->count; i++) {
        Diagnostic *item = &diags->items[i];
        const char *file = buffer_text(&item->file);
        json_t *problem =
            json_pack("{sb ss ss ss sI}", "isError", item->severity == SEVERITY_ERROR, "cause",
                      buffer_text(&item->cause), "hint", buffer_text(&item->hint), "file", file,
                      "line", (json_int_t)item->line);
        if (strcmp(file, buffer_text(&own_name)) == 0 && outline->units != NULL &&
            item->place.offset <= outline->source.length) {
            add_range(outline, item->place.offset, problem);
        }
        json_array_append_new(problems, problem);
    }
    buffer_free(&own_name);
    return problems;
}

/* Only the actors that the text itself places can be given a target. */
static json_t *describe_actors(const Preview *preview) {
    const Scene *scene = preview->job.scene;
    json_t *actors = json_array();
    for (size_t i = 0; i < scene->actors.count && json_array_size(actors) < MAX_DESCRIBED; i++) {
        const Actor *actor = &scene->actors.items[i];
        const int32_t statement = preview_actor_statement(preview, (int32_t)i);
        if (statement != NO_STATEMENT) {
            json_array_append_new(actors, json_pack("{sssi}", "name", actor->name, "at",
                                                    outline_unit(&preview->outline, statement)));
        }
    }
    return actors;
}

static json_t *describe_scene(const Preview *preview) {
    const Scene *scene = preview->job.scene;
    json_t *plots = json_object();
    for (size_t i = 0; i < scene->curves.count && i < MAX_DESCRIBED; i++) {
        const NamedCurve *named = &scene->curves.items[i];
        json_object_set_new(plots, named->name, curve_describe(&named->curve));
    }
    return json_pack("{sI sf so so}", "frameCount", (json_int_t)scene->frame_count, "fps",
                     preview->job.survey.fps, "actors", describe_actors(preview), "plots", plots);
}

static json_t *describe_camera(const Camera *camera) {
    return json_pack("{so so so so so sf sf si si}", "eye", vec3_describe(camera->eye), "target",
                     vec3_describe(camera_target(camera)), "right", vec3_describe(camera->right),
                     "up", vec3_describe(camera->up), "ahead", vec3_describe(camera->ahead),
                     "focal", camera->focal, "orthoWidth", camera->ortho_width, "width",
                     camera->width, "height", camera->height);
}

static json_t *describe_markers(const Preview *preview) {
    const Scene *scene = preview->job.scene;
    json_t *markers = json_object();
    for (size_t i = 0; i < scene->markers.count && i < MAX_DESCRIBED; i++) {
        const Marker *marker = &scene->markers.items[i];
        json_object_set_new(markers, marker->name,
                            vec3_describe(values_vec3(preview->values, marker->position)));
    }
    return markers;
}

json_t *frames_draw(Preview *preview, const json_t *request, Buffer *picture) {
    Diagnostics diags = {0};
    json_t *reply =
        preview_draw(preview, picture, &diags)
            ? json_pack("{sI so so so so*}", "frame", (json_int_t)preview->frame, "camera",
                        describe_camera(&preview->pose->camera), "sceneTarget",
                        vec3_describe(camera_target(&preview->scene_camera)), "markers",
                        describe_markers(preview), "handles", handles_describe(preview, request))
            : reply_failure(&diags);
    diag_free(&diags);
    return reply;
}

json_t *frames_load(Preview *preview, const json_t *request, Buffer *picture) {
    Diagnostics diags = {0};
    const bool is_posed =
        preview_open(preview, request, &diags) && preview_pose(preview, request, &diags);
    json_t *reply =
        json_pack("{so sb so* so*}", "problems", describe_problems(preview, &diags), "isUnchecked",
                  preview->is_unchecked, "scene", is_posed ? describe_scene(preview) : NULL,
                  "shown", is_posed ? frames_draw(preview, request, picture) : NULL);
    diag_free(&diags);
    return reply;
}

json_t *frames_check(const Preview *preview) {
    Diagnostics diags = {0};
    Survey survey;
    survey_run(preview->job.scene, &survey, &diags);
    json_t *reply = json_pack("{so}", "problems", describe_problems(preview, &diags));
    diag_free(&diags);
    return reply;
}
