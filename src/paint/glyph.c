#include "paint/glyph.h"

#include <cairo.h>
#include <stdlib.h>

/* cairo's font has capitals 0.58 of its size, where most fonts have about 0.7. */
#define BUILTIN_ENLARGEMENT 1.2

#define MIN_TRACING_SIZE_PX 48.0
#define MAX_TRACING_SIZE_PX 1024.0

void glyph_reset(Glyph *glyph) {
    glyph->points.count = 0;
    glyph->contours.count = 0;
    glyph->advance = 0;
}

void glyph_move_to(Glyph *glyph, Vec2 point) {
    if (!ARRAY_PUSH(&glyph->contours, (Span){.first = (int32_t)glyph->points.count})) {
        glyph->failed = true;
    }
    glyph_line_to(glyph, point);
}

void glyph_line_to(Glyph *glyph, Vec2 point) {
    if (glyph->contours.count == 0 || !ARRAY_PUSH(&glyph->points, point)) {
        glyph->failed = true;
        return;
    }
    glyph->contours.items[glyph->contours.count - 1].count++;
}

void glyph_free(Glyph *glyph) {
    free(glyph->points.items);
    free(glyph->contours.items);
    *glyph = (Glyph){0};
}

static void select_builtin_font(cairo_t *cairo, double size_px) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(cairo, "@cairo:", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, size_px);
}

static void copy_path(const cairo_path_t *path, double scale, Glyph *out) {
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        if (step->header.type == CAIRO_PATH_MOVE_TO) {
            glyph_move_to(out, (Vec2){step[1].point.x * scale, step[1].point.y * scale});
        } else if (step->header.type == CAIRO_PATH_LINE_TO) {
            glyph_line_to(out, (Vec2){step[1].point.x * scale, step[1].point.y * scale});
        }
    }
}

void builtin_font_glyph(uint32_t character, double size_px, Glyph *out) {
    const char text[] = {(char)character, '\0'};
    const double tracing_px = clamp(size_px, MIN_TRACING_SIZE_PX, MAX_TRACING_SIZE_PX);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cairo = cairo_create(surface);
    cairo_text_extents_t extents;
    select_builtin_font(cairo, tracing_px * BUILTIN_ENLARGEMENT);
    cairo_text_extents(cairo, text, &extents);
    cairo_text_path(cairo, text);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    glyph_reset(out);
    copy_path(path, 1 / tracing_px, out);
    out->advance = extents.x_advance / tracing_px;
    out->failed = out->failed || path->status != CAIRO_STATUS_SUCCESS;
    cairo_path_destroy(path);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
}
