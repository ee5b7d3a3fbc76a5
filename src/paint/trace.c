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

void trace_items(cairo_t *cairo, const DrawList *list, Span items, bool seal_seams) {
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    for (int32_t i = items.first; i < items.first + items.count; i++) {
        const DrawItem *item = &list->items.items[i];
        if (item->contours.count > 0) {
            trace_contours(cairo, list, item);
            paint_path(cairo, &item->style, seal_seams);
        }
    }
}
