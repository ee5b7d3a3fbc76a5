/* An sRGB colour with straight alpha, each channel from 0 to 1. */
#ifndef KINRENDER_BASE_COLOR_H
#define KINRENDER_BASE_COLOR_H

typedef struct {
    float red, green, blue, alpha;
} Color;

static inline Color color_mix(Color from, Color to, double share) {
    const float part = (float)share;
    return (Color){
        from.red + (to.red - from.red) * part, from.green + (to.green - from.green) * part,
        from.blue + (to.blue - from.blue) * part, from.alpha + (to.alpha - from.alpha) * part};
}

#endif
