/* A grid that fits a convex outline: rows between its two sides, with nodes that crowd towards
 * their ends as a round surface turns away. So a value that follows the surface's normal changes
 * evenly between nodes, and its contours can be drawn by interpolation, right out to the edge. */
#ifndef KINRENDER_RENDER_SHADING_SHADING_GRID_H
#define KINRENDER_RENDER_SHADING_SHADING_GRID_H

#include "draw/contours.h"
#include "draw/marching_squares.h"

typedef struct {
    Vec2 point_px;
    double value;
} ShadingNode;

/* Zeroed, it is empty. */
typedef struct {
    int row_nodes;
    ARRAY(ShadingNode) samples; /* row by row; the caller sets the values */
    double threshold;
    MarchingSquares squares;
    Polygon2 rough;
} ShadingGrid;

/* The loop has a positive area, and the rows, which end at its corners, lie roughly across the
 * axis. False when memory runs out. */
bool shading_grid_lay(ShadingGrid *grid, Loop outline, Vec2 axis, int row_nodes);

/* Adds the contours of where the value exceeds a threshold. They wind as the outline does. */
void shading_grid_trace(ShadingGrid *grid, double threshold, Contours *out);

void shading_grid_free(ShadingGrid *grid);

#endif
