/* A grid that fits a convex outline: rungs between its two sides, with nodes that crowd towards
 * their ends as a round surface turns away. So a value that follows the surface's normal changes
 * evenly between nodes, and its contours can be drawn by interpolation, right out to the edge. */
#ifndef KINRENDER_RENDER_SHADING_SHADING_GRID_H
#define KINRENDER_RENDER_SHADING_SHADING_GRID_H

#include "draw/contours.h"
#include "draw/marching_squares.h"

typedef struct {
    Vec2 point_px;
    double value;
} Sample;

/* Zeroed, it is empty. */
typedef struct {
    int rung_nodes;
    ARRAY(Sample) samples; /* rung by rung; the caller sets the values */
    double threshold;
    Marks marks;
    Path rough;
} Ladder;

/* The loop has a positive area, and the rungs, which end at its corners, lie roughly across the
 * axis. False when memory runs out. */
bool ladder_lay(Ladder *ladder, Loop outline, Vec2 axis, int rung_nodes);

/* Adds the contours of where the value exceeds a threshold. They wind as the outline does. */
void ladder_trace(Ladder *ladder, double threshold, Contours *out);

void ladder_free(Ladder *ladder);

#endif
