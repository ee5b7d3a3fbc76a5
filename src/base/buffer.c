#include "base/buffer.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_room(Buffer *buffer, size_t bytes) {
    const size_t needed = buffer->length + bytes + 1;
    if (buffer->failed || needed <= bytes ||
        (needed > buffer->capacity && !array_grow(&buffer->data, &buffer->capacity, needed, 1))) {
        buffer->failed = true;
        return NULL;
    }
    return buffer->data + buffer->length;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    char *room = buffer_room(buffer, length);
    if (room != NULL && length > 0) {
        memcpy(room, bytes, length);
        buffer->length += length;
    }
}

void buffer_print(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list values) {
    size_t wanted = 128;
    for (char *room; (room = buffer_room(buffer, wanted)) != NULL;) {
        va_list copy;
        va_copy(copy, values);
        const int length = vsnprintf(room, wanted + 1, format, copy);
        va_end(copy);
        if (length < 0) {
            buffer->failed = true;
        } else if ((size_t)length <= wanted) {
            buffer->length += (size_t)length;
            return;
        }
        wanted = (size_t)length;
    }
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list values;
    va_start(values, format);
    buffer_vprintf(buffer, format, values);
    va_end(values);
}

const char *buffer_text(Buffer *buffer) {
    char *end = buffer_room(buffer, 0);
    if (end == NULL) {
        return "";
    }
    *end = '\0';
    return buffer->data;
}

void buffer_clear(Buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
