#include "run/montage/panel_camera.h"

#include "sim/camera/framing.h"

static const double PARALLEL_MARGIN = 1.1;

static Vec3 target_of(const Camera *camera) {
    return vec3_add_scaled(camera->eye, camera->ahead, camera->subject_distance);
}

Vec3 panel_focus(Pose *const *poses, size_t count) {
    Vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        sum = vec3_add(sum, target_of(&poses[i]->camera));
    }
    return vec3_scale(sum, 1 / (double)count);
}

static void take_view(Camera *camera, const Framing *framing, Vec3 focus) {
    const Vec3 origin = framing->travels ? focus : (Vec3){0, 0, 0};
    camera_aim(camera, vec3_add(origin, framing->eye), vec3_add(origin, framing->target));
}

static const Pose *pose_of(const Montage *montage, Pose *const *poses, int32_t moment,
                           int32_t scene) {
    return poses[(size_t)moment * montage->scenes.count + (size_t)scene];
}

/* No move of a parallel camera makes it see more. */
static void widen(Camera *camera, const Scene *scene, const Pose *pose) {
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Vec3 seen = camera_to_view(camera, pose->joints[i].origin);
        const double half = greater(fabs(seen.x), fabs(seen.y) * camera->width / camera->height);
        if (pose->exists[scene->joints.items[i].actor]) {
            camera->ortho_width = greater(camera->ortho_width, 2 * PARALLEL_MARGIN * half);
        }
    }
}

/* It looks the way that the middle moment's camera does, from where it sees all the moments. */
static Camera strobe_camera(const Montage *montage, const MontagePanel *panel, Pose *const *poses) {
    const Span scenes = panel->scenes;
    const Scene *scene = montage->scenes.items[scenes.first].scene;
    const Camera *first = &pose_of(montage, poses, 0, scenes.first)->camera;
    const Camera *last = &pose_of(montage, poses, panel->moments.count - 1, scenes.first)->camera;
    Camera camera = pose_of(montage, poses, panel->moments.count / 2, scenes.first)->camera;
    if (scene->camera.has_position && vec3_distance(first->eye, last->eye) < CAMERA_NEAR_M) {
        return camera;
    }
    const Vec3 focus = target_of(&camera);
    const int32_t count = panel->moments.count * scenes.count;
    Framer framer = {0};
    framer_look_along(&framer, &camera);
    for (int32_t i = 0; i < count; i++) {
        const int32_t own = scenes.first + i % scenes.count;
        framer_take(&framer, montage->scenes.items[own].scene,
                    pose_of(montage, poses, i / scenes.count, own), focus);
    }
    const Framing framing = framer_finish(&framer, scene);
    take_view(&camera, &framing, focus);
    for (int32_t i = 0; camera.ortho_width > 0 && i < count; i++) {
        const int32_t own = scenes.first + i % scenes.count;
        widen(&camera, montage->scenes.items[own].scene,
              pose_of(montage, poses, i / scenes.count, own));
    }
    return camera;
}

static Camera own_camera(const Montage *montage, const MontagePanel *panel, Pose *const *poses) {
    if (panel->moments.count > 1) {
        return strobe_camera(montage, panel, poses);
    }
    Pose *const *now = poses + (size_t)panel->moments.first * montage->scenes.count;
    Camera camera = now[panel->scenes.first]->camera;
    if (montage->is_together && !montage->scenes.items[0].scene->camera.has_position) {
        take_view(&camera, &montage->shared_view, panel_focus(now, montage->scenes.count));
    }
    return camera;
}

static bool shares_scale(const Montage *montage, const MontagePanel *panel) {
    return !montage->is_together &&
           montage_is_clip(montage->scenes.items[panel->scenes.first].scene);
}

/* Clips side by side have one lens and panels of one size, so one distance gives them one scale. */
Camera panel_camera(const Montage *montage, const MontagePanel *panel, Pose *const *poses) {
    Camera camera = own_camera(montage, panel, poses);
    if (montage->scenes.count == 1 || !shares_scale(montage, panel)) {
        return camera;
    }
    double distance = 0;
    for (size_t i = 0; i < montage->panels.count; i++) {
        const MontagePanel *other = &montage->panels.items[i];
        if (shares_scale(montage, other)) {
            distance = greater(distance, own_camera(montage, other, poses).subject_distance);
        }
    }
    const Vec3 target = target_of(&camera);
    camera_aim(&camera, vec3_add_scaled(target, camera.ahead, -distance), target);
    return camera;
}
