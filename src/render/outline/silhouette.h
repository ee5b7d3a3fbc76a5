/* The true outline of a part. It is convex for all but a polygon. */
#ifndef KINRENDER_RENDER_OUTLINE_SILHOUETTE_H
#define KINRENDER_RENDER_OUTLINE_SILHOUETTE_H

#include "render/outline/primitive.h"

/* Clipped to the tracer's window, and empty for a part outside it. */
Loop silhouette_trace(Projector *projector, const Primitive *primitive);

/* The outline of a line with round ends, for a segment that segment_clip has passed. */
Loop silhouette_of_stroke(Projector *projector, Vec2 from_px, Vec2 to_px, double width_px);

/* The side of a cone that the eye sees: all within `spread_rad` of the direction `towards`, which
 * is a unit vector in the part's y and z. */
typedef struct {
    Vec2 towards;
    double spread_rad;
} SeenSide;

/* For the cone about the part's x whose radius is base + slope * x. */
SeenSide cone_seen_side(const Primitive *primitive, const Camera *camera, double base,
                        double slope);

/* The circle about the part's axis at x, whose u has a direction given in the part's y and z. */
Disc primitive_ring(const Primitive *primitive, double x, double radius, Vec2 direction);

enum {
    BOX_FACES = 6
};

/* Adds a face of a box to the tracer's curve. Faces 2 n and 2 n + 1 are at -1 and 1 on axis n. */
void box_face(Projector *projector, const Affine *frame, int face);

#endif
