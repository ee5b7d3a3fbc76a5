#include "compare/difference.h"

#include <stdlib.h>
#include <string.h>

enum {
    PALE_DIVISOR = 4 /* of the contrast, in the pixels that are the same */
};

static int levels_apart(const uint8_t first[4], const uint8_t second[4]) {
    int worst = abs(first[3] - second[3]);
    for (size_t channel = 0; channel < 3; channel++) {
        const int apart =
            abs((first[3] > 0 ? first[channel] : 0) - (second[3] > 0 ? second[channel] : 0));
        worst = apart > worst ? apart : worst;
    }
    return worst;
}

static void add_pixel(Difference *difference, int x, int y, int apart) {
    if (difference->count++ == 0) {
        difference->left = x;
        difference->top = y;
    }
    difference->left = x < difference->left ? x : difference->left;
    difference->right = x > difference->right ? x : difference->right;
    difference->bottom = y;
    difference->worst_levels = apart > difference->worst_levels ? apart : difference->worst_levels;
}

Difference difference_measure(const RgbaImage *first, const RgbaImage *second, int levels) {
    Difference difference = {0};
    const size_t row_bytes = 4 * (size_t)first->width;
    for (int y = 0; y < first->height; y++) {
        const uint8_t *one = first->pixels + (size_t)y * row_bytes;
        const uint8_t *other = second->pixels + (size_t)y * row_bytes;
        if (memcmp(one, other, row_bytes) == 0) {
            continue;
        }
        for (int x = 0; x < first->width; x++, one += 4, other += 4) {
            const int apart = memcmp(one, other, 4) == 0 ? 0 : levels_apart(one, other);
            if (apart > levels) {
                add_pixel(&difference, x, y, apart);
            }
        }
    }
    return difference;
}

static uint8_t pale_gray(const uint8_t pixel[4]) {
    const int darkness = 255 - (pixel[0] + 2 * pixel[1] + pixel[2]) / 4;
    return (uint8_t)(255 - darkness * pixel[3] / (255 * PALE_DIVISOR));
}

bool difference_highlight(const RgbaImage *first, const RgbaImage *second, int levels,
                          RgbaImage *out) {
    static const uint8_t magenta[4] = {230, 0, 126, 255};
    const size_t area = rgba_image_area(first);
    *out = (RgbaImage){first->width, first->height, calloc(area, 4)};
    if (out->pixels == NULL) {
        return false;
    }
    for (size_t i = 0; i < 4 * area; i += 4) {
        const uint8_t gray = pale_gray(first->pixels + i);
        const uint8_t pale[4] = {gray, gray, gray, 255};
        const bool differs = levels_apart(first->pixels + i, second->pixels + i) > levels;
        memcpy(out->pixels + i, differs ? magenta : pale, 4);
    }
    return true;
}
