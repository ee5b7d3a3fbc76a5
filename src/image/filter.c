#include "image/filter.h"

#include <string.h>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define HAS_AVX2_PATH 1
#else
#define HAS_AVX2_PATH 0
#endif

enum {
    FILTER_SUB = 1,
    FILTER_UP = 2,
    BLOCK_PIXELS = 16
};

/* Writes `pixels` less `others`, channel by channel. */
typedef void Subtract(const uint32_t *pixels, const uint32_t *others, size_t count, uint8_t *out);

static inline void subtract_blocks(const uint32_t *pixels, const uint32_t *others, size_t count,
                                   size_t channels, uint8_t *out) {
    void (*const convert)(const uint32_t *, size_t, uint8_t *) =
        channels == 4 ? pixels_to_rgba : pixels_to_rgb;
    for (size_t x = 0; x < count; x += BLOCK_PIXELS) {
        uint8_t *block = out + x * channels;
        const size_t length = count - x < BLOCK_PIXELS ? count - x : BLOCK_PIXELS;
        if (length == BLOCK_PIXELS &&
            memcmp(pixels + x, others + x, BLOCK_PIXELS * sizeof *pixels) == 0) {
            memset(block, 0, BLOCK_PIXELS * channels);
            continue;
        }
        uint8_t converted[BLOCK_PIXELS * 4];
        convert(pixels + x, length, block);
        convert(others + x, length, converted);
        for (size_t i = 0; i < length * channels; i++) {
            block[i] = (uint8_t)(block[i] - converted[i]);
        }
    }
}

static void subtract_rgb(const uint32_t *pixels, const uint32_t *others, size_t count,
                         uint8_t *out) {
    subtract_blocks(pixels, others, count, 3, out);
}

static void subtract_rgba(const uint32_t *pixels, const uint32_t *others, size_t count,
                          uint8_t *out) {
    subtract_blocks(pixels, others, count, 4, out);
}

#if HAS_AVX2_PATH
/* Eight pixels give 24 bytes, stored as 32: the next store or the slack takes the rest. */
__attribute__((target("avx2"))) static void
subtract_rgb_avx2(const uint32_t *pixels, const uint32_t *others, size_t count, uint8_t *out) {
    const __m256i to_rgb = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
    const __m256i close_gap = _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7);
    size_t x = 0;
    for (; x + 8 <= count; x += 8) {
        const __m256i difference = _mm256_sub_epi8(_mm256_loadu_si256((const void *)(pixels + x)),
                                                   _mm256_loadu_si256((const void *)(others + x)));
        const __m256i halves = _mm256_shuffle_epi8(difference, to_rgb);
        _mm256_storeu_si256((void *)(out + 3 * x), _mm256_permutevar8x32_epi32(halves, close_gap));
    }
    _mm256_zeroupper();
    subtract_rgb(pixels + x, others + x, count - x, out + 3 * x);
}
#endif

static void filter_rows(PictureFormat format, const Band *band, Subtract *subtract, uint8_t *out) {
    const size_t width = (size_t)format.width;
    const uint32_t nothing = 0;
    out[0] = FILTER_SUB;
    subtract(band->pixels, &nothing, 1, out + 1);
    subtract(band->pixels + 1, band->pixels, width - 1, out + (format.has_alpha ? 5 : 4));
    for (size_t y = 1; y < (size_t)band->rows; y++) {
        uint8_t *row = out + y * filter_row_bytes(format);
        row[0] = FILTER_UP;
        subtract(band->pixels + y * width, band->pixels + (y - 1) * width, width, row + 1);
    }
}

void filter_band_portably(PictureFormat format, const Band *band, uint8_t *out) {
    filter_rows(format, band, format.has_alpha ? subtract_rgba : subtract_rgb, out);
}

void filter_band(PictureFormat format, const Band *band, uint8_t *out) {
#if HAS_AVX2_PATH
    if (!format.has_alpha && __builtin_cpu_supports("avx2")) {
        filter_rows(format, band, subtract_rgb_avx2, out);
        return;
    }
#endif
    filter_band_portably(format, band, out);
}
