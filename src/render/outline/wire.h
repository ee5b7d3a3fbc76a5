/* The lines that stand for a `line`, or for a shape drawn as `wire`. */
#ifndef KINRENDER_RENDER_OUTLINE_WIRE_H
#define KINRENDER_RENDER_OUTLINE_WIRE_H

#include "render/outline/primitives.h"

void wire_add(PrimitiveList *primitive_list, const Shape *shape, const PlacedSolid *solid_view);

#endif
