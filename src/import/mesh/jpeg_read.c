#include "import/mesh/jpeg_read.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>

enum {
    MAX_PIXELS = 8192 * 8192
};

typedef struct {
    struct jpeg_error_mgr errors; /* first, since libjpeg hands back a pointer to it */
    struct jpeg_decompress_struct decoder;
    jmp_buf on_error;
    RgbaImage image;
} JpegReader;

bool jpeg_has_signature(const Buffer *file) {
    return file->length >= 3 && memcmp(file->data, "\xFF\xD8\xFF", 3) == 0;
}

static void leave(j_common_ptr decoder) {
    longjmp(((JpegReader *)decoder->err)->on_error, 1);
}

/* libjpeg only warns of a file that is cut short, and makes up the rest. */
static void on_message(j_common_ptr decoder, int level) {
    if (level < 0 && decoder->err->msg_code == JWRN_JPEG_EOF) {
        leave(decoder);
    }
}

static void decode(JpegReader *reader, const Buffer *file) {
    struct jpeg_decompress_struct *decoder = &reader->decoder;
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, (const unsigned char *)file->data, file->length);
    jpeg_read_header(decoder, TRUE);
    if ((uint64_t)decoder->image_width * decoder->image_height > MAX_PIXELS) {
        ERREXIT1(decoder, JERR_IMAGE_TOO_BIG, 8192);
    }
    /* This transform gives the same bytes with vector instructions as without. */
    decoder->dct_method = JDCT_ISLOW;
    decoder->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(decoder);

    const size_t row_bytes = 4 * (size_t)decoder->output_width;
    reader->image = (RgbaImage){(int)decoder->output_width, (int)decoder->output_height,
                                calloc(decoder->output_height, row_bytes)};
    if (reader->image.pixels == NULL) {
        ERREXIT1(decoder, JERR_OUT_OF_MEMORY, 0);
    }
    while (decoder->output_scanline < decoder->output_height) {
        JSAMPROW row = reader->image.pixels + row_bytes * decoder->output_scanline;
        jpeg_read_scanlines(decoder, &row, 1);
    }
}

static bool try_decoding(JpegReader *reader, const Buffer *file) {
    if (setjmp(reader->on_error) != 0) {
        return false;
    }
    decode(reader, file);
    return true;
}

bool jpeg_decode_rgba(const char *name, const Buffer *file, RgbaImage *out, Diagnostics *diags) {
    JpegReader reader = {0};
    reader.decoder.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = leave;
    reader.errors.emit_message = on_message;
    const bool is_decoded = try_decoding(&reader, file);
    if (!is_decoded) {
        char cause[JMSG_LENGTH_MAX];
        reader.errors.format_message((j_common_ptr)&reader.decoder, cause);
        diag_error(diags, NOWHERE, "cannot read '%s': %s", name, cause);
        free(reader.image.pixels);
    }
    jpeg_destroy_decompress(&reader.decoder);
    *out = is_decoded ? reader.image : (RgbaImage){0};
    return is_decoded;
}
