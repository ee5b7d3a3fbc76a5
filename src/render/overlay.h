/* The teaching aids, drawn over everything: skeleton, trails, contacts and targets. */
#ifndef KINRENDER_RENDER_OVERLAY_H
#define KINRENDER_RENDER_OVERLAY_H

#include "draw/drawlist.h"
#include "sim/rig/pose.h"

/* Adds those that the scene asks for. */
void overlays_build(const Scene *scene, const Pose *pose, DrawList *out);

#endif
