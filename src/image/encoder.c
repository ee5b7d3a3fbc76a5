#include "image/encoder.h"

#include "image/deflate.h"
#include "image/filter.h"
#include "image/png_write.h"
#include "image/y4m.h"

#include <stdlib.h>

struct Encoder {
    Encoding encoding;
    PictureFormat format;
    uint8_t *samples; /* one filtered band for a fast PNG, else the whole picture */
    size_t sample_bytes;
    Deflater *deflater; /* this and the rest serve only a fast PNG */
    Strip *strips;
    size_t strip_count;
    Buffer stream;
};

static size_t sample_bytes(Encoding encoding, PictureFormat format) {
    switch (encoding) {
    case ENCODING_PNG_FAST:
        return (size_t)band_height(format) * filter_row_bytes(format) + FILTER_SLACK_BYTES;
    case ENCODING_Y4M:
        return y4m_plane_bytes(format);
    case ENCODING_PNG_SMALL:
    case ENCODING_RAW:
        break;
    }
    return 4 * (size_t)format.width * (size_t)format.height;
}

static bool create_strips(Encoder *encoder) {
    const size_t count = (size_t)band_count(encoder->format);
    encoder->deflater = deflater_create(encoder->sample_bytes);
    encoder->strips = calloc(count, sizeof *encoder->strips);
    encoder->strip_count = encoder->strips != NULL ? count : 0;
    return encoder->deflater != NULL && encoder->strips != NULL;
}

Encoder *encoder_create(Encoding encoding, PictureFormat format) {
    Encoder *encoder = calloc(1, sizeof *encoder);
    if (encoder == NULL) {
        return NULL;
    }
    encoder->encoding = encoding;
    encoder->format = format;
    encoder->sample_bytes = sample_bytes(encoding, format);
    encoder->samples = malloc(encoder->sample_bytes);
    if (encoder->samples == NULL || (encoding == ENCODING_PNG_FAST && !create_strips(encoder))) {
        encoder_destroy(encoder);
        return NULL;
    }
    return encoder;
}

void encoder_destroy(Encoder *encoder) {
    if (encoder == NULL) {
        return;
    }
    for (size_t i = 0; i < encoder->strip_count; i++) {
        buffer_free(&encoder->strips[i].bytes);
    }
    free(encoder->strips);
    deflater_destroy(encoder->deflater);
    buffer_free(&encoder->stream);
    free(encoder->samples);
    free(encoder);
}

void encoder_set_band(Encoder *encoder, const Band *band) {
    const size_t width = (size_t)encoder->format.width;
    switch (encoder->encoding) {
    case ENCODING_PNG_FAST:
        filter_band(encoder->format, band, encoder->samples);
        deflater_strip(encoder->deflater, encoder->samples,
                       (size_t)band->rows * filter_row_bytes(encoder->format),
                       &encoder->strips[band->index]);
        break;
    case ENCODING_Y4M:
        y4m_convert_band(encoder->format, band, encoder->samples);
        break;
    case ENCODING_PNG_SMALL:
    case ENCODING_RAW:
        pixels_to_rgba(band->pixels, (size_t)band->rows * width,
                       encoder->samples + 4 * (size_t)band->top * width);
        break;
    }
}

void encoder_finish(Encoder *encoder, Buffer *out) {
    switch (encoder->encoding) {
    case ENCODING_PNG_FAST:
        buffer_clear(&encoder->stream);
        strips_join(encoder->strips, encoder->strip_count, &encoder->stream);
        png_wrap_stream(encoder->format, &encoder->stream, out);
        break;
    case ENCODING_PNG_SMALL:
        png_encode_pixels(encoder->format, encoder->samples, COMPRESSION_SMALL, out);
        break;
    case ENCODING_Y4M:
        buffer_print(out, Y4M_FRAME_MARK);
        buffer_append(out, encoder->samples, encoder->sample_bytes);
        break;
    case ENCODING_RAW:
        buffer_append(out, encoder->samples, encoder->sample_bytes);
        break;
    }
}
