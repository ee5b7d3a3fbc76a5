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

static void append_pixels(DrawList *list, const DrawList *over, PixelLayer layer) {
    uint32_t *pixels = drawlist_pixels(list, layer.left, layer.top, layer.width, layer.height);
    if (pixels != NULL) {
        memcpy(pixels, over->pixels.items + layer.first,
               (size_t)layer.width * (size_t)layer.height * sizeof *pixels);
    }
}

void drawlist_append(DrawList *list, const DrawList *over) {
    for (size_t i = 0; i < over->items.count; i++) {
        const DrawItem *item = &over->items.items[i];
        if (item->style.mode == DRAW_PIXELS) {
            append_pixels(list, over, item->layer);
            continue;
        }
        drawlist_begin(list, item->style);
        for (int32_t c = 0; c < item->contours.count; c++) {
            const Span contour = over->contours.items[item->contours.first + c];
            drawlist_contour(list, over->points.items + contour.first, (size_t)contour.count);
        }
    }
    list->failed = list->failed || over->failed;
}

void drawlist_free(DrawList *list) {
    free(list->items.items);
    free(list->contours.items);
    free(list->points.items);
    free(list->pixels.items);
    *list = (DrawList){0};
}
