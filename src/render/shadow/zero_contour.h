/* The boundaries of the region of the image where a continuous function is below 0. As
 * contour_refine's are, but from a few samples for each cell that they cross. */
#ifndef KINRENDER_RENDER_SHADOW_ZERO_CONTOUR_H
#define KINRENDER_RENDER_SHADOW_ZERO_CONTOUR_H

#include "draw/contour_refine.h"

/* Gives the function's value at each point. Points that follow each other are mostly close. */
typedef void (*PointField)(const void *context, const Vec2 *points_px, size_t count,
                           double *values);

typedef struct ZeroCrossing ZeroCrossing;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    ARRAY(double) node_values;
    ARRAY(ZeroCrossing) crossings;
    ARRAY(int32_t) stretches, unsettled; /* both by their crossings */
    Polygon2 points;                     /* to be sampled together */
    ARRAY(double) values;
} ZeroTracer;

/* The function may level off, from a cell and more away from its zero. Uses the refiner's grid,
 * context and working memory, but not its test. */
void zero_contour_trace(ZeroTracer *tracer, ContourRefiner *grid, PointField field, Contours *out);

void zero_tracer_free(ZeroTracer *tracer);

#endif
