/* The true outline of a primitive. It is convex for all but a polygon. */
#ifndef KINRENDER_RENDER_OUTLINE_SILHOUETTE_H
#define KINRENDER_RENDER_OUTLINE_SILHOUETTE_H

#include "render/outline/primitive.h"

/* Clipped to the projector's window, and empty for a primitive outside it. */
Loop silhouette_trace(Projector *projector, const Primitive *primitive);

/* The outline of a line with round ends, for a segment that segment_clip has passed. */
Loop silhouette_of_stroke(Projector *projector, Vec2 from_px, Vec2 to_px, double width_px);

/* The side of a cone that the eye sees: all within `spread_rad` of the direction `towards`, which
 * is a unit vector in the primitive's y and z. */
typedef struct {
    Vec2 towards;
    double spread_rad;
} SeenSide;

/* For the cone about the primitive's x whose radius is base + slope * x. */
SeenSide cone_seen_side(const Primitive *primitive, const Camera *camera, double base,
                        double slope);

/* The circle about the primitive's axis at x, whose u has a direction given in the primitive's y
 * and z. */
Disc primitive_ring(const Primitive *primitive, double x, double radius, Vec2 direction);

/* The cone that is the side of a rod, between two values of x. */
typedef struct {
    double base, slope, low, high;
} Cone;

/* The outline of a round primitive is the hull of its discs: rims, or the circles where sight
 * grazes its balls. A rod's have v across its axis, so that its width comes out exact. */
typedef struct {
    Disc discs[2];
    size_t disc_count;
    bool has_side;
    Cone side;
} RoundOutline;

/* For a kind's `trace`. */
void silhouette_trace_round(Projector *projector, const Primitive *primitive,
                            const RoundOutline *round);

#endif
