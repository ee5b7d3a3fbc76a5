/* The straight segments that stand for a `line`, or for a shape drawn as `wire`. */
#ifndef KINRENDER_RENDER_OUTLINE_WIRE_H
#define KINRENDER_RENDER_OUTLINE_WIRE_H

#include "render/outline/projector.h"

typedef struct {
    Vec3 from, to;
} WireSegment;

/* In view space. Running out of memory shows in the projector. */
typedef struct Wire {
    Projector *projector;
    ARRAY(WireSegment) segments;
} Wire;

void wire_add_segment(Wire *wire, Vec3 from, Vec3 to);
void wire_add_polyline(Wire *wire, const Vec3 *points, size_t count);
void wire_add_arc(Wire *wire, Disc disc, double from_rad, double to_rad);

/* A ring at each end of the side, four lines along it, and a capsule's arcs over its ends. */
void wire_add_rod(Wire *wire, const PlacedSolid *solid, bool is_capsule);

#endif
