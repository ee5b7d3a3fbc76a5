/* The boundaries of the region of the image where a continuous function is below 0. As
 * contour_refine's are, but from a few samples for each cell that they cross. */
#ifndef KINRENDER_RENDER_SHADOW_ZERO_CONTOUR_H
#define KINRENDER_RENDER_SHADOW_ZERO_CONTOUR_H

#include "draw/contour_refine.h"

typedef double (*PointField)(const void *context, Vec2 point_px);

typedef ARRAY(double) FieldValues;

/* The function may level off, from a cell and more away from its zero. Uses the refiner's grid,
 * context and working memory, but not its test. Each sample is mostly next to the one before. */
void zero_contour_trace(ContourRefiner *grid, PointField field, FieldValues *values, Contours *out);

#endif
