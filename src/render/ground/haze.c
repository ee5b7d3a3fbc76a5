#include "render/ground/haze.h"

static const Color SKY_LOW = {0.925F, 0.949F, 0.945F, 1};
static const Color SKY_HIGH = {0.596F, 0.780F, 0.925F, 1};

/* The rise of the line of sight at which the sky is half-way to its full blue: a share of the rise
 * at the top of the image, so that a narrow strip of sky is blue too, within limits. */
static const double SKY_HALF_SHARE = 0.55;
static const double LEAST_HALF_RISE = 0.035;
static const double MOST_HALF_RISE = 0.2;

/* In units of the view's scale, beyond the subject: where haze begins, and where it is half. */
static const double CLEAR_DEPTH = 0.1;
static const double HALF_DEPTH = 3.2;

/* A trace of the ground stays at the horizon, so that the eye can find it. */
static const double HORIZON_SHARE = 0.72;

/* From a low camera the edge of a mesh is a skyline. Between these slopes of the line of sight it
 * would come to look cut off, so it fades away altogether, under the sky's lowest blue. */
static const double SKYLINE_SHARE = 0.45;
static const double SKYLINE_DIP = 0.25;
static const double FADED_DIP = 0.38;

/* With no horizon, the sky pales down the image from this share of its full blue. */
static const double OPEN_SKY_SHARE = 0.65;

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

/* A mesh has a lower horizon than a floor: the slope down to about its far edge. */
static double edge_dip(const Ground *ground, const Camera *camera) {
    if (ground->kind != GROUND_MESH) {
        return 0;
    }
    const Bounds box = ground_bounds(ground);
    const Vec3 half = vec3_scale(vec3_sub(box.high, box.low), 0.5);
    const Vec3 to_middle = vec3_sub(vec3_add(box.low, half), camera->eye);
    const Vec3 ahead = {camera->right.z, 0, -camera->right.x};
    const double reach = greater(vec3_dot(to_middle, ahead), 0) + 0.5 * (half.x + half.z);
    return greater((camera->eye.y - box.low.y) / reach, 0);
}

Haze haze_of(const Scene *scene, const Camera *camera) {
    const Background *background = &scene->background;
    const double scale = view_scale(scene, camera);
    const double subject = camera->ortho_width > 0 ? camera->subject_distance : scale;
    const double dip = camera->ortho_width > 0 ? FADED_DIP : edge_dip(&scene->ground, camera);
    return (Haze){.color = background->is_sky
                               ? SKY_LOW
                               : given_background(background, camera, horizon_row(camera)),
                  .start = subject + CLEAR_DEPTH * scale,
                  .scale = scale,
                  .most = scene->flat_shading ? 0 : HORIZON_SHARE,
                  .edge = mix(SKYLINE_SHARE, 1, smoothstep(SKYLINE_DIP, FADED_DIP, dip))};
}

/* Rises gently from 0, is a half at 1, and tends to 1. */
static double saturate(double amount) {
    return 1 - 1 / (1 + amount * sqrt(amount));
}

double haze_share(const Haze *haze, double depth) {
    if (depth <= haze->start) {
        return 0;
    }
    return haze->most * saturate((depth - haze->start) / (HALF_DEPTH * haze->scale));
}

/* How far a row looks above the horizon, as a sine. */
static double sky_rise(const Scene *scene, const Camera *camera, double row_px) {
    const Ray ray = camera_ray(camera, (Vec2){0.5 * camera->width, row_px});
    const double rise = ray.direction.y / vec3_length(ray.direction);
    if (camera->ortho_width == 0) {
        return rise + lesser(edge_dip(&scene->ground, camera), SKYLINE_DIP);
    }
    return rise < 0 ? rise : rise + ray.origin.y / view_scale(scene, camera);
}

Color haze_background(const Scene *scene, const Camera *camera, double row_px) {
    if (!scene->background.is_sky) {
        return given_background(&scene->background, camera, row_px);
    }
    if (scene->ground.kind == GROUND_NONE || scene->ground.kind == GROUND_TILES) {
        const double height = clamp(1 - row_px / camera->height, 0, 1);
        return color_mix(SKY_LOW, SKY_HIGH, OPEN_SKY_SHARE * height * sqrt(height));
    }
    const double rise = sky_rise(scene, camera, row_px);
    if (!(rise > 0)) {
        return SKY_LOW;
    }
    const double half_rise =
        clamp(SKY_HALF_SHARE * sky_rise(scene, camera, 0), LEAST_HALF_RISE, MOST_HALF_RISE);
    return color_mix(SKY_LOW, SKY_HIGH, saturate(rise / half_rise));
}
