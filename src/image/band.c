#include "image/band.h"

#include <string.h>

enum {
    BAND_PIXELS = 256 * 1024,
    MIN_BAND_ROWS = 16,
    PIXELS_AT_ONCE = 8
};

int band_height(PictureFormat format) {
    const int rows = BAND_PIXELS / format.width / 2 * 2;
    if (rows < MIN_BAND_ROWS) {
        return MIN_BAND_ROWS;
    }
    return rows < MAX_BAND_ROWS ? rows : MAX_BAND_ROWS;
}

int band_count(PictureFormat format) {
    const int rows = band_height(format);
    return (format.height + rows - 1) / rows;
}

Band band_at(PictureFormat format, int index) {
    const int rows = band_height(format);
    const int left = format.height - index * rows;
    return (Band){.index = index, .top = index * rows, .rows = left < rows ? left : rows};
}

void pixels_to_rgb(const uint32_t *pixels, size_t count, uint8_t *out) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t pixel = pixels[i];
        out[3 * i] = (uint8_t)(pixel >> 16);
        out[3 * i + 1] = (uint8_t)(pixel >> 8);
        out[3 * i + 2] = (uint8_t)pixel;
    }
}

static uint8_t straighten(uint32_t channel, uint32_t alpha) {
    const uint32_t level = ((channel & 0xff) * 255 + alpha / 2) / alpha;
    return (uint8_t)(level < 255 ? level : 255);
}

static void pixel_to_rgba(uint32_t pixel, uint8_t out[4]) {
    const uint32_t alpha = pixel >> 24;
    const bool is_partial = alpha != 0 && alpha != 255;
    out[0] = is_partial ? straighten(pixel >> 16, alpha) : (uint8_t)(pixel >> 16);
    out[1] = is_partial ? straighten(pixel >> 8, alpha) : (uint8_t)(pixel >> 8);
    out[2] = is_partial ? straighten(pixel, alpha) : (uint8_t)pixel;
    out[3] = (uint8_t)alpha;
}

/* Most of a picture is runs of one colour, which are converted once. */
void pixels_to_rgba(const uint32_t *pixels, size_t count, uint8_t *out) {
    for (size_t i = 0; i < count;) {
        const uint32_t pixel = pixels[i];
        uint8_t rgba[4];
        pixel_to_rgba(pixel, rgba);
        while (i + PIXELS_AT_ONCE < count &&
               memcmp(pixels + i, pixels + i + 1, PIXELS_AT_ONCE * sizeof *pixels) == 0) {
            for (size_t k = 0; k < PIXELS_AT_ONCE; k++) {
                memcpy(out + 4 * (i + k), rgba, sizeof rgba);
            }
            i += PIXELS_AT_ONCE;
        }
        do {
            memcpy(out + 4 * i, rgba, sizeof rgba);
            i++;
        } while (i < count && pixels[i] == pixel && i % PIXELS_AT_ONCE != 0);
    }
}
