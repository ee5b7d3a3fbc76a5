#include "render/overlay_pen.h"

#include "render/outline/projector.h"

/* No mark reaches further from its point. */
static const double REACH = 32;

enum {
    RING_CORNERS = 24
};

void overlay_begin_stroke(const OverlayContext *context, Color color, double width) {
    const DrawStyle style = {
        .mode = DRAW_STROKE, .color = color, .width_px = width * context->unit_px};
    drawlist_begin(context->out, style);
}

void overlay_begin_fill(const OverlayContext *context, Color color) {
    drawlist_begin(context->out, (DrawStyle){.mode = DRAW_NONZERO, .color = color});
}

static bool project_segment(const OverlayContext *context, Vec3 from_world, Vec3 to_world,
                            Vec2 ends_px[2]) {
    const Camera *camera = &context->pose->camera;
    Vec3 from = camera_to_view(camera, from_world);
    Vec3 to = camera_to_view(camera, to_world);
    const double margin = REACH * context->unit_px;
    if (!segment_clip(camera, margin, &from, &to)) {
        return false;
    }
    ends_px[0] = camera_view_to_image(camera, from);
    ends_px[1] = camera_view_to_image(camera, to);
    const Rect reach = {{-2 * margin, -2 * margin},
                        {camera->width + 2 * margin, camera->height + 2 * margin}};
    return rect_holds(reach, loop_bounds((Loop){ends_px, 2}));
}

bool overlay_project(const OverlayContext *context, Vec3 point_world, Vec2 *point_px) {
    Vec2 ends[2];
    if (!project_segment(context, point_world, point_world, ends)) {
        return false;
    }
    *point_px = ends[0];
    return true;
}

void overlay_add_segment(const OverlayContext *context, Vec3 from_world, Vec3 to_world) {
    Vec2 ends[2];
    if (project_segment(context, from_world, to_world, ends)) {
        drawlist_contour(context->out, ends, 2);
    }
}

void overlay_add_ring(const OverlayContext *context, Vec2 centre, double radius, double squash) {
    const SinCos step = exact_sincos(2 * PI / RING_CORNERS);
    Vec2 points[RING_CORNERS + 1];
    Vec2 spoke = {radius * context->unit_px, 0};
    for (size_t i = 0; i <= RING_CORNERS; i++) {
        points[i] = (Vec2){centre.x + spoke.x, centre.y + spoke.y * squash};
        spoke = turned_by(spoke, step);
    }
    drawlist_contour(context->out, points, RING_CORNERS + 1);
}

bool overlay_shows_joint(const OverlayContext *context, size_t joint) {
    const int32_t actor = context->scene->joints.items[joint].actor;
    return context->pose->exists[actor] && context->pose->opacities[actor] > 0;
}
