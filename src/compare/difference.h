/* Which pixels of two images of one size differ. Alpha counts as a channel, and a fully transparent
 * pixel is taken as black, whatever colour it holds. */
#ifndef KINRENDER_COMPARE_DIFFERENCE_H
#define KINRENDER_COMPARE_DIFFERENCE_H

#include "image/image.h"

#include <stdbool.h>

typedef struct {
    int64_t count;
    int worst_levels;
    int left, top, right, bottom; /* the box around them, inclusive */
} Difference;

/* A pixel differs when a channel is more than `levels` off. */
Difference difference_measure(const RgbaImage *first, const RgbaImage *second, int levels);

/* A pale grey copy of the first, with the pixels that differ in magenta. False when memory runs
 * out. */
bool difference_highlight(const RgbaImage *first, const RgbaImage *second, int levels,
                          RgbaImage *out);

#endif
