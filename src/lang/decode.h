/* From the bytes that editors save to the one form of text that the parsers read. */
#ifndef KINRENDER_LANG_DECODE_H
#define KINRENDER_LANG_DECODE_H

#include "base/diag.h"

/* Rewrites the bytes as UTF-8 with LF line ends, plain spaces and minus signs, no byte order mark
 * and a final NUL. UTF-16 is converted, and a byte that is not UTF-8 is read as Windows-1252, with
 * a warning. False, with an error that gives the name, for what is not text. */
bool decode_text(Buffer *bytes, const char *name, Place named_at, Diagnostics *diags);

#endif
