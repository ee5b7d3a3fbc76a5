#include "image/png_read.h"

#include "base/file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES ((size_t)1 << 31)
#define MAX_RGBA_PIXELS ((size_t)1 << 28)

enum {
    SIGNATURE_BYTES = 8,
    MAX_DEFLATE_RATIO = 1032
};

typedef enum {
    LAYOUT_RGBA_8,
    LAYOUT_RGB_16
} Layout;

typedef struct {
    const char *name;
    const Buffer *file;
    size_t position;
    Layout layout;
    size_t max_pixels;
    Diagnostics *diags;
    int width, height;
    uint8_t *samples;
} PngReader;

static void on_error(png_structp png, png_const_charp cause) {
    const PngReader *reader = png_get_error_ptr(png);
    diag_error(reader->diags, NOWHERE, "cannot read '%s' as a PNG: %s", reader->name, cause);
    png_longjmp(png, 1);
}

/* Warnings are about chunks that have no bearing on the pixels. */
static void on_warning(png_structp png, png_const_charp cause) {
    (void)png;
    (void)cause;
}

static void on_read(png_structp png, png_bytep out, size_t length) {
    PngReader *reader = png_get_io_ptr(png);
    if (length > reader->file->length - reader->position) {
        png_error(png, "the file is cut short");
    }
    memcpy(out, reader->file->data + reader->position, length);
    reader->position += length;
}

/* The size is only a claim, so it is checked before any memory is taken for it. */
static void check_size(png_structp png, png_const_infop info, const PngReader *reader) {
    const uint64_t area = (uint64_t)reader->width * (uint64_t)reader->height;
    if (area > reader->max_pixels) {
        char cause[96];
        snprintf(cause, sizeof cause, "%d by %d is more than the limit of %zu pixels",
                 reader->width, reader->height, reader->max_pixels);
        png_error(png, cause);
    }
    const uint64_t stored_bytes = (uint64_t)png_get_rowbytes(png, info) * (uint64_t)reader->height;
    if (stored_bytes / MAX_DEFLATE_RATIO > reader->file->length) {
        png_error(png, "the file is cut short");
    }
}

static void ask_for_layout(png_structp png, Layout layout) {
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    if (layout == LAYOUT_RGBA_8) {
        png_set_scale_16(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    } else {
        png_set_expand_16(png);
        png_set_strip_alpha(png);
    }
}

static void read_samples(png_structp png, png_infop info, PngReader *reader) {
    png_set_read_fn(png, reader, on_read);
    png_read_info(png, info);
    reader->width = (int)png_get_image_width(png, info);
    reader->height = (int)png_get_image_height(png, info);
    check_size(png, info, reader);
    ask_for_layout(png, reader->layout);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_bytes = png_get_rowbytes(png, info);
    reader->samples = calloc((size_t)reader->height, row_bytes);
    if (reader->samples == NULL) {
        png_error(png, "out of memory");
    }
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < (size_t)reader->height; y++) {
            png_read_row(png, reader->samples + y * row_bytes, NULL);
        }
    }
    png_read_end(png, NULL);
}

static bool try_reading(png_structp png, png_infop info, PngReader *reader) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    read_samples(png, info, reader);
    return true;
}

static bool check_signature(const PngReader *reader) {
    static const char lfs_pointer[] = "version https://git-lfs";
    const Buffer *file = reader->file;
    if (file->length >= SIGNATURE_BYTES &&
        png_sig_cmp((png_const_bytep)file->data, 0, SIGNATURE_BYTES) == 0) {
        return true;
    }
    diag_error(reader->diags, NOWHERE, "'%s' is not a PNG file", reader->name);
    if (file->length >= sizeof lfs_pointer &&
        memcmp(file->data, lfs_pointer, sizeof lfs_pointer - 1) == 0) {
        diag_hint(reader->diags, "it is a Git LFS pointer; fetch the file with 'git lfs pull'");
    }
    return false;
}

static bool decode(PngReader *reader) {
    if (!check_signature(reader)) {
        return false;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, on_error, on_warning);
    png_infop info = png != NULL ? png_create_info_struct(png) : NULL;
    const bool done =
        info != NULL ? try_reading(png, info, reader) : diag_out_of_memory(reader->diags);
    png_destroy_read_struct(&png, &info, NULL);
    if (!done) {
        free(reader->samples);
        reader->samples = NULL;
    }
    return reader->samples != NULL;
}

bool png_read_bytes(const char *path, Buffer *out, Diagnostics *diags) {
    buffer_clear(out);
    const int error = file_read(path, MAX_FILE_BYTES, out);
    return error == 0 || diag_error(diags, NOWHERE, "cannot read '%s': %s", path, strerror(error));
}

bool png_decode_rgba(const char *name, const Buffer *file, RgbaImage *out, Diagnostics *diags) {
    PngReader reader = {.name = name,
                        .file = file,
                        .layout = LAYOUT_RGBA_8,
                        .max_pixels = MAX_RGBA_PIXELS,
                        .diags = diags};
    const bool done = decode(&reader);
    *out = done ? (RgbaImage){reader.width, reader.height, reader.samples} : (RgbaImage){0};
    return done;
}

bool png_read_rgba(const char *path, RgbaImage *out, Diagnostics *diags) {
    Buffer file = {0};
    *out = (RgbaImage){0};
    const bool done =
        png_read_bytes(path, &file, diags) && png_decode_rgba(path, &file, out, diags);
    buffer_free(&file);
    return done;
}

/* The BT.709 weights add up to 65536, so a grey keeps its level exactly. */
static uint16_t luma(const uint8_t rgb_16[6]) {
    const uint32_t red = png_get_uint_16(rgb_16);
    const uint32_t green = png_get_uint_16(rgb_16 + 2);
    const uint32_t blue = png_get_uint_16(rgb_16 + 4);
    return (uint16_t)((13933 * red + 46871 * green + 4732 * blue + 32768) >> 16);
}

/* By the high bytes, with room for the tinge that a JPEG leaves in a grey picture. */
static bool is_colored(const uint8_t rgb_16[6]) {
    const int tinge = 8;
    return abs(rgb_16[0] - rgb_16[2]) > tinge || abs(rgb_16[2] - rgb_16[4]) > tinge;
}

static bool convert_to_gray(const PngReader *reader, GrayImage *out) {
    const size_t area = (size_t)reader->width * (size_t)reader->height;
    uint16_t *levels = calloc(area, sizeof *levels);
    if (levels == NULL) {
        return diag_out_of_memory(reader->diags);
    }
    size_t colored = 0;
    for (size_t i = 0; i < area; i++) {
        levels[i] = luma(reader->samples + 6 * i);
        colored += is_colored(reader->samples + 6 * i);
    }
    *out = (GrayImage){reader->width, reader->height, levels, colored > area / 100};
    return true;
}

bool png_read_gray(const char *path, size_t max_pixels, GrayImage *out, Diagnostics *diags) {
    Buffer file = {0};
    PngReader reader = {.name = path,
                        .file = &file,
                        .layout = LAYOUT_RGB_16,
                        .max_pixels = max_pixels,
                        .diags = diags};
    *out = (GrayImage){0};
    const bool done =
        png_read_bytes(path, &file, diags) && decode(&reader) && convert_to_gray(&reader, out);
    free(reader.samples);
    buffer_free(&file);
    return done;
}

/* Walks the chunks that come before the pixels. Each is a length, a type, data and a checksum. */
static bool has_our_text(FILE *file) {
    static const char ours[] = "Software\0kinrender";
    png_byte head[8];
    if (fread(head, sizeof head, 1, file) != 1 || png_sig_cmp(head, 0, SIGNATURE_BYTES) != 0) {
        return false;
    }
    while (fread(head, sizeof head, 1, file) == 1 && memcmp(head + 4, "IDAT", 4) != 0) {
        off_t unread = png_get_uint_32(head);
        char text[sizeof ours - 1];
        if (memcmp(head + 4, "tEXt", 4) == 0 && unread == (off_t)sizeof text) {
            if (fread(text, sizeof text, 1, file) == 1 && memcmp(text, ours, sizeof text) == 0) {
                return true;
            }
            unread = 0;
        }
        if (fseeko(file, unread + 4, SEEK_CUR) != 0) {
            return false;
        }
    }
    return false;
}

bool png_is_ours(const char *path) {
    FILE *file = file_is_regular(path) ? fopen(path, "rb") : NULL;
    if (file == NULL) {
        return false;
    }
    const bool is_ours = has_our_text(file);
    fclose(file);
    return is_ours;
}
