/* A number is taken apart into whole digits and a power of ten. Written so, it has no decimal
 * point, which is all that strtod takes from the locale. */
#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_DIGITS = 15,
    EXACT_POWERS = 22,
    DECIDING_DIGITS = 768, /* no halfway point between two doubles has more */
    EXPONENT_ROOM = 24
};

static const int64_t LARGEST_EXPONENT = INT64_MAX / 100;

static const double POWERS_OF_TEN[EXACT_POWERS + 1] = {
    1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

typedef struct {
    char digits[DECIDING_DIGITS + 1 + EXPONENT_ROOM];
    size_t count;
    int64_t power;
} Decimal;

/* Past the deciding digits, all that matters is whether any is not 0. One more stands for them. */
static void add_digit(Decimal *decimal, char digit) {
    if (decimal->count > DECIDING_DIGITS) {
        decimal->power++;
        if (digit != '0') {
            decimal->digits[DECIDING_DIGITS] = digit;
        }
    } else if (digit != '0' || decimal->count > 0) {
        decimal->digits[decimal->count++] = digit;
    }
}

static size_t sign_length(const char *text, size_t length) {
    return length > 0 && (text[0] == '-' || text[0] == '+');
}

static size_t read_exponent(const char *text, size_t length, Decimal *decimal) {
    if (length == 0 || (text[0] != 'e' && text[0] != 'E')) {
        return 0;
    }
    const size_t start = 1 + sign_length(text + 1, length - 1);
    size_t at = start;
    int64_t exponent = 0;
    for (; at < length && is_digit(text[at]); at++) {
        exponent = exponent < LARGEST_EXPONENT / 10 ? 10 * exponent + (text[at] - '0') : exponent;
    }
    if (at == start) {
        return 0;
    }
    decimal->power += text[1] == '-' ? -exponent : exponent;
    return at;
}

/* Where the digits and their power of ten are both exact, one operation rounds correctly. */
static double decimal_value(Decimal *decimal) {
    if (decimal->count == 0) {
        return 0;
    }
    if (decimal->count > EXACT_DIGITS || llabs(decimal->power) > EXACT_POWERS) {
        (void)snprintf(decimal->digits + decimal->count, EXPONENT_ROOM, "e%" PRId64,
                       decimal->power);
        return strtod(decimal->digits, NULL);
    }
    int64_t whole = 0;
    for (size_t i = 0; i < decimal->count; i++) {
        whole = 10 * whole + (decimal->digits[i] - '0');
    }
    return decimal->power < 0 ? (double)whole / POWERS_OF_TEN[-decimal->power]
                              : (double)whole * POWERS_OF_TEN[decimal->power];
}

size_t number_read(const char *text, size_t length, double *value) {
    Decimal decimal; /* not zeroed, since a log holds millions of numbers */
    decimal.count = 0;
    decimal.power = 0;
    const size_t start = sign_length(text, length);
    size_t at = start;
    bool has_point = false;
    for (; at < length && (is_digit(text[at]) || (text[at] == '.' && !has_point)); at++) {
        if (text[at] == '.') {
            has_point = true;
        } else {
            add_digit(&decimal, text[at]);
            decimal.power -= has_point;
        }
    }
    if (at - start == (size_t)has_point) {
        *value = 0;
        return 0;
    }
    at += read_exponent(text + at, length - at, &decimal);
    *value = text[0] == '-' ? -decimal_value(&decimal) : decimal_value(&decimal);
    return at;
}
