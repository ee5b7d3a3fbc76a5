#include "view/haze.h"

static const Color SKY_LOW = {0.965F, 0.945F, 0.906F, 1};
static const Color SKY_HIGH = {0.639F, 0.780F, 0.894F, 1};

/* The slope of the line of sight at which the sky is half-way to its full blue. */
static const double SKY_HALF_SLOPE = 0.085;

/* In units of the view's scale, beyond the subject: where haze begins, and where it is half. */
static const double CLEAR_DEPTH = 0.1;
static const double HALF_DEPTH = 2.2;

/* A trace of the ground stays at the horizon, so that the eye can find it. */
static const double HORIZON_SHARE = 0.9;

/* A target may be put close by just to give a direction. The eye's height then tells the scale. */
static const double SCALE_PER_EYE_HEIGHT = 2;

/* A parallel view's distance is arbitrary, so its width tells the scale. */
static const double SCALE_PER_ORTHO_WIDTH = 2;

static double view_scale(const Scene *scene, const Camera *camera) {
    if (camera->ortho_width > 0) {
        return SCALE_PER_ORTHO_WIDTH * camera->ortho_width;
    }
    const Vec3 eye = camera->eye;
    const double height = fabs(eye.y - ground_height(&scene->ground, eye.x, eye.z));
    return greater(greater(camera->subject_distance, SCALE_PER_EYE_HEIGHT * height), CAMERA_NEAR_M);
}

static double horizon_row(const Camera *camera) {
    if (camera->ortho_width > 0 || camera->up.y <= 0) {
        return camera->ahead.y < 0 ? 0 : 0.5 * camera->height;
    }
    return 0.5 * camera->height + camera_px_per_m(camera, 1) * camera->ahead.y / camera->up.y;
}

static Color given_background(const Background *background, const Camera *camera, double row_px) {
    return color_mix(background->top, background->bottom, clamp(row_px / camera->height, 0, 1));
}

Haze haze_of(const Scene *scene, const Camera *camera) {
    const Background *background = &scene->background;
    const double scale = view_scale(scene, camera);
    const double subject = camera->ortho_width > 0 ? camera->subject_distance : scale;
    return (Haze){.color = background->is_sky
                               ? SKY_LOW
                               : given_background(background, camera, horizon_row(camera)),
                  .start = subject + CLEAR_DEPTH * scale,
                  .scale = scale,
                  .most = scene->flat_shading ? 0 : HORIZON_SHARE};
}

double haze_share(const Haze *haze, double depth) {
    if (depth <= haze->start) {
        return 0;
    }
    const double far = (depth - haze->start) / (HALF_DEPTH * haze->scale);
    return haze->most * (1 - 1 / (1 + far * sqrt(far)));
}

Color haze_background(const Scene *scene, const Camera *camera, double row_px) {
    if (!scene->background.is_sky) {
        return given_background(&scene->background, camera, row_px);
    }
    const Ray ray = camera_ray(camera, (Vec2){0.5 * camera->width, row_px});
    double rise = ray.direction.y / vec3_length(ray.direction);
    if (camera->ortho_width > 0 && rise >= 0) {
        rise += ray.origin.y / view_scale(scene, camera);
    }
    if (!(rise > 0)) {
        return SKY_LOW;
    }
    return color_mix(SKY_LOW, SKY_HIGH, 1 - SKY_HALF_SLOPE / (rise + SKY_HALF_SLOPE));
}
