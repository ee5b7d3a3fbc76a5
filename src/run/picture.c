#include "run/picture.h"

#include "base/file.h"
#include "run/canvas.h"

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

static bool encode_once(const DrawList *list, PictureKind kind, Buffer *out, Diagnostics *diags) {
    Canvas canvas = {.kind = kind};
    const bool done = canvas_encode(&canvas, list, NULL, out);
    canvas_free(&canvas);
    return done || diag_out_of_memory(diags);
}

bool picture_pixels(const DrawList *list, RgbaImage *out, Diagnostics *diags) {
    Buffer bytes = {0};
    if (!encode_once(list, PICTURE_RAW, &bytes, diags)) {
        buffer_free(&bytes);
        *out = (RgbaImage){0};
        return false;
    }
    *out = (RgbaImage){list->width, list->height, (uint8_t *)bytes.data};
    return true;
}

bool picture_save(const DrawList *list, const char *path, Compression compression,
                  Diagnostics *diags) {
    PictureKind kind = PICTURE_PNG_FAST;
    if (!picture_kind_of(path, compression, &kind)) {
        return diag_error(diags, NOWHERE, "'%s' must end in .png, .svg or .pdf", path);
    }
    Buffer bytes = {0};
    const bool done =
        encode_once(list, kind, &bytes, diags) && file_write(path, bytes.data, bytes.length, diags);
    buffer_free(&bytes);
    return done;
}

bool picture_save_pixels(const RgbaImage *image, const char *path, Compression compression,
                         Diagnostics *diags) {
    Buffer bytes = {0};
    png_encode_rgba(image, compression, &bytes);
    const bool done = bytes.failed ? diag_out_of_memory(diags)
                                   : file_write(path, bytes.data, bytes.length, diags);
    buffer_free(&bytes);
    return done;
}
