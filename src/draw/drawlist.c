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
    list->failed = false;
}

void drawlist_begin(DrawList *list, DrawStyle style) {
    if (list->items.count > 0 && list->items.items[list->items.count - 1].contours.count == 0) {
        list->items.count--;
    }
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

void drawlist_append(DrawList *list, const DrawList *over) {
    for (size_t i = 0; i < over->items.count; i++) {
        const DrawItem *item = &over->items.items[i];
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
    *list = (DrawList){0};
}
