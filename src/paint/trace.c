#include "paint/trace.h"

#define SEAM_WIDTH_PX 1.0

/* cairo keeps the high byte of a 16-bit channel, so only whole levels come out as the nearest. */
static void set_color(cairo_t *cairo, Color color) {
    cairo_set_source_rgba(cairo, color_level(color.red) / 255.0, color_level(color.green) / 255.0,
                          color_level(color.blue) / 255.0, color_level(color.alpha) / 255.0);
}

static void trace_contours(cairo_t *cairo, const DrawList *list, const DrawItem *item) {
    for (int32_t c = 0; c < item->contours.count; c++) {
        const Span contour = list->contours.items[item->contours.first + c];
        const Vec2 *points = list->points.items + contour.first;
        cairo_move_to(cairo, points[0].x, points[0].y);
        for (int32_t i = 1; i < contour.count; i++) {
            cairo_line_to(cairo, points[i].x, points[i].y);
        }
        if (item->style.mode != DRAW_STROKE) {
            cairo_close_path(cairo);
        }
    }
}

static void paint_path(cairo_t *cairo, const DrawStyle *style, bool seal_seams) {
    const bool is_hard = style->hard_edges && !seal_seams;
    set_color(cairo, style->color);
    const cairo_antialias_t smooth =
        style->is_faint ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_DEFAULT;
    cairo_set_antialias(cairo, is_hard ? CAIRO_ANTIALIAS_NONE : smooth);
    if (style->mode == DRAW_STROKE) {
        cairo_set_line_width(cairo, style->width_px);
        cairo_stroke(cairo);
        return;
    }
    cairo_set_fill_rule(cairo, style->mode == DRAW_EVEN_ODD ? CAIRO_FILL_RULE_EVEN_ODD
                                                            : CAIRO_FILL_RULE_WINDING);
    if (seal_seams && style->hard_edges && color_level(style->color.alpha) == 255) {
        cairo_set_line_width(cairo, SEAM_WIDTH_PX);
        cairo_stroke_preserve(cairo);
    }
    cairo_fill(cairo);
}

static void paint_pixels(cairo_t *cairo, const DrawList *list, PixelLayer layer) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)(list->pixels.items + layer.first), CAIRO_FORMAT_ARGB32, layer.width,
        layer.height, 4 * layer.width);
    cairo_set_source_surface(cairo, surface, layer.left, layer.top);
    cairo_paint(cairo);
    cairo_surface_destroy(surface);
}

static void start_clip(cairo_t *cairo, double left, double top, double width, double height) {
    cairo_save(cairo);
    cairo_rectangle(cairo, left, top, width, height);
    cairo_clip(cairo);
}

/* cairo makes a group's sheet as large as the clip, so the clip is narrowed to its items. */
static void start_group(cairo_t *cairo, const DrawList *list, int32_t start) {
    const Rect bounds =
        rect_grown(drawlist_bounds(list, drawlist_nested_items(list, start)), SEAM_WIDTH_PX);
    const Vec2 corner = {floor(bounds.low.x), floor(bounds.low.y)};
    if (bounds.low.x < bounds.high.x) {
        start_clip(cairo, corner.x, corner.y, ceil(bounds.high.x) - corner.x,
                   ceil(bounds.high.y) - corner.y);
    } else {
        start_clip(cairo, 0, 0, 1, 1);
    }
    cairo_push_group(cairo);
}

static void end_group(cairo_t *cairo, float opacity) {
    cairo_pop_group_to_source(cairo);
    cairo_paint_with_alpha(cairo, color_level(opacity) / 255.0);
    cairo_restore(cairo);
}

void trace_items(cairo_t *cairo, const DrawList *list, Span items, bool seal_seams) {
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (int32_t i = items.first; i < items.first + items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        switch (item->style.mode) {
        case DRAW_NONZERO:
        case DRAW_EVEN_ODD:
        case DRAW_STROKE:
            if (item->contours.count > 0) {
                trace_contours(cairo, list, item);
                paint_path(cairo, &item->style, seal_seams);
            }
            break;
        case DRAW_PIXELS:
            paint_pixels(cairo, list, item->layer);
            break;
        case DRAW_GROUP_START:
            start_group(cairo, list, i);
            break;
        case DRAW_CLIP_START:
            start_clip(cairo, item->layer.left, item->layer.top, item->layer.width,
                       item->layer.height);
            break;
        case DRAW_CLIP_END:
            cairo_restore(cairo);
            break;
        case DRAW_GROUP_END:
            end_group(cairo, item->style.color.alpha);
            break;
        }
    }
}
