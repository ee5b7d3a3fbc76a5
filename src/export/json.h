/* The pieces of JSON that need care. */
#ifndef KINRENDER_EXPORT_JSON_H
#define KINRENDER_EXPORT_JSON_H

#include "base/buffer.h"

/* Quoted and escaped. A byte that is not UTF-8 becomes U+FFFD. */
void json_quote(Buffer *out, const char *text);

/* An array of finite numbers that read back as the same floats. */
void json_floats(Buffer *out, const float *values, size_t count);

/* The comma before an item, unless it is the first in its buffer, array or object. */
void json_separate(Buffer *out);

#endif
