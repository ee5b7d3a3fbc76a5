/* The solid figure that is drawn over a clip's skeleton. */
#ifndef KINRENDER_IMPORT_CLIP_CLIP_FIGURE_H
#define KINRENDER_IMPORT_CLIP_CLIP_FIGURE_H

#include "import/clip/anatomy.h"
#include "import/clip/clip.h"

/* Shapes in the file's units. Their `joint` is a node of the BVH, and never an End Site. */
typedef struct {
    ARRAY(ClipShape) shapes;
    bool failed; /* memory ran out */
} ClipFigure;

/* The caller frees the shapes, also after false, which means that memory ran out. */
bool clip_figure_fit(ClipFigure *figure, const Anatomy *anatomy);

static inline void clip_figure_add(ClipFigure *figure, ClipShape shape) {
    figure->failed |= !ARRAY_PUSH(&figure->shapes, shape);
}

/* A frame with x along a span, and y as near as it can be to a side. */
static inline Affine clip_figure_frame(Vec3 span, Vec3 side) {
    Affine frame = {.x = vec3_unit_or(span, (Vec3){0, 1, 0})};
    const Vec3 across = vec3_across(vec3_unit_or(side, frame.x), frame.x);
    frame.y =
        vec3_length(across) > 0.1 ? vec3_unit_or(across, across) : vec3_perpendicular(frame.x);
    frame.z = vec3_cross(frame.x, frame.y);
    return frame;
}

#endif
