/* A picture as flat-coloured outlines in pixels, to be painted in order. A zeroed list is empty.
 * Running out of memory sets `failed` and drops all that follows. Every point must be finite, and
 * within DRAW_REACH_PX of the image: further out, cairo draws edges wrongly. */
#ifndef KINRENDER_DRAW_DRAWLIST_H
#define KINRENDER_DRAW_DRAWLIST_H

#include "base/array.h"
#include "base/color.h"
#include "base/vec.h"

enum {
    DRAW_REACH_PX = 8192
};

typedef enum {
    DRAW_NONZERO,
    DRAW_EVEN_ODD,
    DRAW_STROKE
} DrawMode;

typedef struct {
    DrawMode mode;
    Color color;
    bool hard_edges; /* no antialiasing, so that neighbours meet without a seam */
    bool is_faint;   /* against what lies behind, so that coarse antialiasing will do */
    double width_px; /* of a stroke, whose caps and joins are round */
} DrawStyle;

/* A fill closes each contour; a stroke leaves it open. */
typedef struct {
    DrawStyle style;
    Span contours;
} DrawItem;

typedef struct {
    int width, height;
    Color top, bottom; /* the background, blended row by row */
    ARRAY(DrawItem) items;
    ARRAY(Span) contours; /* of points */
    ARRAY(Vec2) points;
    bool failed;
} DrawList;

/* Starts a new picture, and keeps the memory of the last. */
void drawlist_reset(DrawList *list, int width, int height, Color top, Color bottom);

/* Starts an item, which the contours that follow belong to. One left empty is dropped. */
void drawlist_begin(DrawList *list, DrawStyle style);
void drawlist_contour(DrawList *list, const Vec2 *points_px, size_t count);

/* Paints the items of another list over these. */
void drawlist_append(DrawList *list, const DrawList *over);

void drawlist_free(DrawList *list);

#endif
