/* What is left of a polygon when holes are cut from it. The stretches of the holes' contours that
 * lie inside it are joined up along its edge, so the result has no doubled edges to show as
 * hairlines. */
#ifndef KINRENDER_DRAW_POLYGON_SUBTRACT_H
#define KINRENDER_DRAW_POLYGON_SUBTRACT_H

#include "draw/contours.h"

/* Where a contour crosses the polygon's edge. */
typedef struct {
    Vec2 point;
    double along_contour, along_polygon; /* the number of an edge, plus the share of it */
    int32_t inlet;
    bool is_exit;
} Crossing;

/* A stretch of a contour inside the polygon. From its exit the polygon's edge leads to the entry of
 * the next. */
typedef struct {
    Span points;
    double exit, next_entry; /* along the polygon, counting laps */
    int32_t next;
    bool is_used;
} Inlet;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    Polygon2 points;
    ARRAY(Rect) runs; /* the boxes of the polygon's edges, a few at a time */
    ARRAY(Inlet) inlets;
    ARRAY(Crossing) crossings;
} PolygonSubtractor;

/* Adds the contours of what is left, which wind as the polygon does. The outer contours of the
 * holes have a negative area. What is left of one that crosses itself is right by the even-odd
 * rule. Running out of memory shows in the result. */
void polygon_subtract(PolygonSubtractor *cutter, Loop polygon, const Contours *holes,
                      Contours *out);

void polygon_subtractor_free(PolygonSubtractor *cutter);

#endif
