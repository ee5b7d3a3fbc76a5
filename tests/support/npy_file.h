/* The bytes of a .npy file, which the caller frees. */
#ifndef KINRENDER_TESTS_SUPPORT_NPY_FILE_H
#define KINRENDER_TESTS_SUPPORT_NPY_FILE_H

#include "base/buffer.h"

#include <string.h>

static inline Buffer npy_file(const char *header, const void *values, size_t length) {
    Buffer file = {0};
    buffer_append(&file, "\x93NUMPY\x01\x00", 8);
    buffer_append(&file, (const char[]){(char)strlen(header), 0}, 2);
    buffer_print(&file, header);
    buffer_append(&file, values, length);
    return file;
}

#endif
