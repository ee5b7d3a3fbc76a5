/* Bytes or text, built up in memory. A zeroed Buffer is empty. Running out of memory sets `failed`
 * and drops all that follows, so a writer checks once, at the end. */
#ifndef KINRENDER_BASE_BUFFER_H
#define KINRENDER_BASE_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed;
} Buffer;

/* Room for that many more bytes at the returned address, or NULL. The caller adds to `length`. */
char *buffer_room(Buffer *buffer, size_t bytes);

void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_print(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list values) PRINTF_LIKE(2, 0);

/* The contents with a final NUL; never NULL. */
const char *buffer_text(Buffer *buffer);

/* Empties it, and keeps its memory for the next use. */
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
