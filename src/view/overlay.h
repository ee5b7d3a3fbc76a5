/* The teaching aids, drawn over everything: skeleton, trails, contacts and targets. */
#ifndef KINRENDER_VIEW_OVERLAY_H
#define KINRENDER_VIEW_OVERLAY_H

#include "sim/pose.h"
#include "view/drawlist.h"

/* Adds those that the scene asks for. */
void overlays_build(const Scene *scene, const Pose *pose, DrawList *out);

#endif
