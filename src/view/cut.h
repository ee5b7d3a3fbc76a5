/* What is left of a convex polygon when holes are cut from it. The stretches of the holes' contours
 * that lie inside it are joined up along its edge, so the result has no doubled edges to show as
 * hairlines, and winds once round what is left. */
#ifndef KINRENDER_VIEW_CUT_H
#define KINRENDER_VIEW_CUT_H

#include "view/march.h"

/* Where a contour crosses the polygon's edge: the number of that edge, plus the share of it. */
typedef struct {
    double place;
    int32_t stretch;
    bool is_exit;
} Crossing;

typedef struct {
    Span points;
    int32_t exit; /* its place among the sorted crossings */
    bool is_used;
} Inlet;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    Path points;
    ARRAY(Inlet) inlets;
    ARRAY(Crossing) crossings;
} Cutter;

/* Adds the contours of what is left. Running out of memory shows there. */
void cut_convex(Cutter *cutter, Loop convex, const Contours *holes, Contours *out);

/* The same for any polygon, to be filled by the even-odd rule. */
void cut_polygon(Cutter *cutter, Loop polygon, const Contours *holes, Contours *out);

void cutter_free(Cutter *cutter);

#endif
