#include "base/json_buffer.h"

#include "base/utf8.h"

#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD
};

json_t *json_from_text(const char *text) {
    Buffer valid = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        const size_t length = utf8_decode(text, (size_t)(end - text), &character);
        utf8_append(&valid, length > 0 ? character : REPLACEMENT_CHARACTER);
        text += length > 0 ? length : 1;
    }
    json_t *string = valid.failed ? NULL : json_string(buffer_text(&valid));
    buffer_free(&valid);
    return string;
}

static int append_piece(const char *piece, size_t length, void *out) {
    buffer_append(out, piece, length);
    return 0;
}

void json_to_buffer(const json_t *value, size_t flags, Buffer *out) {
    if (value == NULL || json_dump_callback(value, append_piece, out, flags) != 0) {
        out->failed = true;
    }
}
