#include "paint/painter.h"

#include "paint/slices.h"
#include "paint/trace.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE_BYTES = 64,
    FILL_PIXELS = 16,
    LEAST_UNDERLAY_POINTS = 32,   /* fewer are painted sooner than a band is copied */
    MAX_UNDERLAY_BYTES = 40 << 20 /* enough for 4K */
};

/* A band's pixels after its first few items. While the camera is still, those are the sky and the
 * ground, which are then painted once. */
typedef struct {
    int32_t item_count; /* 0 when there is none */
    uint32_t *pixels;
} Underlay;

typedef struct {
    int32_t shared_items; /* with the band of the picture before, or -1 */
    int32_t row_items;    /* the first so many only colour whole rows */
    Underlay underlay;
} BandMemory;

struct Painter {
    PictureFormat format;
    int band_count;
    DrawList *slices, *earlier_slices;
    bool has_slices;
    BandMemory *bands;
    size_t underlay_bytes;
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
    painter->bands = calloc((size_t)painter->band_count, sizeof(BandMemory));
    if (painter->slices == NULL || painter->earlier_slices == NULL || painter->bands == NULL ||
        !create_surface(painter)) {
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
    for (int i = 0; painter->bands != NULL && i < painter->band_count; i++) {
        free(painter->bands[i].underlay.pixels);
    }
    free(painter->bands);
    free(painter);
}

/* The rows that an item paints over from side to side, or none if it is any other item. */
static Span rows_filled(const DrawList *slice, int32_t index) {
    const DrawItem *item = &slice->items.items[index];
    if (item->style.mode != DRAW_NONZERO || item->contours.count != 1 ||
        color_level(item->style.color.alpha) != 255) {
        return (Span){0};
    }
    const Span contour = slice->contours.items[item->contours.first];
    const Vec2 *points = slice->points.items + contour.first;
    if (contour.count != 4) {
        return (Span){0};
    }
    const double top = floor(points[0].y);
    const double bottom = floor(points[2].y);
    const Vec2 corners[] = {{0, top}, {slice->width, top}, {slice->width, bottom}, {0, bottom}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (points[i].x != corners[i].x || points[i].y != corners[i].y) {
            return (Span){0};
        }
    }
    return (Span){(int32_t)top, (int32_t)greater(bottom - top, 0)};
}

static int32_t count_row_items(const DrawList *slice) {
    int32_t count = 0;
    while ((size_t)count < slice->items.count && rows_filled(slice, count).count > 0) {
        count++;
    }
    return count;
}

bool painter_begin(Painter *painter, const DrawList *list) {
    const bool has_earlier = painter->has_slices;
    DrawList *spare = painter->earlier_slices;
    painter->earlier_slices = painter->slices;
    painter->slices = spare;
    painter->has_slices =
        slices_cut(list, band_height(painter->format), painter->slices, painter->band_count);
    for (int i = 0; painter->has_slices && i < painter->band_count; i++) {
        BandMemory *band = &painter->bands[i];
        band->shared_items =
            has_earlier ? slices_shared_items(&painter->slices[i], &painter->earlier_slices[i])
                        : -1;
        band->row_items = count_row_items(&painter->slices[i]);
        if (band->underlay.item_count > band->shared_items) {
            band->underlay.item_count = 0;
        }
    }
    return painter->has_slices;
}

bool painter_band_repeats(const Painter *painter, int index) {
    const size_t count = painter->slices[index].items.count;
    return painter->bands[index].shared_items == (int32_t)count &&
           painter->earlier_slices[index].items.count == count;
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

/* The sky and the floor cover the background with whole rows, so each row is filled only once, in
 * the colour that it ends with. */
static void paint_rows(Painter *painter, const DrawList *slice, const Band *band) {
    uint32_t colors[MAX_BAND_ROWS];
    for (int y = 0; y < band->rows; y++) {
        colors[y] = drawlist_background_pixel(slice, band->top + y);
    }
    for (int32_t i = 0; i < painter->bands[band->index].row_items; i++) {
        const Span rows = rows_filled(slice, i);
        const Color color = slice->items.items[i].style.color;
        const uint32_t pixel = 0xff000000U | color_level(color.red) << 16 |
                               color_level(color.green) << 8 | color_level(color.blue);
        for (int y = rows.first > 0 ? rows.first : 0; y < rows.first + rows.count && y < band->rows;
             y++) {
            colors[y] = pixel;
        }
    }
    const size_t width = (size_t)painter->format.width;
    for (int y = 0; y < band->rows; y++) {
        fill_row(painter->pixels + (size_t)y * width, width, colors[y]);
    }
}

static void paint_items(Painter *painter, const DrawList *slice, int32_t first, int32_t end) {
    cairo_surface_mark_dirty(painter->surface);
    trace_items(painter->cairo, slice, (Span){first, end - first}, false);
    cairo_surface_flush(painter->surface);
}

static int32_t points_before(const DrawList *slice, int32_t item) {
    const size_t contour = (size_t)item < slice->items.count
                               ? (size_t)slice->items.items[item].contours.first
                               : slice->contours.count;
    return contour < slice->contours.count ? slice->contours.items[contour].first
                                           : (int32_t)slice->points.count;
}

/* An underlay only saves time, so one that cannot be had is done without. */
static bool wants_new_underlay(Painter *painter, int index, int32_t painted, size_t band_bytes) {
    const DrawList *slice = &painter->slices[index];
    BandMemory *band = &painter->bands[index];
    Underlay *underlay = &band->underlay;
    if (band->shared_items <= painted ||
        points_before(slice, band->shared_items) - points_before(slice, painted) <
            LEAST_UNDERLAY_POINTS) {
        return false;
    }
    if (underlay->pixels == NULL && painter->underlay_bytes + band_bytes <= MAX_UNDERLAY_BYTES) {
        underlay->pixels = malloc(band_bytes);
        painter->underlay_bytes += band_bytes;
    }
    return underlay->pixels != NULL;
}

bool painter_paint_band(Painter *painter, int index, Band *out) {
    const DrawList *slice = &painter->slices[index];
    const size_t width = (size_t)painter->format.width;
    Underlay *underlay = &painter->bands[index].underlay;
    *out = band_at(painter->format, index);
    out->pixels = painter->pixels;
    const size_t band_bytes = (size_t)out->rows * width * sizeof *painter->pixels;
    int32_t painted = underlay->item_count;
    if (painted > 0) {
        memcpy(painter->pixels, underlay->pixels, band_bytes);
    } else {
        paint_rows(painter, slice, out);
        painted = painter->bands[index].row_items;
    }
    if (wants_new_underlay(painter, index, painted, band_bytes)) {
        paint_items(painter, slice, painted, painter->bands[index].shared_items);
        painted = underlay->item_count = painter->bands[index].shared_items;
        memcpy(underlay->pixels, painter->pixels, band_bytes);
    }
    paint_items(painter, slice, painted, (int32_t)slice->items.count);
    return cairo_status(painter->cairo) == CAIRO_STATUS_SUCCESS;
}

void painter_describe(Buffer *out) {
    buffer_printf(out, "cairo %s", cairo_version_string());
}
