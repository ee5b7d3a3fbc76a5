/* What joins Jansson's values to this program's texts and buffers. */
#ifndef KINRENDER_BASE_JSON_BUFFER_H
#define KINRENDER_BASE_JSON_BUFFER_H

#include "base/buffer.h"

#include <jansson.h>

/* As json_string, but a byte that is not UTF-8 becomes U+FFFD. NULL when memory runs out. */
json_t *json_from_text(const char *text);

/* Appends the value's text, as Jansson's flags lay it out. A NULL value fails the buffer. */
void json_to_buffer(const json_t *value, size_t flags, Buffer *out);

#endif
