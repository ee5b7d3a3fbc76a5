#include "run/canvas.h"

#include "paint/vector.h"

static Encoding encoding_of(PictureKind kind) {
    switch (kind) {
    case PICTURE_PNG_SMALL:
        return ENCODING_PNG_SMALL;
    case PICTURE_Y4M:
        return ENCODING_Y4M;
    case PICTURE_RAW:
        return ENCODING_RAW;
    case PICTURE_PNG_FAST:
    case PICTURE_SVG:
    case PICTURE_PDF:
        break;
    }
    return ENCODING_PNG_FAST;
}

static bool encode_pixels(Canvas *canvas, const DrawList *list, Stopwatch *stopwatch, Buffer *out) {
    const PictureFormat format = picture_format(list);
    if (canvas->painter == NULL) {
        canvas->painter = painter_create(format);
        canvas->encoder = encoder_create(encoding_of(canvas->kind), format);
    }
    if (canvas->painter == NULL || canvas->encoder == NULL ||
        !painter_begin(canvas->painter, list)) {
        return false;
    }
    for (int index = 0; index < band_count(format); index++) {
        if (painter_band_repeats(canvas->painter, index)) {
            continue;
        }
        Band band;
        if (!painter_paint_band(canvas->painter, index, &band)) {
            return false;
        }
        stopwatch_lap(stopwatch, STAGE_PAINT);
        encoder_set_band(canvas->encoder, &band);
        stopwatch_lap(stopwatch, STAGE_ENCODE);
    }
    encoder_finish(canvas->encoder, out);
    stopwatch_lap(stopwatch, STAGE_ENCODE);
    return !out->failed;
}

bool canvas_encode(Canvas *canvas, const DrawList *list, Stopwatch *stopwatch, Buffer *out) {
    if (canvas->kind == PICTURE_SVG || canvas->kind == PICTURE_PDF) {
        vector_encode(list, canvas->kind == PICTURE_SVG ? VECTOR_SVG : VECTOR_PDF, out);
        stopwatch_lap(stopwatch, STAGE_PAINT);
        return !out->failed;
    }
    if (!encode_pixels(canvas, list, stopwatch, out)) {
        canvas_free(canvas);
        return false;
    }
    return true;
}

void canvas_free(Canvas *canvas) {
    painter_destroy(canvas->painter);
    encoder_destroy(canvas->encoder);
    *canvas = (Canvas){.kind = canvas->kind};
}
