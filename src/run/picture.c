#include "run/picture.h"

#include "base/file.h"

#include <strings.h>

bool picture_kind_of(const char *path, Compression compression, PictureKind *kind) {
    const char *extension = path_extension(path);
    if (strcasecmp(extension, ".png") == 0) {
        *kind = picture_png_kind(compression);
    } else if (strcasecmp(extension, ".svg") == 0) {
        *kind = PICTURE_SVG;
    } else if (strcasecmp(extension, ".pdf") == 0) {
        *kind = PICTURE_PDF;
    } else {
        return false;
    }
    return true;
}

bool picture_save(const DrawList *list, const char *path, Compression compression,
                  Diagnostics *diags) {
    PictureKind kind = PICTURE_PNG_FAST;
    if (!picture_kind_of(path, compression, &kind)) {
        return diag_error(diags, NOWHERE, "'%s' must end in .png, .svg or .pdf", path);
    }
    Buffer bytes = {0};
    Canvas canvas = {.kind = kind};
    bytes.failed = !canvas_encode(&canvas, list, NULL, &bytes);
    canvas_free(&canvas);
    const bool done = file_write(path, &bytes, diags);
    buffer_free(&bytes);
    return done;
}

bool picture_save_pixels(const RgbaImage *image, const char *path, Compression compression,
                         Diagnostics *diags) {
    Buffer bytes = {0};
    png_encode_rgba(image, compression, &bytes);
    const bool done = file_write(path, &bytes, diags);
    buffer_free(&bytes);
    return done;
}
