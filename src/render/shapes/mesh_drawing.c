/* A mesh has no outline: the depth pass draws it. */
#include "render/shapes/shape_drawing.h"

const ShapeDrawing MESH_DRAWING = {0};
