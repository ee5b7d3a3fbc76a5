/* The viewport. View space has x to the right, y up and z, the depth, ahead of the camera. */
#ifndef KINRENDER_GEOM_CAMERA_H
#define KINRENDER_GEOM_CAMERA_H

#include "geom/solid.h"

/* Geometry nearer than this is clipped. */
#define CAMERA_NEAR_M 0.01

typedef struct {
    Vec3 eye, right, up, ahead; /* in world space; the last three are unit vectors */
    double focal;               /* in image widths */
    double ortho_width;         /* metres across a parallel view; 0 for perspective */
    double subject_distance;    /* from the eye to what it looks at: haze starts beyond it */
    int width, height;
} Camera;

/* Sets the eye, the axes and the subject distance. Straight down has -z at the top. */
void camera_aim(Camera *camera, Vec3 eye, Vec3 target);

Vec3 camera_to_view(const Camera *camera, Vec3 point_world);

/* False for a point behind the near plane. */
bool camera_project(const Camera *camera, Vec3 point_world, Vec2 *point_px);

/* The ray through a point of the image, scaled so that its distance is the depth. */
Ray camera_ray(const Camera *camera, Vec2 point_px);

static inline Vec3 camera_turn_to_view(const Camera *camera, Vec3 direction_world) {
    return (Vec3){vec3_dot(direction_world, camera->right), vec3_dot(direction_world, camera->up),
                  vec3_dot(direction_world, camera->ahead)};
}

/* The z of camera_to_view. */
static inline double camera_depth(const Camera *camera, Vec3 point_world) {
    return vec3_dot(vec3_sub(point_world, camera->eye), camera->ahead);
}

/* How many pixels a metre across the view covers at a depth. */
static inline double camera_px_per_m(const Camera *camera, double depth) {
    return camera->ortho_width > 0 ? camera->width / camera->ortho_width
                                   : camera->width * camera->focal / depth;
}

/* For a point that is known to lie ahead. */
static inline Vec2 camera_view_to_image(const Camera *camera, Vec3 point_view) {
    const double scale = camera_px_per_m(camera, point_view.z);
    return (Vec2){0.5 * camera->width + scale * point_view.x,
                  0.5 * camera->height - scale * point_view.y};
}

/* As camera_ray, in view space. */
static inline Ray camera_view_ray(const Camera *camera, Vec2 point_px) {
    const double m_per_px = 1 / camera_px_per_m(camera, 1);
    const double x = (point_px.x - 0.5 * camera->width) * m_per_px;
    const double y = (0.5 * camera->height - point_px.y) * m_per_px;
    return camera->ortho_width > 0 ? (Ray){{x, y, 0}, {0, 0, 1}} : (Ray){{0, 0, 0}, {x, y, 1}};
}

#endif
