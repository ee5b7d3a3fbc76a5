/* UTF-8, one character at a time. */
#ifndef KINRENDER_BASE_UTF8_H
#define KINRENDER_BASE_UTF8_H

#include "base/buffer.h"

#include <stdint.h>

/* The length in bytes of the character at the start, or 0 where the bytes are not UTF-8. */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);

void utf8_append(Buffer *out, uint32_t character);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

#endif
