/* A draw list as pixels that a test can look at. */
#ifndef KINRENDER_TESTS_SUPPORT_PIXELS_H
#define KINRENDER_TESTS_SUPPORT_PIXELS_H

#include "run/picture.h"

/* The caller frees `pixels`. */
static inline bool picture_pixels(const DrawList *list, RgbaImage *out, Diagnostics *diags) {
    Canvas canvas = {.kind = PICTURE_RAW};
    Buffer bytes = {0};
    const bool done = canvas_encode(&canvas, list, NULL, &bytes);
    canvas_free(&canvas);
    if (!done) {
        buffer_free(&bytes);
    }
    *out = (RgbaImage){list->width, list->height, (uint8_t *)bytes.data};
    return done || diag_out_of_memory(diags);
}

#endif
