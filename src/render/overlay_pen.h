/* The marks that overlays are made of. Their sizes are in units that grow with the image. */
#ifndef KINRENDER_RENDER_OVERLAY_PEN_H
#define KINRENDER_RENDER_OVERLAY_PEN_H

#include "draw/drawlist.h"
#include "sim/rig/pose.h"

/* The edge that keeps a mark readable on any colour. */
static const double CASING = 1.1;

static const Color INK = {0.11F, 0.13F, 0.20F, 1};
static const Color PAPER = {1, 1, 1, 1};

typedef struct {
    const Scene *scene;
    const Pose *pose;
    DrawList *out;
    double unit_px;
} OverlayContext;

void overlay_begin_stroke(const OverlayContext *context, Color color, double width);
void overlay_begin_fill(const OverlayContext *context, Color color);

/* False for a point that is behind the camera or well outside the image. */
bool overlay_project(const OverlayContext *context, Vec3 point_world, Vec2 *point_px);

void overlay_add_segment(const OverlayContext *context, Vec3 from_world, Vec3 to_world);

/* An ellipse that is `squash` times as high as it is wide. */
void overlay_add_ring(const OverlayContext *context, Vec2 centre, double radius, double squash);

/* Whether its actor is there, and has not faded away. */
bool overlay_shows_joint(const OverlayContext *context, size_t joint);

#endif
