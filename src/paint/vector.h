/* A draw list as a vector file: outlines and gradients, with no bitmaps and no date. */
#ifndef KINRENDER_PAINT_VECTOR_H
#define KINRENDER_PAINT_VECTOR_H

#include "base/buffer.h"
#include "draw/drawlist.h"

typedef enum {
    VECTOR_SVG,
    VECTOR_PDF
} VectorFormat;

/* Appends the whole file. Running out of memory shows in the buffer's `failed`. */
void vector_encode(const DrawList *list, VectorFormat format, Buffer *out);

#endif
