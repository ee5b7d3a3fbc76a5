/* The teaching aids: skeleton, trails, contacts, targets, axes and names. */
#ifndef KINRENDER_RENDER_OVERLAY_H
#define KINRENDER_RENDER_OVERLAY_H

#include "draw/drawlist.h"
#include "sim/rig/pose.h"

/* Each adds those that the scene asks for: the axes, which lie under the shapes, and the rest. */
void overlays_build_under(const Scene *scene, const Pose *pose, DrawList *out);
void overlays_build(const Scene *scene, const Pose *pose, DrawList *out);

#endif
