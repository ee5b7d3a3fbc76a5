/* Writes 8-bit sRGB PNGs that name kinrender as their software, and hold no time, version or path.
 * Each function appends a whole file; running out of memory shows in the buffer's `failed`. */
#ifndef KINRENDER_IMAGE_PNG_WRITE_H
#define KINRENDER_IMAGE_PNG_WRITE_H

#include "base/buffer.h"
#include "image/band.h"
#include "image/image.h"

typedef enum {
    COMPRESSION_FAST,
    COMPRESSION_SMALL
} Compression;

/* The alpha channel is left out of an image that is opaque all over. */
void png_encode_rgba(const RgbaImage *image, Compression compression, Buffer *out);

/* The same, but the format says whether to keep the alpha. */
void png_encode_pixels(PictureFormat format, const uint8_t *rgba, Compression compression,
                       Buffer *out);

/* Around a zlib stream of filtered rows. */
void png_wrap_stream(PictureFormat format, const Buffer *stream, Buffer *out);

/* The same for 16-bit grey levels, which are data and so are not marked as sRGB. */
void png_wrap_gray_stream(int width, int height, const Buffer *stream, Buffer *out);

/* Appends the name and version of the library. */
void png_describe(Buffer *out);

#endif
