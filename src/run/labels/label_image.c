#include "run/labels/label_image.h"

#include "image/png_write.h"

#include <stdlib.h>

enum {
    STRIP_ROWS = 64,
    SUBTRACT_LEFT = 1 /* PNG's filter */
};

static size_t row_bytes(const SurfaceMap *map) {
    return 1 + 2 * (size_t)map->width;
}

static unsigned level_at(const SurfaceMap *map, LabelImageKind kind, size_t index) {
    if (kind == LABEL_MASK) {
        return (unsigned)(map->actors[index] + 1);
    }
    const double depth = map->depths[index];
    return depth <= LABEL_REACH_M ? (unsigned)(1000 * depth + 0.5) : 0;
}

static void filter_row(const SurfaceMap *map, LabelImageKind kind, int y, uint8_t *out) {
    const size_t first = (size_t)y * (size_t)map->width;
    unsigned before = 0;
    *out++ = SUBTRACT_LEFT;
    for (size_t i = first; i < first + (size_t)map->width; i++) {
        const unsigned level = level_at(map, kind, i);
        *out++ = (uint8_t)((level >> 8) - (before >> 8));
        *out++ = (uint8_t)(level - before);
        before = level;
    }
}

static bool get_ready(LabelEncoder *encoder, const SurfaceMap *map) {
    if (encoder->deflater == NULL) {
        encoder->deflater = deflater_create(STRIP_ROWS * row_bytes(map));
    }
    if (encoder->rows == NULL) {
        encoder->rows = malloc(STRIP_ROWS * row_bytes(map));
    }
    while (encoder->strips.count * STRIP_ROWS < (size_t)map->height) {
        if (!ARRAY_PUSH(&encoder->strips, (Strip){0})) {
            return false;
        }
    }
    return encoder->deflater != NULL && encoder->rows != NULL;
}

void label_image_encode(LabelEncoder *encoder, const SurfaceMap *map, LabelImageKind kind,
                        Buffer *out) {
    if (!get_ready(encoder, map)) {
        out->failed = true;
        return;
    }
    for (int top = 0; top < map->height; top += STRIP_ROWS) {
        size_t length = 0;
        for (int y = top; y < top + STRIP_ROWS && y < map->height; y++) {
            filter_row(map, kind, y, encoder->rows + length);
            length += row_bytes(map);
        }
        deflater_strip(encoder->deflater, encoder->rows, length,
                       &encoder->strips.items[top / STRIP_ROWS]);
    }
    buffer_clear(&encoder->stream);
    strips_join(encoder->strips.items, encoder->strips.count, &encoder->stream);
    png_wrap_gray_stream(map->width, map->height, &encoder->stream, out);
}

void label_encoder_free(LabelEncoder *encoder) {
    deflater_destroy(encoder->deflater);
    free(encoder->rows);
    for (size_t i = 0; i < encoder->strips.count; i++) {
        buffer_free(&encoder->strips.items[i].bytes);
    }
    free(encoder->strips.items);
    buffer_free(&encoder->stream);
}
