#include "image/y4m.h"

#include "base/array.h"

#include <math.h>
#include <string.h>

#define RATE_PRECISION 1e-9
#define RATE_SNAP 1e-4

enum {
    MAX_RATE_TERM = 1000000,
    NTSC_SECONDS = 1001,
    RUN_PIXELS = 16
};

/* Successive convergents of the continued fraction, until one is close enough or too long. */
static FrameRate simplest_fraction(double fps) {
    double frames[2] = {0, 1};
    double seconds[2] = {1, 0};
    for (double rest = fps;; rest = 1 / (rest - floor(rest))) {
        const double next_frames = floor(rest) * frames[1] + frames[0];
        const double next_seconds = floor(rest) * seconds[1] + seconds[0];
        if (next_frames > MAX_RATE_TERM || next_seconds > MAX_RATE_TERM) {
            break;
        }
        frames[0] = frames[1];
        frames[1] = next_frames;
        seconds[0] = seconds[1];
        seconds[1] = next_seconds;
        if (fabs(next_frames / next_seconds - fps) <= RATE_PRECISION * fps) {
            break;
        }
    }
    if (frames[1] == 0 || seconds[1] == 0) {
        return fps < 1 ? (FrameRate){1, MAX_RATE_TERM} : (FrameRate){MAX_RATE_TERM, 1};
    }
    return (FrameRate){(int32_t)frames[1], (int32_t)seconds[1]};
}

/* Clips round their frame time, so that 120 frames a second arrive as 1/0.0083333. */
FrameRate frame_rate_of(double fps) {
    static const double standards[] = {1, 1000.0 / NTSC_SECONDS};
    const FrameRate exact = simplest_fraction(fps);
    for (size_t i = 0; exact.seconds > NTSC_SECONDS && i < COUNT_OF(standards); i++) {
        const double nearest = floor(fps / standards[i] + 0.5) * standards[i];
        if (fabs(nearest - fps) <= RATE_SNAP * fps) {
            return simplest_fraction(nearest);
        }
    }
    return exact;
}

void y4m_header(PictureFormat format, FrameRate rate, Buffer *out) {
    buffer_printf(out, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                  format.width, format.height, rate.frames, rate.seconds);
}

static size_t half(int length) {
    return ((size_t)length + 1) / 2;
}

size_t y4m_plane_bytes(PictureFormat format) {
    const size_t chroma_bytes = half(format.width) * half(format.height);
    return (size_t)format.width * (size_t)format.height + 2 * chroma_bytes;
}

/* The weights are BT.709's, times 219/255 for luma or 224/255 for chroma, in 16 binary places. */
static uint8_t luma(uint32_t pixel) {
    const uint32_t sum =
        11966 * (pixel >> 16 & 0xff) + 40254 * (pixel >> 8 & 0xff) + 4064 * (pixel & 0xff);
    return (uint8_t)((sum + (16 << 16) + (1 << 15)) >> 16);
}

/* Two rows of pixels and where their samples go. In an odd last row, both are the same. */
typedef struct {
    const uint32_t *pixels[2];
    uint8_t *luma[2];
    uint8_t *blue, *red;
} RowPair;

static void convert_block(const RowPair *pair, size_t left, size_t right) {
    int32_t red = 0;
    int32_t green = 0;
    int32_t blue = 0;
    for (size_t i = 0; i < 4; i++) {
        const size_t x = i % 2 == 0 ? left : right;
        const uint32_t pixel = pair->pixels[i / 2][x];
        pair->luma[i / 2][x] = luma(pixel);
        red += (int32_t)(pixel >> 16 & 0xff);
        green += (int32_t)(pixel >> 8 & 0xff);
        blue += (int32_t)(pixel & 0xff);
    }
    const int32_t middle = (128 << 18) + (1 << 17);
    pair->blue[left / 2] = (uint8_t)((middle - 6596 * red - 22188 * green + 28784 * blue) >> 18);
    pair->red[left / 2] = (uint8_t)((middle + 28784 * red - 26145 * green - 2639 * blue) >> 18);
}

static bool continues_block(const uint32_t *row, size_t x) {
    return memcmp(row + x - 2, row + x, RUN_PIXELS * sizeof *row) == 0 && row[x] == row[x + 1];
}

/* Where both rows keep their colour, the samples to the left are repeated. */
static void convert_pair(const RowPair *pair, size_t width) {
    for (size_t x = 0; x < width;) {
        if (x > 0 && x + RUN_PIXELS <= width && continues_block(pair->pixels[0], x) &&
            continues_block(pair->pixels[1], x)) {
            memset(pair->luma[0] + x, pair->luma[0][x - 1], RUN_PIXELS);
            memset(pair->luma[1] + x, pair->luma[1][x - 1], RUN_PIXELS);
            memset(pair->blue + x / 2, pair->blue[x / 2 - 1], RUN_PIXELS / 2);
            memset(pair->red + x / 2, pair->red[x / 2 - 1], RUN_PIXELS / 2);
            x += RUN_PIXELS;
        } else {
            convert_block(pair, x, x + 1 < width ? x + 1 : x);
            x += 2;
        }
    }
}

void y4m_convert_band(PictureFormat format, const Band *band, uint8_t *planes) {
    const size_t width = (size_t)format.width;
    const size_t top = (size_t)band->top;
    uint8_t *blue = planes + width * (size_t)format.height;
    uint8_t *red = blue + half(format.width) * half(format.height);
    for (size_t y = 0; y < (size_t)band->rows; y += 2) {
        const size_t below = y + 1 < (size_t)band->rows ? y + 1 : y;
        const size_t chroma_start = (top + y) / 2 * half(format.width);
        const RowPair pair = {
            .pixels = {band->pixels + y * width, band->pixels + below * width},
            .luma = {planes + (top + y) * width, planes + (top + below) * width},
            .blue = blue + chroma_start,
            .red = red + chroma_start,
        };
        convert_pair(&pair, width);
    }
}
