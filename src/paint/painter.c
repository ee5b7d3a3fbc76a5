#include "paint/painter.h"

#include "paint/slices.h"
#include "paint/trace.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE_BYTES = 64,
    FILL_PIXELS = 16
};

struct Painter {
    PictureFormat format;
    int band_count;
    DrawList *slices, *earlier_slices;
    bool has_slices, has_earlier_slices;
    uint32_t *pixels;
    cairo_surface_t *surface;
    cairo_t *cairo;
};

PictureFormat picture_format(const DrawList *list) {
    const bool is_opaque =
        color_level(list->top.alpha) == 255 && color_level(list->bottom.alpha) == 255;
    return (PictureFormat){list->width, list->height, !is_opaque};
}

static bool create_surface(Painter *painter) {
    const int width = painter->format.width;
    const int rows = band_height(painter->format);
    const size_t lines = (size_t)width * (size_t)rows * sizeof(uint32_t) / CACHE_LINE_BYTES + 1;
    painter->pixels = aligned_alloc(CACHE_LINE_BYTES, lines * CACHE_LINE_BYTES);
    if (painter->pixels == NULL) {
        return false;
    }
    painter->surface = cairo_image_surface_create_for_data(
        (unsigned char *)painter->pixels, CAIRO_FORMAT_ARGB32, width, rows, 4 * width);
    painter->cairo = cairo_create(painter->surface);
    return cairo_status(painter->cairo) == CAIRO_STATUS_SUCCESS;
}

Painter *painter_create(PictureFormat format) {
    Painter *painter = calloc(1, sizeof *painter);
    if (painter == NULL) {
        return NULL;
    }
    painter->format = format;
    painter->band_count = band_count(format);
    painter->slices = calloc((size_t)painter->band_count, sizeof(DrawList));
    painter->earlier_slices = calloc((size_t)painter->band_count, sizeof(DrawList));
    if (painter->slices == NULL || painter->earlier_slices == NULL || !create_surface(painter)) {
        painter_destroy(painter);
        return NULL;
    }
    return painter;
}

static void free_slices(DrawList *slices, int count) {
    for (int i = 0; slices != NULL && i < count; i++) {
        drawlist_free(&slices[i]);
    }
    free(slices);
}

void painter_destroy(Painter *painter) {
    if (painter == NULL) {
        return;
    }
    cairo_destroy(painter->cairo);
    cairo_surface_destroy(painter->surface);
    free(painter->pixels);
    free_slices(painter->slices, painter->band_count);
    free_slices(painter->earlier_slices, painter->band_count);
    free(painter);
}

bool painter_begin(Painter *painter, const DrawList *list) {
    DrawList *spare = painter->earlier_slices;
    painter->earlier_slices = painter->slices;
    painter->has_earlier_slices = painter->has_slices;
    painter->slices = spare;
    painter->has_slices =
        slices_cut(list, band_height(painter->format), painter->slices, painter->band_count);
    return painter->has_slices;
}

bool painter_band_repeats(const Painter *painter, int index) {
    return painter->has_earlier_slices &&
           slices_equal(&painter->slices[index], &painter->earlier_slices[index]);
}

static Color premultiplied(Color color) {
    return (Color){color.red * color.alpha, color.green * color.alpha, color.blue * color.alpha,
                   color.alpha};
}

/* Blending after premultiplying lets a colour fade to `transparent` without turning grey. */
static uint32_t background_pixel(const DrawList *list, int y) {
    const double share = list->height > 1 ? (double)y / (list->height - 1) : 0;
    const Color color = color_mix(premultiplied(list->top), premultiplied(list->bottom), share);
    return color_level(color.alpha) << 24 | color_level(color.red) << 16 |
           color_level(color.green) << 8 | color_level(color.blue);
}

static void fill_row(uint32_t *row, size_t width, uint32_t pixel) {
    size_t x = 0;
    for (; x + FILL_PIXELS <= width; x += FILL_PIXELS) {
        for (size_t i = 0; i < FILL_PIXELS; i++) {
            row[x + i] = pixel;
        }
    }
    for (; x < width; x++) {
        row[x] = pixel;
    }
}

bool painter_paint_band(Painter *painter, int index, Band *out) {
    const DrawList *slice = &painter->slices[index];
    const size_t width = (size_t)painter->format.width;
    *out = band_at(painter->format, index);
    out->pixels = painter->pixels;
    for (int y = 0; y < out->rows; y++) {
        fill_row(painter->pixels + (size_t)y * width, width, background_pixel(slice, out->top + y));
    }
    cairo_surface_mark_dirty(painter->surface);
    trace_items(painter->cairo, slice, false);
    cairo_surface_flush(painter->surface);
    return cairo_status(painter->cairo) == CAIRO_STATUS_SUCCESS;
}

void painter_describe(Buffer *out) {
    buffer_printf(out, "cairo %s", cairo_version_string());
}
