/* The lines that stand for a `line`, or for a shape drawn as `wire`. */
#ifndef KINRENDER_VIEW_WIRE_H
#define KINRENDER_VIEW_WIRE_H

#include "view/cast.h"

void wire_add(Cast *cast, const Shape *shape, const PlacedSolid *solid_view);

#endif
