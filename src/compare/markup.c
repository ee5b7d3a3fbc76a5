#include "compare/markup.h"

#include "base/diag.h"

#include <string.h>

/* U+FFFE and U+FFFF are valid UTF-8, but no XML parser takes them. */
static bool is_noncharacter(const char *text) {
    return strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
}

void markup_text(Buffer *out, const char *text, size_t length) {
    Buffer printable = {0};
    diag_escape(&printable, text, length);
    for (const char *at = buffer_text(&printable); *at != '\0'; at++) {
        if (strchr("&<>\"'", *at) != NULL) {
            buffer_printf(out, "&#%d;", *at);
        } else if (is_noncharacter(at)) {
            buffer_print(out, "&#xFFFD;");
            at += 2;
        } else {
            buffer_append(out, at, 1);
        }
    }
    out->failed = out->failed || printable.failed;
    buffer_free(&printable);
}

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void markup_address(Buffer *out, const char *name) {
    for (; *name != '\0'; name++) {
        if (strchr(alphabet, *name) != NULL || strchr("._-", *name) != NULL) {
            buffer_append(out, name, 1);
        } else {
            buffer_printf(out, "%%%02X", (unsigned char)*name);
        }
    }
}

void markup_base64(Buffer *out, const Buffer *bytes) {
    for (size_t at = 0; at < bytes->length; at += 3) {
        const size_t count = bytes->length - at < 3 ? bytes->length - at : 3;
        uint8_t group[3] = {0};
        memcpy(group, bytes->data + at, count);
        const uint32_t bits = (uint32_t)group[0] << 16 | (uint32_t)group[1] << 8 | group[2];
        char letters[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            letters[i] = alphabet[bits >> (18 - 6 * i) & 63];
        }
        buffer_append(out, letters, sizeof letters);
    }
}
