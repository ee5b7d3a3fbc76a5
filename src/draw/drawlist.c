#include "draw/drawlist.h"

#include <stdlib.h>
#include <string.h>

void drawlist_reset(DrawList *list, int width, int height, Color top, Color bottom) {
    list->width = width;
    list->height = height;
    list->top = top;
    list->bottom = bottom;
    list->items.count = 0;
    list->contours.count = 0;
    list->points.count = 0;
    list->pixels.count = 0;
    list->failed = false;
}

static DrawItem *last_item(DrawList *list) {
    return list->items.count > 0 ? &list->items.items[list->items.count - 1] : NULL;
}

static void drop_empty_path(DrawList *list) {
    const DrawItem *last = last_item(list);
    if (last != NULL && draw_item_is_path(last) && last->contours.count == 0) {
        list->items.count--;
    }
}

void drawlist_begin(DrawList *list, DrawStyle style) {
    drop_empty_path(list);
    const DrawItem item = {.style = style, .contours = {.first = (int32_t)list->contours.count}};
    if (!ARRAY_PUSH(&list->items, item)) {
        list->failed = true;
    }
}

void drawlist_contour(DrawList *list, const Vec2 *points_px, size_t count) {
    if (list->failed || count < 2) {
        return;
    }
    const size_t total = list->points.count + count;
    const Span contour = {(int32_t)list->points.count, (int32_t)count};
    if (total > INT32_MAX || !ARRAY_RESERVE(&list->points, total) ||
        !ARRAY_PUSH(&list->contours, contour)) {
        list->failed = true;
        return;
    }
    memcpy(list->points.items + list->points.count, points_px, count * sizeof *points_px);
    list->points.count = total;
    list->items.items[list->items.count - 1].contours.count++;
}

uint32_t *drawlist_pixels(DrawList *list, int left, int top, int width, int height) {
    if (width <= 0 || height <= 0) {
        return NULL;
    }
    const size_t first = list->pixels.count;
    const size_t total = first + (size_t)width * (size_t)height;
    drawlist_begin(list, (DrawStyle){.mode = DRAW_PIXELS});
    if (list->failed || total > INT32_MAX || !ARRAY_RESERVE(&list->pixels, total)) {
        list->failed = true;
        return NULL;
    }
    last_item(list)->layer = (PixelLayer){left, top, width, height, (int32_t)first};
    list->pixels.count = total;
    return list->pixels.items + first;
}

void drawlist_start_group(DrawList *list) {
    drawlist_begin(list, (DrawStyle){.mode = DRAW_GROUP_START});
}

void drawlist_end_group(DrawList *list, double opacity) {
    drop_empty_path(list);
    const DrawItem *last = last_item(list);
    if (last != NULL && last->style.mode == DRAW_GROUP_START) {
        list->items.count--;
    } else {
        drawlist_begin(list, (DrawStyle){.mode = DRAW_GROUP_END, .color.alpha = (float)opacity});
    }
}

void drawlist_start_clip(DrawList *list, PixelLayer rectangle) {
    drawlist_begin(list, (DrawStyle){.mode = DRAW_CLIP_START});
    if (!list->failed) {
        last_item(list)->layer = rectangle;
    }
}

void drawlist_end_clip(DrawList *list) {
    drawlist_begin(list, (DrawStyle){.mode = DRAW_CLIP_END});
}

static void append_item(DrawList *list, const DrawList *over, const DrawItem *item,
                        Vec2 offset_px) {
    PixelLayer layer = item->layer;
    layer.left += (int32_t)offset_px.x;
    layer.top += (int32_t)offset_px.y;
    if (item->style.mode == DRAW_CLIP_START) {
        drawlist_start_clip(list, layer);
    } else if (item->style.mode == DRAW_PIXELS) {
        uint32_t *pixels = drawlist_pixels(list, layer.left, layer.top, layer.width, layer.height);
        if (pixels != NULL) {
            memcpy(pixels, over->pixels.items + layer.first,
                   (size_t)layer.width * (size_t)layer.height * sizeof *pixels);
        }
    } else {
        drawlist_begin(list, item->style);
    }
    for (int32_t c = 0; c < item->contours.count; c++) {
        const Span contour = over->contours.items[item->contours.first + c];
        drawlist_contour(list, over->points.items + contour.first, (size_t)contour.count);
    }
}

void drawlist_append_moved(DrawList *list, const DrawList *over, Span items, Vec2 offset_px) {
    const size_t first_point = list->points.count;
    for (int32_t i = items.first; i < items.first + items.count; i++) {
        append_item(list, over, &over->items.items[i], offset_px);
    }
    const bool moves = offset_px.x != 0 || offset_px.y != 0;
    for (size_t i = first_point; moves && i < list->points.count; i++) {
        list->points.items[i] = vec2_add(list->points.items[i], offset_px);
    }
    list->failed = list->failed || over->failed;
}

void drawlist_append(DrawList *list, const DrawList *over) {
    drawlist_append_moved(list, over, (Span){0, (int32_t)over->items.count}, (Vec2){0, 0});
}

static Color premultiplied(Color color) {
    return (Color){color.red * color.alpha, color.green * color.alpha, color.blue * color.alpha,
                   color.alpha};
}

/* Blending after premultiplying lets a colour fade to `transparent` without turning grey. */
uint32_t drawlist_background_pixel(const DrawList *list, int row) {
    const double share = list->height > 1 ? (double)row / (list->height - 1) : 0;
    const Color color = color_mix(premultiplied(list->top), premultiplied(list->bottom), share);
    return color_level(color.alpha) << 24 | color_level(color.red) << 16 |
           color_level(color.green) << 8 | color_level(color.blue);
}

static Color color_of_pixel(uint32_t pixel) {
    const float alpha = (float)(pixel >> 24);
    return (Color){(float)(pixel >> 16 & 255) / alpha, (float)(pixel >> 8 & 255) / alpha,
                   (float)(pixel & 255) / alpha, alpha / 255};
}

/* The background becomes a rectangle for each run of rows of one colour. */
static void place_background(DrawList *list, const DrawList *panel, Vec2 corner_px) {
    const double right = corner_px.x + panel->width;
    for (int first = 0, end = 0; first < panel->height; first = end) {
        const uint32_t pixel = drawlist_background_pixel(panel, first);
        do {
            end++;
        } while (end < panel->height && drawlist_background_pixel(panel, end) == pixel);
        if (pixel >> 24 > 0) {
            const double top = corner_px.y + first;
            const double bottom = corner_px.y + end;
            const Vec2 corners[] = {
                {corner_px.x, top}, {right, top}, {right, bottom}, {corner_px.x, bottom}};
            drawlist_begin(list, (DrawStyle){.color = color_of_pixel(pixel), .hard_edges = true});
            drawlist_contour(list, corners, COUNT_OF(corners));
        }
    }
}

void drawlist_place(DrawList *list, const DrawList *panel, Vec2 corner_px) {
    drawlist_start_clip(list, (PixelLayer){(int32_t)corner_px.x, (int32_t)corner_px.y, panel->width,
                                           panel->height, 0});
    place_background(list, panel, corner_px);
    drawlist_append_moved(list, panel, (Span){0, (int32_t)panel->items.count}, corner_px);
    drawlist_end_clip(list);
}

Rect drawlist_bounds(const DrawList *list, Span items) {
    Rect bounds = RECT_EMPTY;
    for (int32_t i = items.first; i < items.first + items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        const PixelLayer layer = item->layer;
        if (item->style.mode == DRAW_PIXELS) {
            bounds =
                rect_around(bounds, (Rect){{layer.left, layer.top},
                                           {layer.left + layer.width, layer.top + layer.height}});
        }
        for (int32_t c = 0; c < item->contours.count; c++) {
            const Span contour = list->contours.items[item->contours.first + c];
            const Loop loop = {list->points.items + contour.first, (size_t)contour.count};
            bounds = rect_around(bounds, rect_grown(loop_bounds(loop), 0.5 * item->style.width_px));
        }
    }
    return bounds;
}

Span drawlist_nested_items(const DrawList *list, int32_t start) {
    int32_t end = start;
    for (int open = 1; open > 0;) {
        open += draw_item_nesting(&list->items.items[++end]);
    }
    return (Span){start + 1, end - start - 1};
}

void drawlist_free(DrawList *list) {
    free(list->items.items);
    free(list->contours.items);
    free(list->points.items);
    free(list->pixels.items);
    *list = (DrawList){0};
}
