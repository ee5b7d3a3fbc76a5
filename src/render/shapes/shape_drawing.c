#include "render/shapes/shape_drawing.h"

#define SHAPE_DRAWING_ROW(name) &name##_DRAWING,
static const ShapeDrawing *const DRAWINGS[] = {EACH_SOLID_KIND(SHAPE_DRAWING_ROW)};

const ShapeDrawing *shape_drawing(SolidKind kind) {
    return DRAWINGS[kind];
}
