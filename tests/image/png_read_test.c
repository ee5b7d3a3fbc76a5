#include "image/png_read.h"

#include "image/png_write.h"
#include "support/program.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    SIDE = 8
};

typedef struct {
    int color_type, depth;
    uint8_t stored[8]; /* repeated along each row */
    uint32_t rgba;
} PngSample;

static const PngSample samples[] = {
    {PNG_COLOR_TYPE_GRAY, 1, {0xff}, 0xffffffff},
    {PNG_COLOR_TYPE_GRAY, 2, {0x55}, 0x555555ff},
    {PNG_COLOR_TYPE_GRAY, 16, {0x00, 0xff}, 0x010101ff},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {0x40, 0x80}, 0x40404080},
    {PNG_COLOR_TYPE_PALETTE, 4, {0x11}, 0x10203044},
    {PNG_COLOR_TYPE_RGB, 8, {1, 2, 3}, 0x010203ff},
    {PNG_COLOR_TYPE_RGB_ALPHA, 16, {0xff, 0x00, 0x80, 0x80, 0, 0x80, 0x40, 0x40}, 0xfe800040},
};

/* As another program would write it, with a gamma chunk. */
static void write_sample(const char *path, const PngSample *sample, int interlace) {
    static const png_color palette[] = {{0, 0, 0}, {0x10, 0x20, 0x30}};
    static const png_byte alphas[] = {0xff, 0x44};
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, sample->depth, sample->color_type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (sample->color_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, 2);
        png_set_tRNS(png, info, alphas, 2, NULL);
    }
    png_write_info(png, info);
    const size_t period = (png_get_rowbytes(png, info) + SIDE - 1) / SIDE;
    uint8_t row[8 * SIDE];
    for (size_t i = 0; i < sizeof row; i++) {
        row[i] = sample->stored[i % period];
    }
    for (int left = png_set_interlace_handling(png) * SIDE; left > 0; left--) {
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void every_kind_of_png_is_read_as_stored(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * (sizeof samples / sizeof *samples); i++) {
        write_sample("a.png", &samples[i / 2], (int)(i % 2));
        const RgbaImage image = scratch_image("a.png");
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            assert_pixel(image, pixel % SIDE, pixel / SIDE, samples[i / 2].rgba, 0);
        }
    }
}

static void a_heightmap_keeps_16_bits_and_has_a_limit(void **state) {
    (void)state;
    write_sample("a.png", &(PngSample){PNG_COLOR_TYPE_GRAY, 16, {0x12, 0x34}, 0}, 0);
    Diagnostics diags = {0};
    GrayImage image;
    assert_true(png_read_gray("a.png", 64, &image, &diags));
    assert_int_equal(image.levels[63], 0x1234);
    free(image.levels);
    assert_false(png_read_gray("a.png", 63, &image, &diags));
    assert_contains(buffer_text(&diags.items[0].cause), "limit of 63 pixels");
    diag_free(&diags);
}

static Buffer our_png(void) {
    uint8_t pixels[4 * SIDE * SIDE] = {1, 2, 3, 4};
    Buffer png = {0};
    png_encode_rgba(&(RgbaImage){SIDE, SIDE, pixels}, COMPRESSION_FAST, &png);
    return png;
}

static void assert_refused(const Buffer *file, const char *message) {
    Diagnostics diags = {0};
    Buffer text = {0};
    RgbaImage image;
    assert_false(png_decode_rgba("bad.png", file, &image, &diags));
    assert_null(image.pixels);
    diag_format(&diags, false, false, &text);
    assert_contains(buffer_text(&text), message);
    buffer_free(&text);
    diag_free(&diags);
}

static void a_file_cut_anywhere_is_refused_by_name(void **state) {
    (void)state;
    Buffer png = our_png();
    while (png.length-- > 0) {
        assert_refused(&png, "'bad.png'");
    }
    buffer_free(&png);
}

static void a_size_that_the_file_cannot_hold_is_refused(void **state) {
    (void)state;
    Buffer png = our_png();
    png_bytep header = (png_bytep)png.data + 12;
    png_save_uint_32(header + 4, 16000);
    png_save_uint_32(header + 8, 16000);
    png_save_uint_32(header + 17, (png_uint_32)crc32(0, header, 17));
    assert_refused(&png, "cut short");
    buffer_free(&png);
}

static void a_git_lfs_pointer_is_recognised(void **state) {
    (void)state;
    Buffer pointer = {0};
    buffer_print(&pointer, "version https://git-lfs.github.com/spec/v1\n");
    assert_refused(&pointer, "git lfs pull");
    buffer_free(&pointer);
}

static void only_our_own_pngs_are_ours(void **state) {
    (void)state;
    Buffer png = our_png();
    scratch_write_bytes("ours.png", png.data, png.length);
    buffer_free(&png);
    write_sample("theirs.png", &samples[0], 0);
    scratch_write("text.png", "Software kinrender");
    assert_true(png_is_ours("ours.png"));
    assert_false(png_is_ours("theirs.png"));
    assert_false(png_is_ours("text.png"));
    assert_false(png_is_ours("."));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_kind_of_png_is_read_as_stored),
        SCRATCH_TEST(a_heightmap_keeps_16_bits_and_has_a_limit),
        cmocka_unit_test(a_file_cut_anywhere_is_refused_by_name),
        cmocka_unit_test(a_size_that_the_file_cannot_hold_is_refused),
        cmocka_unit_test(a_git_lfs_pointer_is_recognised),
        SCRATCH_TEST(only_our_own_pngs_are_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
