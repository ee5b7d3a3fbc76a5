#include "render/ground/frame_context.h"

static const Color SAND = {0.890F, 0.808F, 0.659F, 1};

/* Shade is deeper in colour than the ground, and sunlit ground is paler. */
static const Color SHADE_FILTER = {0.795F, 0.745F, 0.72F, 1};
static const Color SUNLIGHT = {1, 0.97F, 0.88F, 1};
static const double SUNLIGHT_SHARE = 0.42;

/* Gentle hills turn little from the sun, so their relief is exaggerated. */
static const double RELIEF_GAIN = 2.6;

/* Steep ground sees less of the sky, which gives form even to slopes that all face the sun. */
static const double SKY_LIGHT = 0.45;

/* The most squares across the image at the subject, and the count at which they start to yield. */
static const double MOST_SQUARES = 12;
static const double FADING_SQUARES = 11.2;

/* Cut edges lie this far outside the image, where their antialiasing cannot show. */
static const double MARGIN_PX = 4;

static void set_frustum(FrameContext *context) {
    const Camera *camera = &context->camera;
    const Vec3 near = vec3_add_scaled(camera->eye, camera->ahead, CAMERA_NEAR_M);
    context->frustum[FRUSTUM_NEAR] = half_space_through(near, camera->ahead);
    for (int side = 0; side < 4; side++) {
        const Vec3 out = vec3_scale(side < 2 ? camera->right : camera->up, side % 2 ? -1 : 1);
        const double half_px = 0.5 * (side < 2 ? camera->width : camera->height) + MARGIN_PX;
        const double half = half_px / camera_px_per_m(camera, 1);
        context->frustum[side + 1] =
            camera->ortho_width > 0
                ? half_space_through(vec3_add_scaled(camera->eye, out, half), vec3_scale(out, -1))
                : half_space_through(camera->eye, vec3_sub(vec3_scale(camera->ahead, half), out));
    }
}

static void set_colors(FrameContext *context) {
    const Color level = ground_level_color(context->scene);
    context->level = context->shaded = context->lit = level;
    if (!context->scene->flat_shading) {
        context->shaded = color_filtered(level, SHADE_FILTER);
        context->lit =
            color_mix(level, SUNLIGHT, SUNLIGHT_SHARE * mix(0.3, 1.2, brightness(level)));
        context->lit.alpha = level.alpha;
    }
}

FrameContext frame_context_of(const Scene *scene, const Pose *pose) {
    FrameContext context = {.scene = scene,
                            .ground = &scene->ground,
                            .camera = pose->camera,
                            .light = pose->light,
                            .haze = haze_of(scene, &pose->camera)};
    const Vec3 eye = pose->camera.eye;
    context.is_from_below = pose->camera.ortho_width > 0
                                ? pose->camera.ahead.y > 0
                                : eye.y < ground_height(&scene->ground, eye.x, eye.z);
    set_frustum(&context);
    set_colors(&context);
    return context;
}

/* Cuts a ring in world space to the frustum. */
static void frame_context_cut(const FrameContext *context, Polygon3 *ring) {
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        polygon3_cut(ring, context->frustum[side]);
    }
}

void frame_context_project_ring(const FrameContext *context, Polygon3 *ring) {
    for (size_t i = 0; i < ring->points.count; i++) {
        const Vec3 point = frame_context_project(context, ring->points.items[i]);
        if (!vec3_is_finite(point)) {
            ring->points.count = 0;
            return;
        }
        /* With huge coordinates, rounding can leave a cut point far outside. */
        ring->points.items[i] =
            (Vec3){clamp(point.x, -2 * MARGIN_PX, context->camera.width + 2 * MARGIN_PX),
                   clamp(point.y, -2 * MARGIN_PX, context->camera.height + 2 * MARGIN_PX), point.z};
    }
}

void frame_context_flatten(const FrameContext *context, Polygon3 *ring) {
    frame_context_cut(context, ring);
    frame_context_project_ring(context, ring);
}

/* The corner of a box that lies furthest along a direction. */
static Vec3 corner_towards(Bounds box, Vec3 direction) {
    return (Vec3){direction.x > 0 ? box.high.x : box.low.x,
                  direction.y > 0 ? box.high.y : box.low.y,
                  direction.z > 0 ? box.high.z : box.low.z};
}

bool frame_context_sees(const FrameContext *context, Bounds box) {
    for (int side = 0; side < FRUSTUM_SIDES; side++) {
        const HalfSpace inside = context->frustum[side];
        if (!(half_space_height(inside, corner_towards(box, inside.normal)) >= 0)) {
            return false;
        }
    }
    return true;
}

static Vec3 box_corner(Bounds box, int bits) {
    return (Vec3){bits & 1 ? box.high.x : box.low.x, bits & 2 ? box.high.y : box.low.y,
                  bits & 4 ? box.high.z : box.low.z};
}

/* Each corner of the ground's box, cut by the frustum, is on a face or at a corner of the frustum.
 */
Bounds frame_context_ground_in_view(const FrameContext *context, double deepest, Polygon3 *ring) {
    static const int FACES[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    const Bounds box = ground_bounds(context->ground);
    const Camera *camera = &context->camera;
    const HalfSpace before_deepest = {vec3_scale(camera->ahead, -1),
                                      -vec3_dot(camera->eye, camera->ahead) - deepest};
    Bounds seen = {{HUGE_VAL, HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    for (int face = 0; face < 6; face++) {
        ring->points.count = 0;
        for (int corner = 0; corner < 4; corner++) {
            polygon3_add(ring, box_corner(box, FACES[face][corner]));
        }
        frame_context_cut(context, ring);
        polygon3_cut(ring, before_deepest);
        for (size_t i = 0; i < ring->points.count; i++) {
            seen = bounds_with(seen, ring->points.items[i]);
        }
    }
    for (int corner = 0; corner < (isfinite(deepest) ? 8 : 4); corner++) {
        const Ray ray = camera_ray(
            camera, (Vec2){corner & 1 ? camera->width : 0, corner & 2 ? camera->height : 0});
        const Vec3 point = vec3_add_scaled(ray.origin, ray.direction, corner & 4 ? deepest : 0);
        const Vec2 inside = ground_inset(context->ground, point.x, point.z);
        if (point.y >= box.low.y && point.y <= box.high.y && lesser(inside.x, inside.y) >= 0) {
            seen = bounds_with(seen, point);
        }
    }
    return seen;
}

Grain frame_context_grain(const FrameContext *context) {
    const double width =
        context->camera.width / camera_px_per_m(&context->camera, context->haze.scale);
    if (context->scene->flat_shading || !(width > 0 && isfinite(width))) {
        return (Grain){0};
    }
    double side = 1;
    while (width > MOST_SQUARES * side) {
        side *= GRAIN_RATIO;
    }
    while (width * GRAIN_RATIO < MOST_SQUARES * side) {
        side /= GRAIN_RATIO;
    }
    return (Grain){side, 1 - smoothstep(FADING_SQUARES, MOST_SQUARES, width / side)};
}

double frame_context_tone(const FrameContext *context, Vec3 unit_normal) {
    const double sun = vec3_dot(unit_normal, context->light) - context->light.y;
    const double relief = RELIEF_GAIN * (sun + SKY_LIGHT * (unit_normal.y - 1));
    return relief / sqrt(1 + relief * relief);
}

Color frame_context_tone_color(const FrameContext *context, double tone) {
    return color_mix(context->level, tone < 0 ? context->shaded : context->lit, fabs(tone));
}

Color ground_level_color(const Scene *scene) {
    return scene->has_ground_color ? scene->ground_color : SAND;
}
