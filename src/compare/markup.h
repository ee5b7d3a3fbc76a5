/* Text and bytes that stay data inside HTML and XML. */
#ifndef KINRENDER_COMPARE_MARKUP_H
#define KINRENDER_COMPARE_MARKUP_H

#include "base/buffer.h"

/* Safe between tags and in a quoted attribute, whatever bytes the text holds. */
void markup_text(Buffer *out, const char *text, size_t length);

/* A file's path as a relative address. */
void markup_address(Buffer *out, const char *name);

void markup_base64(Buffer *out, const Buffer *bytes);

#endif
