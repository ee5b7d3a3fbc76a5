#include "paint/slices.h"

#include "paint/stroke.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    double top, bottom;
} Rows;

static Rows rows_reached(const Vec2 *points, int32_t count) {
    Rows rows = {points[0].y, points[0].y};
    for (int32_t i = 1; i < count; i++) {
        rows.top = lesser(rows.top, points[i].y);
        rows.bottom = greater(rows.bottom, points[i].y);
    }
    return rows;
}

static bool are_beyond(Rows band, double a, double b, double c) {
    return (a < band.top && b < band.top && c < band.top) ||
           (a > band.bottom && b > band.bottom && c > band.bottom);
}

/* A corner is left out when it and both its neighbours lie on one side of the band: the
 * edge that then joins them misses the band as well. */
static void add_contour(DrawList *slice, const Vec2 *points, int32_t count, Rows band) {
    const size_t first = slice->points.count;
    if (slice->failed || !ARRAY_RESERVE(&slice->points, first + (size_t)count)) {
        slice->failed = true;
        return;
    }
    Vec2 *kept = slice->points.items + first;
    int32_t kept_count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i == 0 || i == count - 1 ||
            !are_beyond(band, points[i - 1].y, points[i].y, points[i + 1].y)) {
            kept[kept_count++] = (Vec2){points[i].x, points[i].y - band.top};
        }
    }
    slice->points.count += (size_t)kept_count;
    slice->failed = !ARRAY_PUSH(&slice->contours, (Span){(int32_t)first, kept_count});
}

/* Makes an item of the contours that the slice has gained since its last item. */
static void close_item(DrawList *slice, const DrawStyle *style) {
    const Span last =
        slice->items.count > 0 ? slice->items.items[slice->items.count - 1].contours : (Span){0};
    const int32_t first = last.first + last.count;
    const DrawItem item = {.style = *style,
                           .contours = {first, (int32_t)slice->contours.count - first}};
    if (item.contours.count > 0 && !ARRAY_PUSH(&slice->items, item)) {
        slice->failed = true;
    }
}

static void cut_path(const DrawList *list, const DrawItem *item, int band_rows, Stroker *stroker,
                     DrawList *slices) {
    DrawStyle style = item->style;
    style.mode = style.mode == DRAW_STROKE ? DRAW_NONZERO : style.mode;
    int first_used = INT32_MAX;
    int last_used = -1;
    for (int32_t c = 0; c < item->contours.count; c++) {
        const Span contour = list->contours.items[item->contours.first + c];
        const Vec2 *points = list->points.items + contour.first;
        int32_t count = contour.count;
        if (item->style.mode == DRAW_STROKE) {
            if (!stroker_outline(stroker, points, (size_t)count, style.width_px)) {
                slices[0].failed = true;
                return;
            }
            points = stroker->outline.items;
            count = (int32_t)stroker->outline.count;
        }
        const Rows rows = rows_reached(points, count);
        if (!(rows.bottom > 0 && rows.top < list->height)) {
            continue;
        }
        const int first = (int)greater(rows.top, 0) / band_rows;
        const int last = (int)lesser(rows.bottom, list->height - 1) / band_rows;
        for (int b = first; b <= last; b++) {
            const Rows band = {b * band_rows, (b + 1) * band_rows};
            add_contour(&slices[b], points, count, band);
        }
        first_used = first < first_used ? first : first_used;
        last_used = last > last_used ? last : last_used;
    }
    for (int b = first_used; b <= last_used; b++) {
        close_item(&slices[b], &style);
    }
}

static void cut_pixels(const DrawList *list, PixelLayer layer, int band_rows, DrawList *slices) {
    const int end = layer.top + layer.height;
    for (int top = layer.top; top < end;) {
        const int band = top / band_rows;
        const int next = (band + 1) * band_rows < end ? (band + 1) * band_rows : end;
        const size_t width = (size_t)layer.width;
        uint32_t *pixels = drawlist_pixels(&slices[band], layer.left, top - band * band_rows,
                                           layer.width, next - top);
        if (pixels != NULL) {
            memcpy(pixels, list->pixels.items + layer.first + (size_t)(top - layer.top) * width,
                   (size_t)(next - top) * width * sizeof *pixels);
        }
        top = next;
    }
}

/* Copies an item that starts or ends a group or a clip to the slice of a band. */
static void copy_nesting(const DrawItem *item, int top, DrawList *slice) {
    if (item->style.mode == DRAW_GROUP_END) {
        drawlist_end_group(slice, item->style.color.alpha);
    } else if (item->style.mode == DRAW_CLIP_START) {
        PixelLayer rectangle = item->layer;
        rectangle.top -= top;
        drawlist_start_clip(slice, rectangle);
    } else {
        drawlist_begin(slice, item->style);
    }
}

bool slices_cut(const DrawList *list, int band_rows, DrawList *slices, int count) {
    for (int b = 0; b < count; b++) {
        drawlist_reset(&slices[b], list->width, list->height, list->top, list->bottom);
    }
    Stroker stroker = {0};
    for (size_t i = 0; i < list->items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        if (draw_item_is_path(item)) {
            cut_path(list, item, band_rows, &stroker, slices);
        } else if (item->style.mode == DRAW_PIXELS) {
            cut_pixels(list, item->layer, band_rows, slices);
        } else {
            for (int b = 0; b < count; b++) {
                copy_nesting(item, b * band_rows, &slices[b]);
            }
        }
    }
    free(stroker.corners.items);
    free(stroker.outline.items);
    bool failed = list->failed;
    for (int b = 0; b < count; b++) {
        failed = failed || slices[b].failed;
    }
    return !failed;
}

static bool styles_equal(const DrawStyle *a, const DrawStyle *b) {
    return a->mode == b->mode && a->hard_edges == b->hard_edges && a->is_faint == b->is_faint &&
           color_equal(a->color, b->color);
}

/* Both items follow equal ones, so their contours and points start at the same places. */
static bool items_equal(const DrawList *first, const DrawList *second, size_t index) {
    const DrawItem *a = &first->items.items[index];
    const DrawItem *b = &second->items.items[index];
    if (a->contours.count != b->contours.count || !styles_equal(&a->style, &b->style) ||
        memcmp(&a->layer, &b->layer, sizeof a->layer) != 0) {
        return false;
    }
    if (a->style.mode == DRAW_PIXELS) {
        const PixelLayer layer = a->layer;
        return memcmp(first->pixels.items + layer.first, second->pixels.items + layer.first,
                      (size_t)layer.width * (size_t)layer.height * sizeof(uint32_t)) == 0;
    }
    if (a->contours.count == 0) {
        return true;
    }
    const Span *contours = first->contours.items + a->contours.first;
    if (memcmp(contours, second->contours.items + b->contours.first,
               (size_t)a->contours.count * sizeof(Span)) != 0) {
        return false;
    }
    const Span last = contours[a->contours.count - 1];
    const size_t point_count = (size_t)(last.first + last.count - contours[0].first);
    return memcmp(first->points.items + contours[0].first, second->points.items + contours[0].first,
                  point_count * sizeof(Vec2)) == 0;
}

int32_t slices_shared_items(const DrawList *first, const DrawList *second) {
    if (!color_equal(first->top, second->top) || !color_equal(first->bottom, second->bottom)) {
        return -1;
    }
    size_t count = 0;
    int open_groups = 0;
    for (size_t i = 0;
         i < first->items.count && i < second->items.count && items_equal(first, second, i); i++) {
        open_groups += draw_item_nesting(&first->items.items[i]);
        count = open_groups == 0 ? i + 1 : count;
    }
    return (int32_t)count;
}
