/* The boundaries of the region of the image where a test holds: found on a grid by marching
 * squares, then sharpened with more tests, so that curves are smooth and corners stay corners. */
#ifndef KINRENDER_DRAW_CONTOUR_REFINE_H
#define KINRENDER_DRAW_CONTOUR_REFINE_H

#include "draw/contours.h"
#include "draw/marching_squares.h"
#include "draw/point_run.h"

/* Gives the points of a run at which it holds. */
typedef PointBits (*RunTest)(const void *context, const PointRun *run_px);

typedef bool (*PointTest)(const void *context, Vec2 point_px);

/* A cell that the tip of a wedge has entered, and the stretch of boundary that it belongs to. */
typedef struct {
    GridNode cell;
    int32_t stretch;
} CellClaim;

/* The caller sets all but the working memory, which starts zeroed. The outermost nodes count as
 * clear without a test, so the boundary next to them is only roughly placed. */
typedef struct {
    Vec2 origin, column_step, row_step; /* the steps are at right angles */
    int columns, rows;
    RunTest test;
    const void *context;
    PointTest is_wedge_wanted; /* whether one that holds this point is followed; NULL for always */

    MarchingSquares squares;
    Polygon2 crossings; /* for each gate of the boundary in hand */
    Polygon2 rough;
    ARRAY(CellClaim) claims;
    int32_t stretch; /* counts those between two gates */
    GridNode home;   /* the cell of the latest */
    bool is_in_wedge;
} ContourRefiner;

/* Adds contours that keep the region to their right, as convex loops keep theirs to the left. */
void contour_refine(ContourRefiner *refiner, Contours *out);

void contour_refiner_free(ContourRefiner *refiner);

#endif
