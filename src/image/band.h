/* A picture goes from the painter to the encoder in bands of rows that stay in the processor's
 * cache. Where bands start depends only on the picture's size, so it cannot vary between runs. */
#ifndef KINRENDER_IMAGE_BAND_H
#define KINRENDER_IMAGE_BAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_BAND_ROWS = 128
};

typedef struct {
    int width, height;
    bool has_alpha;
} PictureFormat;

typedef struct {
    int index;
    int top, rows;
    const uint32_t *pixels; /* 0xAARRGGBB with premultiplied alpha, in rows with no gaps */
} Band;

/* The rows in every band but the last. It is even, so that no band splits a chroma sample. */
int band_height(PictureFormat format);
int band_count(PictureFormat format);

/* That band's place, with no pixels. */
Band band_at(PictureFormat format, int index);

/* To 3 bytes a pixel, as if over black; and to 4, with straight alpha. */
void pixels_to_rgb(const uint32_t *pixels, size_t count, uint8_t *out);
void pixels_to_rgba(const uint32_t *pixels, size_t count, uint8_t *out);

#endif
