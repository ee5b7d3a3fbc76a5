/* The solids of a clip's figure, each fixed to a joint. */
#ifndef KINRENDER_IMPORT_CLIP_CLIP_SHAPE_H
#define KINRENDER_IMPORT_CLIP_CLIP_SHAPE_H

#include "base/array.h"
#include "base/color.h"
#include "geom/solid.h"

typedef struct {
    int32_t joint;
    Solid solid;
    Affine local;       /* in the joint's frame */
    const Color *color; /* NULL for the actor's */
} ClipShape;

/* Shapes in the file's units. Their `joint` is a node of the BVH, and never an End Site. */
typedef struct {
    ARRAY(ClipShape) shapes;
    bool failed; /* memory ran out */
} ClipFigure;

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
