/* One draw list or image to a file, for callers with no run of frames. */
#ifndef KINRENDER_RUN_PICTURE_H
#define KINRENDER_RUN_PICTURE_H

#include "base/diag.h"
#include "image/png_write.h"
#include "run/canvas.h"

static inline PictureKind picture_png_kind(Compression compression) {
    return compression == COMPRESSION_SMALL ? PICTURE_PNG_SMALL : PICTURE_PNG_FAST;
}

/* False unless the path ends in .png, .svg or .pdf, in any letter case. */
bool picture_kind_of(const char *path, Compression compression, PictureKind *kind);

/* Writes a PNG, SVG or PDF, as the path's extension says; any other is an error. */
bool picture_save(const DrawList *list, const char *path, Compression compression,
                  Diagnostics *diags);

bool picture_save_pixels(const RgbaImage *image, const char *path, Compression compression,
                         Diagnostics *diags);

#endif
