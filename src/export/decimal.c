#include "export/decimal.h"

#include <assert.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum {
    MAX_DECIMALS = 9,
    MAX_FAST_LENGTH = 24
};

static const double POWERS_OF_TEN[MAX_DECIMALS + 1] = {1,   1e1, 1e2, 1e3, 1e4,
                                                       1e5, 1e6, 1e7, 1e8, 1e9};

/* Below this every half is a double. Rounding a product then cannot carry it past a half, only
 * onto one, and that rare tie is left to printf. */
static const double LARGEST_FAST = 0x1p52;

static void append_by_printf(Buffer *out, double value, int decimals) {
    const size_t start = out->length;
    buffer_printf(out, "%.*f", decimals, value);
    if (!out->failed && out->data[start] == '-' &&
        start + strspn(out->data + start, "-0.") == out->length) {
        out->length--;
        memmove(out->data + start, out->data + start + 1, out->length - start);
    }
}

void decimal_append(Buffer *out, double value, int decimals) {
    assert(decimals >= 0 && decimals <= MAX_DECIMALS);
    const double scaled = fabs(value) * POWERS_OF_TEN[decimals];
    int64_t units = scaled < LARGEST_FAST ? (int64_t)scaled : 0;
    const double fraction = scaled - (double)units;
    if (!(fraction < 1) || fraction == 0.5) {
        append_by_printf(out, value, decimals);
        return;
    }
    units += fraction > 0.5;
    const bool is_negative = value < 0 && units > 0;

    char text[MAX_FAST_LENGTH];
    size_t start = sizeof text;
    for (int place = 0; place <= decimals || units > 0; place++) {
        if (place == decimals && decimals > 0) {
            text[--start] = '.';
        }
        text[--start] = (char)('0' + units % 10);
        units /= 10;
    }
    if (is_negative) {
        text[--start] = '-';
    }
    buffer_append(out, text + start, sizeof text - start);
}
