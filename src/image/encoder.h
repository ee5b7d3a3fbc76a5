/* From bands of pixels to the bytes of one frame. An encoder keeps what it made of each band, so a
 * band that is the same as in the last picture need not be given again. */
#ifndef KINRENDER_IMAGE_ENCODER_H
#define KINRENDER_IMAGE_ENCODER_H

#include "base/buffer.h"
#include "image/band.h"

typedef enum {
    ENCODING_PNG_FAST,
    ENCODING_PNG_SMALL,
    ENCODING_Y4M, /* one frame, without the stream's header */
    ENCODING_RAW, /* straight RGBA */
} Encoding;

typedef struct Encoder Encoder;

/* NULL when memory runs out. */
Encoder *encoder_create(Encoding encoding, PictureFormat format);
void encoder_destroy(Encoder *encoder);

void encoder_set_band(Encoder *encoder, const Band *band);

/* Appends the frame, once every band has been set. A failure shows in the buffer's `failed`. */
void encoder_finish(Encoder *encoder, Buffer *out);

#endif
