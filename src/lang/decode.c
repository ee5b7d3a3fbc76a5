#include "lang/decode.h"

#include "base/utf8.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD,
    END_OF_FILE_MARK = 0x1A
};

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
} TextEncoding;

/* With no mark, UTF-16 shows in the zero halves of its first ASCII characters. */
static TextEncoding detect_encoding(const unsigned char *bytes, size_t length) {
    if (length < 2) {
        return ENCODING_UTF8;
    }
    const bool even_zeros = length >= 4 && bytes[0] == 0 && bytes[2] == 0;
    const bool odd_zeros = length >= 4 && bytes[1] == 0 && bytes[3] == 0;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || odd_zeros) {
        return ENCODING_UTF16_LITTLE;
    }
    return (bytes[0] == 0xFE && bytes[1] == 0xFF) || even_zeros ? ENCODING_UTF16_BIG
                                                                : ENCODING_UTF8;
}

static uint32_t utf16_unit(const unsigned char *bytes, TextEncoding encoding) {
    const size_t high = encoding == ENCODING_UTF16_LITTLE;
    return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

static size_t read_utf16(const unsigned char *bytes, size_t length, TextEncoding encoding,
                         uint32_t *character) {
    *character = REPLACEMENT;
    if (length < 2) {
        return length;
    }
    const uint32_t first = utf16_unit(bytes, encoding);
    const uint32_t second = length >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if (first >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10) {
        *character = 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
        return 4;
    }
    if (first < 0xD800 || first > 0xDFFF) {
        *character = first;
    }
    return 2;
}

static size_t read_utf8(const unsigned char *bytes, size_t length, uint32_t *character) {
    static const uint16_t windows_1252[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    const size_t size = utf8_decode((const char *)bytes, length, character);
    if (size > 0) {
        return size;
    }
    const bool is_latin_1 = bytes[0] < 0x80 || bytes[0] >= 0xA0;
    *character = is_latin_1 ? bytes[0] : windows_1252[bytes[0] - 0x80];
    return 1;
}

static uint32_t plain_form(uint32_t character) {
    if (character == 0xA0 || (character >= 0x2000 && character <= 0x200A) || character == 0x202F ||
        character == 0x205F || character == 0x3000) {
        return ' ';
    }
    if (character == '\r' || character == 0x85 || character == 0x2028 || character == 0x2029) {
        return '\n';
    }
    return character == 0x2212 ? '-' : character;
}

static void convert(const Buffer *from, TextEncoding encoding, Buffer *to) {
    const unsigned char *bytes = (const unsigned char *)from->data;
    uint32_t previous = 0;
    for (size_t at = 0; at < from->length;) {
        uint32_t character = 0;
        at += encoding == ENCODING_UTF8
                  ? read_utf8(bytes + at, from->length - at, &character)
                  : read_utf16(bytes + at, from->length - at, encoding, &character);
        const bool is_invisible = character == BYTE_ORDER_MARK || character == 0x200B;
        if (!is_invisible && (character != '\n' || previous != '\r')) {
            utf8_append(to, plain_form(character));
        }
        previous = character;
    }
}

static bool is_ascii(const Buffer *bytes) {
    unsigned char seen = 0;
    for (size_t i = 0; i < bytes->length; i++) {
        seen |= (unsigned char)bytes->data[i];
    }
    return seen < 0x80;
}

/* In place, since a long clip is too large to copy lightly. */
static void convert_line_ends(Buffer *text) {
    if (text->length == 0 || memchr(text->data, '\r', text->length) == NULL) {
        return;
    }
    size_t kept = 0;
    char previous = '\0';
    for (size_t i = 0; i < text->length; i++) {
        const char byte = text->data[i];
        if (byte != '\n' || previous != '\r') {
            text->data[kept++] = (char)(byte == '\r' ? '\n' : byte);
        }
        previous = byte;
    }
    text->length = kept;
}

static bool holds_nul(const Buffer *bytes) {
    return bytes->length > 0 && memchr(bytes->data, '\0', bytes->length) != NULL;
}

bool decode_text(Buffer *bytes, const char *name, Place named_at, Diagnostics *diags) {
    const TextEncoding encoding =
        detect_encoding((const unsigned char *)bytes->data, bytes->length);
    if (encoding == ENCODING_UTF8 && is_ascii(bytes)) {
        convert_line_ends(bytes);
    } else if (encoding != ENCODING_UTF8 || !holds_nul(bytes)) {
        Buffer text = {0};
        convert(bytes, encoding, &text);
        buffer_free(bytes);
        *bytes = text;
    }
    if (holds_nul(bytes)) {
        return diag_error(diags, named_at, "%s is not a text file", name);
    }
    if (strncmp(buffer_text(bytes), "{\\rtf", strlen("{\\rtf")) == 0) {
        return diag_error(diags, named_at, "%s is rich text; save it as plain text", name);
    }
    if (bytes->length > 0 && bytes->data[bytes->length - 1] == END_OF_FILE_MARK) {
        bytes->length--;
    }
    buffer_text(bytes);
    return !bytes->failed || diag_out_of_memory(diags);
}
