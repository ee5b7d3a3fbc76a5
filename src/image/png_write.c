#include "image/png_write.h"

#include <png.h>

enum {
    FAST_LEVEL = 2,
    SMALL_LEVEL = 9,
    MAX_CHUNK_BYTES = 1 << 24
};

/* The pixels come either as they are or as a finished stream. */
typedef struct {
    PictureFormat format;
    const uint8_t *rgba;
    Compression compression;
    const Buffer *stream;
    bool is_gray; /* 16 bits of data, in no colour space */
} Contents;

static void on_error(png_structp png, png_const_charp cause) {
    (void)cause;
    png_longjmp(png, 1);
}

static void on_write(png_structp png, png_bytep bytes, size_t length) {
    buffer_append(png_get_io_ptr(png), bytes, length);
}

static void on_flush(png_structp png) {
    (void)png;
}

static void write_header(png_structp png, png_infop info, const Contents *contents) {
    const PictureFormat format = contents->format;
    char key[] = "Software";
    char name[] = "kinrender";
    const png_text software = {.compression = PNG_TEXT_COMPRESSION_NONE, .key = key, .text = name};
    png_set_IHDR(png, info, (png_uint_32)format.width, (png_uint_32)format.height,
                 contents->is_gray ? 16 : 8,
                 contents->is_gray  ? PNG_COLOR_TYPE_GRAY
                 : format.has_alpha ? PNG_COLOR_TYPE_RGB_ALPHA
                                    : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (!contents->is_gray) {
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    }
    png_set_text(png, info, &software, 1);
    png_write_info(png, info);
}

static void write_rows(png_structp png, const Contents *contents) {
    const bool is_small = contents->compression == COMPRESSION_SMALL;
    png_set_compression_level(png, is_small ? SMALL_LEVEL : FAST_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, is_small ? PNG_FILTER_NONE : PNG_FILTER_UP);
    if (!contents->format.has_alpha) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (size_t y = 0; y < (size_t)contents->format.height; y++) {
        png_write_row(png, contents->rgba + 4 * y * (size_t)contents->format.width);
    }
    png_write_end(png, NULL);
}

/* png_write_end refuses a file whose pixels libpng has not seen, so the end is a plain chunk. */
static void write_stream(png_structp png, const Buffer *stream) {
    for (size_t done = 0; done < stream->length; done += MAX_CHUNK_BYTES) {
        const size_t left = stream->length - done;
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)stream->data + done,
                        left < MAX_CHUNK_BYTES ? left : MAX_CHUNK_BYTES);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static bool try_writing(png_structp png, png_infop info, const Contents *contents, Buffer *out) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_write_fn(png, out, on_write, on_flush);
    write_header(png, info, contents);
    if (contents->rgba != NULL) {
        write_rows(png, contents);
    } else {
        write_stream(png, contents->stream);
    }
    return true;
}

static void write_file(const Contents *contents, Buffer *out) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png != NULL ? png_create_info_struct(png) : NULL;
    if (info == NULL || !try_writing(png, info, contents, out)) {
        out->failed = true;
    }
    png_destroy_write_struct(&png, &info);
}

static bool is_opaque(const RgbaImage *image) {
    const size_t area = rgba_image_area(image);
    for (size_t i = 0; i < area; i++) {
        if (image->pixels[4 * i + 3] != 255) {
            return false;
        }
    }
    return true;
}

void png_encode_rgba(const RgbaImage *image, Compression compression, Buffer *out) {
    const PictureFormat format = {image->width, image->height, !is_opaque(image)};
    png_encode_pixels(format, image->pixels, compression, out);
}

void png_encode_pixels(PictureFormat format, const uint8_t *rgba, Compression compression,
                       Buffer *out) {
    write_file(&(Contents){.format = format, .rgba = rgba, .compression = compression}, out);
}

void png_wrap_stream(PictureFormat format, const Buffer *stream, Buffer *out) {
    out->failed = out->failed || stream->failed;
    write_file(&(Contents){.format = format, .stream = stream}, out);
}

void png_wrap_gray_stream(int width, int height, const Buffer *stream, Buffer *out) {
    out->failed = out->failed || stream->failed;
    write_file(&(Contents){.format = {width, height, false}, .stream = stream, .is_gray = true},
               out);
}

void png_describe(Buffer *out) {
    buffer_printf(out, "libpng %s", png_get_libpng_ver(NULL));
}
