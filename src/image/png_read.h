/* Reads a PNG of any colour type, depth and interlace, as it is stored: gamma chunks are ignored.
 * An error names the file, and leaves the image empty. */
#ifndef KINRENDER_IMAGE_PNG_READ_H
#define KINRENDER_IMAGE_PNG_READ_H

#include "base/diag.h"
#include "image/image.h"

/* Colours become their luma, and alpha is ignored. The caller frees `levels`. */
bool png_read_gray(const char *path, size_t max_pixels, GrayImage *out, Diagnostics *diags);

/* 16 bits are rounded to 8. The caller frees `pixels`. */
bool png_read_rgba(const char *path, RgbaImage *out, Diagnostics *diags);

/* The two halves of png_read_rgba. The first replaces what the buffer holds. */
bool png_read_bytes(const char *path, Buffer *out, Diagnostics *diags);
bool png_decode_rgba(const char *name, const Buffer *file, RgbaImage *out, Diagnostics *diags);

/* Whether it is a PNG file whose Software text is kinrender. */
bool png_is_ours(const char *path);

#endif
