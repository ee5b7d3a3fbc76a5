/* Turns a band into the rows that a PNG deflates. Each row is stored as its difference from the
 * row above (the Up filter), which makes flat colour into zeros. The first is stored as differences
 * from the left (Sub), so that a band's bytes depend on nothing outside it. */
#ifndef KINRENDER_IMAGE_FILTER_H
#define KINRENDER_IMAGE_FILTER_H

#include "image/band.h"

enum {
    FILTER_SLACK_BYTES = 32
};

/* The length of one filtered row, with the byte that names its filter. */
static inline size_t filter_row_bytes(PictureFormat format) {
    return 1 + (size_t)format.width * (format.has_alpha ? 4 : 3);
}

/* `out` needs FILTER_SLACK_BYTES more than the rows fill. Both give the same bytes; the first uses
 * AVX2 where the processor has it. */
void filter_band(PictureFormat format, const Band *band, uint8_t *out);
void filter_band_portably(PictureFormat format, const Band *band, uint8_t *out);

#endif
