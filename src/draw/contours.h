/* A region of the image as closed contours. */
#ifndef KINRENDER_DRAW_CONTOURS_H
#define KINRENDER_DRAW_CONTOURS_H

#include "draw/polygon2.h"

/* Zeroed, it is empty. Running out of memory shows in contours_failed, and stays. */
typedef struct {
    Polygon2 points;
    ARRAY(Span) spans;
    bool failed;
} Contours;

static inline Loop contours_loop(const Contours *contours, size_t index) {
    return polygon2_part(&contours->points, contours->spans.items[index]);
}

static inline void contours_clear(Contours *contours) {
    contours->points.count = 0;
    contours->spans.count = 0;
}

static inline bool contours_failed(const Contours *contours) {
    return contours->failed || contours->points.failed;
}

/* Makes a contour of the points added since there were `first`, or drops them if they are few. */
void contours_close(Contours *contours, size_t first);

void contours_add(Contours *contours, Loop loop);

/* Every corner slows the rasterizer, so this leaves out those on a nearly straight run. */
void contours_add_simplified(Contours *contours, Loop loop);

/* Drops the contours that are too thin to show. cairo can paint a whole pixel where the two sides
 * of one cross by rounding. */
void contours_drop_slivers(Contours *contours);

/* Slides corners along their contours onto the lines between rows of pixels, where that hardly
 * changes the shape. cairo covers a row in one step unless a corner lies in it, and else in 15. */
void contours_settle(Contours *contours);

/* By the even-odd rule. */
bool contours_hold(const Contours *contours, Vec2 point);

void contours_free(Contours *contours);

#endif
