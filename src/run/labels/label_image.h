/* A surface map as 16-bit grey PNGs. */
#ifndef KINRENDER_RUN_LABELS_LABEL_IMAGE_H
#define KINRENDER_RUN_LABELS_LABEL_IMAGE_H

#include "image/deflate.h"
#include "render/raster/surface_map.h"

typedef enum {
    LABEL_MASK,  /* the actor's number from 1, or 0 */
    LABEL_DEPTH, /* millimetres, or 0 beyond LABEL_REACH_M */
    LABEL_IMAGE_KINDS
} LabelImageKind;

#define LABEL_REACH_M 65.535

/* One thread's working memory, for maps of one size. Zeroed, it is ready. */
typedef struct {
    Deflater *deflater;
    uint8_t *rows;
    ARRAY(Strip) strips;
    Buffer stream;
} LabelEncoder;

/* Appends a whole file. Running out of memory shows in the buffer. */
void label_image_encode(LabelEncoder *encoder, const SurfaceMap *map, LabelImageKind kind,
                        Buffer *out);

void label_encoder_free(LabelEncoder *encoder);

#endif
