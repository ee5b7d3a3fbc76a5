/* Pictures in memory, row after row from the top with no gaps. The owner frees the array. */
#ifndef KINRENDER_IMAGE_IMAGE_H
#define KINRENDER_IMAGE_IMAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Red, green, blue and straight alpha, a byte each. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} RgbaImage;

/* 0 is black and 65535 white. */
typedef struct {
    int width, height;
    uint16_t *levels;
    bool was_in_color; /* the file held more than a tinge of it */
} GrayImage;

static inline size_t rgba_image_area(const RgbaImage *image) {
    return (size_t)image->width * (size_t)image->height;
}

#endif
