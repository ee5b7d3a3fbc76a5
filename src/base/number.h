/* Decimal numbers in text, read the same way in every locale. */
#ifndef KINRENDER_BASE_NUMBER_H
#define KINRENDER_BASE_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

/* Reads a sign, digits with at most one point, and an exponent, all but the digits optional. Gives
 * the length that it took, or 0 where no number starts. The value is correctly rounded, and is
 * infinite past the range of a double. Text that ends in a NUL may have a length of SIZE_MAX. */
size_t number_read(const char *text, size_t length, double *value);

/* Whether the whole text is one number. */
static inline bool number_parse(const char *text, size_t length, double *value) {
    return length > 0 && number_read(text, length, value) == length;
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

#endif
