/* One thread's way from draw lists to encoded pictures, all of one size and background. It paints
 * and encodes only the bands that differ from its last picture; the bytes are the same as if it
 * had done them all. Start with a zeroed Canvas and its `kind`. */
#ifndef KINRENDER_RUN_CANVAS_H
#define KINRENDER_RUN_CANVAS_H

#include "image/encoder.h"
#include "paint/painter.h"
#include "run/stopwatch.h"

typedef enum {
    PICTURE_PNG_FAST,
    PICTURE_PNG_SMALL,
    PICTURE_SVG,
    PICTURE_PDF,
    PICTURE_Y4M,
    PICTURE_RAW,
} PictureKind;

typedef struct {
    PictureKind kind;
    Painter *painter;
    Encoder *encoder;
} Canvas;

/* Appends the picture. False when memory runs out. The stopwatch may be NULL. */
bool canvas_encode(Canvas *canvas, const DrawList *list, Stopwatch *stopwatch, Buffer *out);

void canvas_free(Canvas *canvas);

#endif
