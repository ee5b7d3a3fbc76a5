#include "paint/vector.h"

#include "base/table.h"
#include "paint/trace.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <stdlib.h>
#include <string.h>

static cairo_status_t on_write(void *closure, const unsigned char *bytes, unsigned int length) {
    Buffer *out = closure;
    buffer_append(out, bytes, length);
    return out->failed ? CAIRO_STATUS_NO_MEMORY : CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(const DrawList *list, VectorFormat format, Buffer *out) {
    if (format == VECTOR_SVG) {
        cairo_surface_t *svg =
            cairo_svg_surface_create_for_stream(on_write, out, list->width, list->height);
        cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
        return svg;
    }
    cairo_surface_t *pdf =
        cairo_pdf_surface_create_for_stream(on_write, out, list->width, list->height);
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATOR, "kinrender");
    /* cairo leaves out a date that it cannot read, and otherwise writes the present. */
    cairo_pdf_surface_set_metadata(pdf, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return pdf;
}

/* A clear end takes the other's hue, since these gradients blend before premultiplying. */
static void add_stop(cairo_pattern_t *gradient, double offset, Color color, Color other) {
    const Color hue = color.alpha > 0 ? color : other;
    cairo_pattern_add_color_stop_rgba(gradient, offset, hue.red, hue.green, hue.blue, color.alpha);
}

static void paint_background(cairo_t *cairo, const DrawList *list) {
    const Color top = list->top;
    if (top.alpha <= 0 && list->bottom.alpha <= 0) {
        return;
    }
    if (color_equal(top, list->bottom)) {
        cairo_set_source_rgba(cairo, top.red, top.green, top.blue, top.alpha);
    } else {
        cairo_pattern_t *gradient = cairo_pattern_create_linear(0, 0, 0, list->height);
        add_stop(gradient, 0, top, list->bottom);
        add_stop(gradient, 1, list->bottom, top);
        cairo_set_source(cairo, gradient);
        cairo_pattern_destroy(gradient);
    }
    cairo_rectangle(cairo, 0, 0, list->width, list->height);
    cairo_fill(cairo);
}

/* Where the number of the next name of a surface or an image starts, in its definition or in a
 * reference to it; NULL past the last. */
static const char *next_numbered_name(const char *text) {
    static const char *const STEMS[] = {"\"surface", "#surface",  "\"image",
                                        "#image",    "\"source-", "#source-"};
    for (text = strpbrk(text, "\"#"); text != NULL; text = strpbrk(text + 1, "\"#")) {
        for (size_t i = 0; i < COUNT_OF(STEMS); i++) {
            if (strncmp(text, STEMS[i], strlen(STEMS[i])) == 0) {
                return text + strlen(STEMS[i]);
            }
        }
    }
    return NULL;
}

/* cairo names an SVG's groups by a count of the surfaces that the process has made. Numbered in the
 * order of their first use, they depend on the picture alone. */
static void append_renumbered(const char *svg, Buffer *out) {
    Table numbers = {0};
    int32_t count = 0;
    for (const char *at = next_numbered_name(svg); at != NULL; at = next_numbered_name(svg)) {
        buffer_append(out, svg, (size_t)(at - svg));
        char *end = NULL;
        const uint64_t given = strtoull(at, &end, 10);
        if (table_get(&numbers, given) < 0 && !table_put(&numbers, given, count++)) {
            out->failed = true;
        }
        buffer_printf(out, "%d", table_get(&numbers, given));
        svg = end;
    }
    buffer_print(out, svg);
    table_free(&numbers);
}

static void write_file(const DrawList *list, VectorFormat format, Buffer *out) {
    cairo_surface_t *surface = create_surface(list, format, out);
    cairo_t *cairo = cairo_create(surface);
    paint_background(cairo, list);
    trace_items(cairo, list, (Span){0, (int32_t)list->items.count}, true);
    const bool painted = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    if (list->failed || !painted || cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) {
        out->failed = true;
    }
    cairo_surface_destroy(surface);
}

void vector_encode(const DrawList *list, VectorFormat format, Buffer *out) {
    if (format == VECTOR_PDF) {
        write_file(list, format, out);
        return;
    }
    Buffer svg = {0};
    write_file(list, format, &svg);
    append_renumbered(buffer_text(&svg), out);
    out->failed = out->failed || svg.failed;
    buffer_free(&svg);
}
