/* The ground as triangles, for programs that cannot draw true outlines. */
#ifndef KINRENDER_EXPORT_TESSELLATE_H
#define KINRENDER_EXPORT_TESSELLATE_H

#include "geom/ground.h"

/* Replaces the contents. The endless floor is cut to an area. */
void tessellate_ground(Tessellation *mesh, const Ground *ground, Bounds floor_area);

#endif
