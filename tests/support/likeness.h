/* Scenes that should look alike. */
#ifndef KINRENDER_TESTS_SUPPORT_LIKENESS_H
#define KINRENDER_TESTS_SUPPORT_LIKENESS_H

#include "support/still.h"

static inline Still still_of(const char *format, ...) PRINTF_LIKE(1, 2);

static inline Still still_of(const char *format, ...) {
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    const Still still = still_at(0, buffer_text(&text));
    buffer_free(&text);
    return still;
}

/* How many pixels differ by more than that in some channel. It frees both. */
static inline int count_unlike(Still first, Still second, int levels) {
    int count = 0;
    for (size_t i = 0; i < 4 * rgba_image_area(&first.image); i += 4) {
        bool differs = false;
        for (size_t k = i; k < i + 4; k++) {
            differs = differs || abs(first.image.pixels[k] - second.image.pixels[k]) > levels;
        }
        count += differs;
    }
    still_free(&first);
    still_free(&second);
    return count;
}

#endif
