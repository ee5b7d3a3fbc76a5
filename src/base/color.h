/* An sRGB colour with straight alpha, each channel from 0 to 1. */
#ifndef KINRENDER_BASE_COLOR_H
#define KINRENDER_BASE_COLOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    float red, green, blue, alpha;
} Color;

static inline Color color_mix(Color from, Color to, double share) {
    const float part = (float)share;
    return (Color){
        from.red + (to.red - from.red) * part, from.green + (to.green - from.green) * part,
        from.blue + (to.blue - from.blue) * part, from.alpha + (to.alpha - from.alpha) * part};
}

static inline bool color_equal(Color a, Color b) {
    return a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha;
}

/* From 0xRRGGBBAA. */
Color color_from_rgba(uint32_t rgba);

/* Saturation and lightness run from 0 to 1. */
Color color_from_hsl(double hue_deg, double saturation, double lightness);

/* A CSS colour, or `transparent`, by its name in lower case. */
bool color_from_name(const char *name, Color *color);

/* The names in alphabetical order; NULL past the last. */
const char *color_name(size_t index);

#endif
