#include "editor/preview/viewpoint.h"

#include "editor/channel.h"
#include "editor/source/roles.h"

static double to_millimetre(double length_m) {
    return round(length_m * 1000) / 1000;
}

static json_t *describe_from(Vec3 point, Vec3 origin) {
    const Vec3 offset = vec3_sub(point, origin);
    return vec3_describe(
        (Vec3){to_millimetre(offset.x), to_millimetre(offset.y), to_millimetre(offset.z)});
}

static bool read_point(const Outline *outline, int32_t camera, const char *word, Vec3 *point) {
    const int32_t statement = outline_find(outline, camera, word);
    return outline_number(outline, statement, 0, &point->x) &&
           outline_number(outline, statement, 1, &point->y) &&
           outline_number(outline, statement, 2, &point->z);
}

/* The smoothed point from which a following camera's numbers count. A written position gives it
 * exactly; without one, the followed actor or joint is within a step of it. */
static Vec3 followed_point(const Preview *preview, int32_t camera) {
    const Outline *outline = &preview->outline;
    const Scene *scene = preview->job.scene;
    Vec3 position;
    if (read_point(outline, camera, "position", &position)) {
        return vec3_sub(preview->scene_camera.eye, position);
    }
    const int32_t actor =
        scene_find_actor(scene, outline_name(outline, outline_find(outline, camera, "follow"), 0));
    return actor != NONE ? preview->pose->actors[actor].origin
                         : camera_target(&preview->scene_camera);
}

/* The actor that is nearest to the middle of the scene's own view, or NONE. */
static int32_t central_actor(const Preview *preview) {
    const Vec3 target = camera_target(&preview->scene_camera);
    int32_t central = NONE;
    double least = INFINITY;
    for (int32_t i = 0; i < (int32_t)preview->job.scene->actors.count; i++) {
        if (preview->pose->exists[i] && preview_actor_statement(preview, i) != NO_STATEMENT &&
            vec3_distance(preview->pose->actors[i].origin, target) < least) {
            least = vec3_distance(preview->pose->actors[i].origin, target);
            central = i;
        }
    }
    return central;
}

static Vec3 eye_at(Preview *preview, int64_t frame) {
    Diagnostics diags = {0};
    json_t *request = json_pack("{sI}", "frame", (json_int_t)frame);
    preview_pose(preview, request, &diags);
    json_decref(request);
    diag_free(&diags);
    return preview->scene_camera.eye;
}

static bool camera_travels(Preview *preview) {
    const Vec3 first = eye_at(preview, 0);
    return vec3_distance(first, eye_at(preview, preview->job.scene->frame_count - 1)) > 0;
}

/* An automatic camera that travels is kept as one that follows, or the action would leave it. */
json_t *viewpoint_describe(Preview *preview) {
    const Outline *outline = &preview->outline;
    const Camera view = preview->pose->camera;
    const int32_t camera = role_camera_at(outline, preview->pose->time_s);
    const int32_t central = central_actor(preview);
    json_t *out = json_pack("{sf}", "time", preview->pose->time_s);
    Vec3 origin = {0, 0, 0};
    if (outline_find(outline, camera, "follow") != NO_STATEMENT) {
        origin = followed_point(preview, camera);
    } else if (central != NONE && outline_find(outline, camera, "position") == NO_STATEMENT) {
        const Vec3 place = preview->pose->actors[central].origin;
        if (camera_travels(preview)) {
            origin = place;
            json_object_set_new(out, "follow",
                                json_pack("[s]", preview->job.scene->actors.items[central].name));
        }
    }
    json_object_set_new(out, "position", describe_from(view.eye, origin));
    json_object_set_new(out, "target", describe_from(camera_target(&view), origin));
    if (view.ortho_width > 0) {
        json_object_set_new(out, "ortho", json_pack("[f]", to_millimetre(view.ortho_width)));
    }
    return out;
}
