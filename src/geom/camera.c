#include "geom/camera.h"

/* A view whose level part is a smaller share of it than this counts as vertical. */
static const double VERTICAL_SHARE = 1e-9;

void camera_aim(Camera *camera, Vec3 eye, Vec3 target) {
    const Vec3 ahead = vec3_unit_or(vec3_sub(target, eye), (Vec3){0, 0, -1});
    const Vec3 level = {-ahead.z, 0, ahead.x};
    const double level_length = vec3_length(level);

    camera->eye = eye;
    camera->ahead = ahead;
    camera->right =
        level_length > VERTICAL_SHARE ? vec3_scale(level, 1 / level_length) : (Vec3){1, 0, 0};
    camera->up = vec3_cross(camera->right, ahead);
    camera->subject_distance = vec3_distance(eye, target);
}

Vec3 camera_to_view(const Camera *camera, Vec3 point_world) {
    return camera_turn_to_view(camera, vec3_sub(point_world, camera->eye));
}

bool camera_project(const Camera *camera, Vec3 point_world, Vec2 *point_px) {
    const Vec3 view = camera_to_view(camera, point_world);
    if (!(view.z >= CAMERA_NEAR_M)) {
        return false;
    }
    *point_px = camera_view_to_image(camera, view);
    return true;
}

Ray camera_ray(const Camera *camera, Vec2 point_px) {
    const Ray view = camera_view_ray(camera, point_px);
    const Affine frame = {camera->right, camera->up, camera->ahead, camera->eye};
    return (Ray){affine_point(&frame, view.origin), affine_vector(&frame, view.direction)};
}
