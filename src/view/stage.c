#include "view/stage.h"

#include "view/backdrop.h"

static const Color SAND = {0.867F, 0.788F, 0.651F, 1};

/* Shade is deeper in colour than the ground, and sunlit ground is paler. */
static const Color SHADE_FILTER = {0.77F, 0.73F, 0.71F, 1};
static const Color SUNLIGHT = {1, 0.97F, 0.88F, 1};
static const double SUNLIGHT_SHARE = 0.3;

/* Gentle hills turn little from the sun, so their relief is exaggerated. */
static const double RELIEF_GAIN = 3;

/* Cut edges lie this far outside the image, where their antialiasing cannot show. */
static const double MARGIN_PX = 4;

static void set_frustum(Stage *stage) {
    const Camera *camera = &stage->camera;
    const Vec3 near = vec3_add_scaled(camera->eye, camera->ahead, CAMERA_NEAR_M);
    stage->frustum[FRUSTUM_NEAR] = half_space_through(near, camera->ahead);
    for (int side = 0; side < 4; side++) {
        const Vec3 out = vec3_scale(side < 2 ? camera->right : camera->up, side % 2 ? -1 : 1);
        const double half_px = 0.5 * (side < 2 ? camera->width : camera->height) + MARGIN_PX;
        const double half = half_px / camera_px_per_m(camera, 1);
        stage->frustum[side + 1] =
            camera->ortho_width > 0
                ? half_space_through(vec3_add_scaled(camera->eye, out, half), vec3_scale(out, -1))
                : half_space_through(camera->eye, vec3_sub(vec3_scale(camera->ahead, half), out));
    }
}

static void set_colors(Stage *stage) {
    const Color level = backdrop_ground_color(stage->scene);
    stage->level = stage->shaded = stage->lit = level;
    if (!stage->scene->flat_shading) {
        stage->shaded = (Color){level.red * SHADE_FILTER.red, level.green * SHADE_FILTER.green,
                                level.blue * SHADE_FILTER.blue, level.alpha};
        const double brightness = (level.red + level.green + level.blue) / 3;
        stage->lit = color_mix(level, SUNLIGHT, SUNLIGHT_SHARE * mix(0.3, 1.2, brightness));
        stage->lit.alpha = level.alpha;
    }
}

Stage stage_of(const Scene *scene, const Pose *pose) {
    Stage stage = {.scene = scene,
                   .ground = &scene->ground,
                   .camera = pose->camera,
                   .light = pose->light,
                   .haze = haze_of(scene, &pose->camera)};
    set_frustum(&stage);
    set_colors(&stage);
    return stage;
}

void stage_cut(const Stage *stage, Ring *ring) {
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        ring_cut(ring, stage->frustum[side]);
    }
}

void stage_flatten(const Stage *stage, Ring *ring) {
    stage_cut(stage, ring);
    for (size_t i = 0; i < ring->points.count; i++) {
        const Vec3 point = stage_project(stage, ring->points.items[i]);
        if (!vec3_is_finite(point)) {
            ring->points.count = 0;
            return;
        }
        /* With huge coordinates, rounding can leave a cut point far outside. */
        ring->points.items[i] =
            (Vec3){clamp(point.x, -2 * MARGIN_PX, stage->camera.width + 2 * MARGIN_PX),
                   clamp(point.y, -2 * MARGIN_PX, stage->camera.height + 2 * MARGIN_PX), point.z};
    }
}

double stage_tone(const Stage *stage, Vec3 unit_normal) {
    const double relief = RELIEF_GAIN * (vec3_dot(unit_normal, stage->light) - stage->light.y);
    return relief / sqrt(1 + relief * relief);
}

Color stage_tone_color(const Stage *stage, double tone) {
    return color_mix(stage->level, tone < 0 ? stage->shaded : stage->lit, fabs(tone));
}

Color backdrop_ground_color(const Scene *scene) {
    return scene->has_ground_color ? scene->ground_color : SAND;
}
