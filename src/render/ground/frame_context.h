/* What every part of the backdrop knows about one frame: the camera and its frustum, the sun, the
 * haze and the ground's colours. */
#ifndef KINRENDER_RENDER_GROUND_FRAME_CONTEXT_H
#define KINRENDER_RENDER_GROUND_FRAME_CONTEXT_H

#include "draw/polygon3.h"
#include "render/ground/haze.h"
#include "sim/rig/pose.h"

enum {
    FRUSTUM_NEAR,
    FRUSTUM_SIDES = 5,
    GRAIN_RATIO = 3
};

typedef struct {
    const Scene *scene;
    const Ground *ground;
    Camera camera;
    Vec3 light;
    Haze haze;
    bool is_from_below;       /* the camera is under the ground */
    Color level, shaded, lit; /* of ground that is level, turned from the sun, and turned to it */
    HalfSpace frustum[FRUSTUM_SIDES]; /* in world space, a little wider than the image */
} FrameContext;

/* The size of the marks on the ground: a metre, times a power of GRAIN_RATIO that suits the view.
 * As the view widens they yield to the next size, so that a zoom shows no jump. */
typedef struct {
    double side;     /* 0 for no marks */
    double strength; /* from 0 to 1; the next size has the rest */
} Grain;

/* The greatest difference of a channel, in levels of a pixel. */
static inline double levels_between(Color a, Color b) {
    return 255 * greater(greater(fabsf(a.red - b.red), fabsf(a.green - b.green)),
                         greater(fabsf(a.blue - b.blue), fabsf(a.alpha - b.alpha)));
}

static inline double brightness(Color color) {
    return (color.red + color.green + color.blue) / 3;
}

/* A colour seen through a filter, with its own alpha. */
static inline Color color_filtered(Color color, Color filter) {
    return (Color){color.red * filter.red, color.green * filter.green, color.blue * filter.blue,
                   color.alpha};
}

/* A share from 0 to 1 in whole steps, so that many areas have one colour and make one fill. */
static inline double rounded_share(double share, double steps) {
    return share > 0 ? round(share * steps) / steps : 0;
}

FrameContext frame_context_of(const Scene *scene, const Pose *pose);

static inline double frame_context_depth(const FrameContext *context, Vec3 point_world) {
    return camera_depth(&context->camera, point_world);
}

/* Pixels in x and y, and the depth in z. A point behind the near plane is taken to be on it. */
static inline Vec3 frame_context_project(const FrameContext *context, Vec3 point_world) {
    Vec3 view = camera_turn_to_view(&context->camera, vec3_sub(point_world, context->camera.eye));
    view.z = greater(view.z, CAMERA_NEAR_M);
    const Vec2 point_px = camera_view_to_image(&context->camera, view);
    return (Vec3){point_px.x, point_px.y, view.z};
}

/* From a point to the camera, with its depth along the camera's axis. */
static inline Vec3 frame_context_to_eye(const FrameContext *context, Vec3 point_world) {
    return context->camera.ortho_width > 0
               ? vec3_scale(context->camera.ahead, -frame_context_depth(context, point_world))
               : vec3_sub(context->camera.eye, point_world);
}

/* A bit for each side of the frustum that the point lies beyond. */
static inline unsigned frame_context_outside(const FrameContext *context, Vec3 point_world) {
    unsigned sides = 0;
    for (unsigned side = 0; side < FRUSTUM_SIDES; side++) {
        sides |= half_space_height(context->frustum[side], point_world) < 0 ? 1U << side : 0;
    }
    return sides;
}

/* Projects a ring that is in view as frame_context_project does, to points that are safe to draw.
 */
void frame_context_project_ring(const FrameContext *context, Polygon3 *ring);

/* Cuts it and projects it. */
void frame_context_flatten(const FrameContext *context, Polygon3 *ring);

/* False only for a box that is out of view. */
bool frame_context_sees(const FrameContext *context, Bounds box);

/* Holds what is in view of a mesh or of tiles, up to a depth. It uses the ring. */
Bounds frame_context_ground_in_view(const FrameContext *context, double deepest, Polygon3 *ring);

Grain frame_context_grain(const FrameContext *context);

/* From -1 for ground that is turned from the sun, through 0 for level ground, to 1. */
double frame_context_tone(const FrameContext *context, Vec3 unit_normal);

Color frame_context_tone_color(const FrameContext *context, double tone);

/* Of level ground: the scene's own, or the default. */
Color ground_level_color(const Scene *scene);

#endif
