/* A picture as flat-coloured outlines in pixels, to be painted in order. A zeroed list is empty.
 * Running out of memory sets `failed` and drops all that follows. Every point must be finite, and
 * within DRAW_REACH_PX of the image: further out, cairo draws edges wrongly. */
#ifndef KINRENDER_DRAW_DRAWLIST_H
#define KINRENDER_DRAW_DRAWLIST_H

#include "base/color.h"
#include "draw/polygon2.h"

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
    DRAW_GROUP_END,   /* drawlist_end_group; the colour's alpha is the group's opacity */
    DRAW_CLIP_START,  /* drawlist_place; the layer is the rectangle to keep, and has no pixels */
    DRAW_CLIP_END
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

/* 1 for an item that starts a group or a clip, -1 for one that ends it, and else 0. */
static inline int draw_item_nesting(const DrawItem *item) {
    const DrawMode mode = item->style.mode;
    return (mode == DRAW_GROUP_START || mode == DRAW_CLIP_START) -
           (mode == DRAW_GROUP_END || mode == DRAW_CLIP_END);
}

/* The nearest of the 256 levels of a channel; 0 for NaN. */
static inline uint32_t color_level(float channel) {
    return (uint32_t)(lesser(greater(0, channel), 1) * 255 + 0.5);
}

/* The background of a row, as a layer's pixel. */
uint32_t drawlist_background_pixel(const DrawList *list, int row);

/* Holds all that those items paint. */
Rect drawlist_bounds(const DrawList *list, Span items);

/* The items between one that starts a group or a clip and the one that ends it. */
Span drawlist_nested_items(const DrawList *list, int32_t start);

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

/* The same for some of them, moved. Layers and clips move only by whole pixels. */
void drawlist_append_moved(DrawList *list, const DrawList *over, Span items, Vec2 offset_px);

/* Paints a whole picture, with its background and cut to its size, with its top left corner at a
 * whole pixel. It must lie within the image. */
void drawlist_place(DrawList *list, const DrawList *panel, Vec2 corner_px);

/* Keeps the items between these two within a rectangle. */
void drawlist_start_clip(DrawList *list, PixelLayer rectangle);
void drawlist_end_clip(DrawList *list);

void drawlist_free(DrawList *list);

#endif
