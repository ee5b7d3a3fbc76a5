#include "export/json.h"

#include "base/utf8.h"

#include <string.h>

void json_quote(Buffer *out, const char *text) {
    buffer_print(out, "\"");
    for (size_t left = strlen(text); left > 0;) {
        uint32_t character = 0;
        size_t length = utf8_decode(text, left, &character);
        if (length == 0) {
            buffer_print(out, "\\ufffd");
            length = 1;
        } else if (character < ' ') {
            buffer_printf(out, "\\u%04x", (unsigned)character);
        } else {
            buffer_print(out, character == '"' || character == '\\' ? "\\" : "");
            buffer_append(out, text, length);
        }
        text += length;
        left -= length;
    }
    buffer_print(out, "\"");
}

void json_floats(Buffer *out, const float *values, size_t count) {
    buffer_print(out, "[");
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "%s%.9g", i > 0 ? "," : "", values[i]);
    }
    buffer_print(out, "]");
}

void json_separate(Buffer *out) {
    if (out->length > 0 && out->data[out->length - 1] != '[' && out->data[out->length - 1] != '{') {
        buffer_print(out, ",");
    }
}
