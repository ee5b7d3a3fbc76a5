/* The boundaries of the region of the image where a test holds: found on a grid by marching
 * squares, then sharpened with more tests, so that curves are smooth and corners stay corners. */
#ifndef KINRENDER_VIEW_MARCH_H
#define KINRENDER_VIEW_MARCH_H

#include "view/path.h"

typedef bool (*PointTest)(const void *context, Vec2 point_px);

/* Closed contours, which keep the region to their right as convex loops keep theirs to the left. */
typedef struct {
    Path points;
    ARRAY(Span) spans;
    bool failed;
} Contours;

/* The caller sets all but `rough`. The outermost nodes must be clear. Their marks are not the
 * test's, so the boundary next to them is only roughly placed. */
typedef struct {
    Vec2 origin, column_step, row_step;
    int columns, rows;
    ARRAY(uint8_t) marks; /* row by row: 1 where the test holds, else 0 */
    PointTest test;
    const void *context;
    Path rough;
} Net;

static inline Vec2 net_point(const Net *net, int column, int row) {
    return vec2_add_scaled(vec2_add_scaled(net->origin, net->column_step, column), net->row_step,
                           row);
}

/* Adds to the contours, and spoils the marks. */
void net_march(Net *net, Contours *out);

#endif
