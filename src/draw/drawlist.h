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
    DRAW_STROKE,

    /* Items of these modes have no contours, and are made by the functions named. */
    DRAW_PIXELS,      /* drawlist_pixels */
    DRAW_GROUP_START, /* drawlist_start_group */
    DRAW_GROUP_END    /* drawlist_end_group; the colour's alpha is the group's opacity */
} DrawMode;

typedef struct {
    DrawMode mode;
    Color color;
    bool hard_edges; /* no antialiasing, so that neighbours meet without a seam */
    bool is_faint;   /* against what lies behind, so that coarse antialiasing will do */
    double width_px; /* of a stroke, whose caps and joins are round */
} DrawStyle;

/* A rectangle of whole pixels. */
typedef struct {
    int32_t left, top, width, height;
    int32_t first; /* of the list's pixels, where its rows lie one after another */
} PixelLayer;

/* A fill closes each contour; a stroke leaves it open. */
typedef struct {
    DrawStyle style;
    Span contours;
    PixelLayer layer; /* of DRAW_PIXELS */
} DrawItem;

typedef struct {
    int width, height;
    Color top, bottom; /* the background, blended row by row */
    ARRAY(DrawItem) items;
    ARRAY(Span) contours; /* of points */
    ARRAY(Vec2) points;
    ARRAY(uint32_t) pixels; /* 0xAARRGGBB, premultiplied */
    bool failed;
} DrawList;

static inline bool draw_item_is_path(const DrawItem *item) {
    return item->style.mode <= DRAW_STROKE;
}

/* Starts a new picture, and keeps the memory of the last. */
void drawlist_reset(DrawList *list, int width, int height, Color top, Color bottom);

/* Starts an item, which the contours that follow belong to. One left empty is dropped. */
void drawlist_begin(DrawList *list, DrawStyle style);
void drawlist_contour(DrawList *list, const Vec2 *points_px, size_t count);

/* Adds a layer of pixels, to be composited over what comes before, and returns its rows for the
 * caller to fill. They last until the list next changes. The rectangle lies within the image. NULL
 * for an empty one, or when memory runs out. */
uint32_t *drawlist_pixels(DrawList *list, int left, int top, int width, int height);

/* The items between these two are painted on a clear sheet, which is then composited with that
 * opacity: they fade as one. Groups may nest. One left empty is dropped. */
void drawlist_start_group(DrawList *list);
void drawlist_end_group(DrawList *list, double opacity);

/* Paints the items of another list over these. */
void drawlist_append(DrawList *list, const DrawList *over);

void drawlist_free(DrawList *list);

#endif
