#include "image/encoder.h"

#include "image/filter.h"
#include "image/png_read.h"
#include "image/y4m.h"
#include "support/sampling.h"

#include <stdlib.h>
#include <string.h>

/* Widths on both sides of the vector lengths, and heights on both sides of a band's. */
static const int sizes[][2] = {{1, 1},   {1, 300},  {2, 2},    {7, 5},    {8, 128},
                               {9, 129}, {33, 257}, {100, 37}, {5000, 55}};

static size_t area_of(PictureFormat format) {
    return (size_t)format.width * (size_t)format.height;
}

static uint32_t sample_pixel(Sampler *sampler, bool has_alpha) {
    const uint32_t alpha =
        has_alpha ? (uint32_t)clamp(sample_between(sampler, -99, 355), 0, 255) : 255;
    uint32_t pixel = alpha;
    for (int channel = 0; channel < 3; channel++) {
        pixel = pixel << 8 | (uint32_t)sample_between(sampler, 0, alpha + 1);
    }
    return pixel;
}

/* Runs of one colour, long and short. */
static uint32_t *sample_picture(Sampler *sampler, PictureFormat format) {
    uint32_t *pixels = calloc(area_of(format), sizeof *pixels);
    for (size_t i = 0; i < area_of(format);) {
        const uint32_t pixel = sample_pixel(sampler, format.has_alpha);
        const size_t end = i + 1 + (size_t)greater(0, sample_between(sampler, -200, 200));
        while (i < end && i < area_of(format)) {
            pixels[i++] = pixel;
        }
    }
    return pixels;
}

static Buffer encode(Encoding encoding, PictureFormat format, const uint32_t *pixels) {
    Encoder *encoder = encoder_create(encoding, format);
    for (int index = band_count(format) - 1; index >= 0; index--) {
        Band band = band_at(format, index);
        band.pixels = pixels + (size_t)band.top * (size_t)format.width;
        encoder_set_band(encoder, &band);
    }
    Buffer bytes = {0};
    encoder_finish(encoder, &bytes);
    encoder_destroy(encoder);
    assert_false(bytes.failed);
    return bytes;
}

static void for_every_format(void (*check)(PictureFormat format, const uint32_t *pixels)) {
    Sampler sampler = {.stream = 1};
    for (size_t i = 0; i < 2 * (sizeof sizes / sizeof *sizes); i++) {
        const PictureFormat format = {sizes[i / 2][0], sizes[i / 2][1], i % 2 == 1};
        uint32_t *pixels = sample_picture(&sampler, format);
        check(format, pixels);
        free(pixels);
    }
}

static double channel_of(uint32_t pixel, size_t channel) {
    return pixel >> (16 - 8 * channel) & 0xff;
}

static void check_raw(PictureFormat format, const uint32_t *pixels) {
    Buffer raw = encode(ENCODING_RAW, format, pixels);
    assert_int_equal(raw.length, 4 * area_of(format));
    for (size_t i = 0; i < area_of(format); i++) {
        const uint8_t *got = (const uint8_t *)raw.data + 4 * i;
        const uint32_t alpha = pixels[i] >> 24;
        assert_int_equal(got[3], alpha);
        for (size_t channel = 0; channel < 3; channel++) {
            assert_within(got[channel],
                          alpha > 0 ? 255 * channel_of(pixels[i], channel) / alpha : 0, 0.5);
        }
    }
    buffer_free(&raw);
}

static void raw_pixels_have_straight_alpha(void **state) {
    (void)state;
    for_every_format(check_raw);
}

static void check_pngs(PictureFormat format, const uint32_t *pixels) {
    Buffer raw = encode(ENCODING_RAW, format, pixels);
    for (Encoding encoding = ENCODING_PNG_FAST; encoding <= ENCODING_PNG_SMALL; encoding++) {
        Buffer png = encode(encoding, format, pixels);
        Diagnostics diags = {0};
        RgbaImage image;
        assert_true(png_decode_rgba("made.png", &png, &image, &diags));
        assert_int_equal(image.width, format.width);
        assert_int_equal(image.height, format.height);
        assert_memory_equal(image.pixels, raw.data, raw.length);
        free(image.pixels);
        buffer_free(&png);
    }
    buffer_free(&raw);
}

static void both_kinds_of_png_decode_to_the_raw_pixels(void **state) {
    (void)state;
    for_every_format(check_pngs);
}

static void noise_that_does_not_compress_still_fits(void **state) {
    (void)state;
    const PictureFormat format = {300, 130, false};
    Sampler sampler = {.stream = 2};
    uint32_t *pixels = calloc(area_of(format), sizeof *pixels);
    for (size_t i = 0; i < area_of(format); i++) {
        pixels[i] = sample_pixel(&sampler, false);
    }
    check_pngs(format, pixels);
    free(pixels);
}

static void a_png_says_srgb_and_its_software_and_no_more(void **state) {
    (void)state;
    const uint32_t pixel = 0xff102030;
    for (Encoding encoding = ENCODING_PNG_FAST; encoding <= ENCODING_PNG_SMALL; encoding++) {
        Buffer png = encode(encoding, (PictureFormat){1, 1, false}, &pixel);
        Buffer types = {0};
        for (size_t at = 8; at < png.length; at += 12 + (size_t)(uint8_t)png.data[at + 3]) {
            buffer_printf(&types, "%.4s ", png.data + at + 4);
            if (memcmp(png.data + at + 4, "tEXt", 4) == 0) {
                assert_memory_equal(png.data + at + 3, "\022tEXtSoftware\0kinrender", 23);
            }
        }
        assert_string_equal(buffer_text(&types), "IHDR sRGB tEXt IDAT IEND ");
        buffer_free(&types);
        buffer_free(&png);
    }
}

static void check_filters(PictureFormat format, const uint32_t *pixels) {
    const Band band = {.rows = format.height, .pixels = pixels};
    const size_t length = (size_t)band.rows * filter_row_bytes(format);
    uint8_t *fast = malloc(length + FILTER_SLACK_BYTES);
    uint8_t *portable = malloc(length + FILTER_SLACK_BYTES);
    filter_band(format, &band, fast);
    filter_band_portably(format, &band, portable);
    assert_memory_equal(fast, portable, length);
    free(fast);
    free(portable);
}

static void the_vector_filter_gives_the_portable_bytes(void **state) {
    (void)state;
    for_every_format(check_filters);
}

static double bt709_luma(uint32_t pixel) {
    return 0.2126 * channel_of(pixel, 0) + 0.7152 * channel_of(pixel, 1) +
           0.0722 * channel_of(pixel, 2);
}

static void check_y4m(PictureFormat format, const uint32_t *pixels) {
    const size_t width = (size_t)format.width;
    const size_t height = (size_t)format.height;
    const size_t chroma_width = (width + 1) / 2;
    const size_t chroma_area = chroma_width * ((height + 1) / 2);
    Buffer frame = encode(ENCODING_Y4M, format, pixels);
    assert_int_equal(frame.length, strlen("FRAME\n") + width * height + 2 * chroma_area);
    const uint8_t *luma = (const uint8_t *)frame.data + strlen("FRAME\n");
    for (size_t i = 0; i < width * height; i++) {
        assert_within(luma[i], 16 + bt709_luma(pixels[i]) * 219 / 255, 0.51);
    }
    for (size_t i = 0; i < chroma_area; i++) {
        double blue = 0;
        double red = 0;
        for (size_t corner = 0; corner < 4; corner++) {
            const size_t x = i % chroma_width * 2 + corner % 2;
            const size_t y = i / chroma_width * 2 + corner / 2;
            const uint32_t pixel = pixels[(y - (y == height)) * width + x - (x == width)];
            blue += (channel_of(pixel, 2) - bt709_luma(pixel)) / 1.8556 / 4;
            red += (channel_of(pixel, 0) - bt709_luma(pixel)) / 1.5748 / 4;
        }
        assert_within(luma[width * height + i], 128 + blue * 224 / 255, 0.51);
        assert_within(luma[width * height + chroma_area + i], 128 + red * 224 / 255, 0.51);
    }
    buffer_free(&frame);
}

static void y4m_is_bt709_in_limited_range(void **state) {
    (void)state;
    for_every_format(check_y4m);
}

static void a_rate_becomes_its_simplest_fraction(void **state) {
    (void)state;
    static const FrameRate rates[] = {{30, 1}, {30000, 1001}, {2997, 100}, {1, 3}, {1000000, 1}};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        const FrameRate found = frame_rate_of((double)rates[i].frames / rates[i].seconds);
        assert_int_equal(found.frames, rates[i].frames);
        assert_int_equal(found.seconds, rates[i].seconds);
    }
    assert_int_equal(frame_rate_of(1 / 0.0083333).frames, 120);
    assert_int_equal(frame_rate_of(1 / 0.033367).frames, 30000);
    const FrameRate near_pi = frame_rate_of(PI);
    assert_within((double)near_pi.frames / near_pi.seconds, PI, 1e-8);
    assert_int_equal(frame_rate_of(1e-30).frames, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_pixels_have_straight_alpha),
        cmocka_unit_test(both_kinds_of_png_decode_to_the_raw_pixels),
        cmocka_unit_test(noise_that_does_not_compress_still_fits),
        cmocka_unit_test(a_png_says_srgb_and_its_software_and_no_more),
        cmocka_unit_test(the_vector_filter_gives_the_portable_bytes),
        cmocka_unit_test(y4m_is_bt709_in_limited_range),
        cmocka_unit_test(a_rate_becomes_its_simplest_fraction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
