#include "lang/decode.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    REPLACEMENT = 0xFFFD,
    END_OF_FILE_MARK = 0x1A,
    CHUNK_BYTES = 4096
};

typedef enum {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
} TextEncoding;

static const char *const ENCODING_NAMES[] = {[ENCODING_UTF8] = "UTF-8",
                                             [ENCODING_UTF16_LITTLE] = "UTF-16LE",
                                             [ENCODING_UTF16_BIG] = "UTF-16BE"};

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

/* iconv gives characters as big-endian UTF-32, a chunk at a time. */
typedef struct {
    Buffer text;
    uint32_t previous;
    size_t first_stray; /* where the first byte that is not UTF-8 went, or SIZE_MAX */
} Decoder;

static void add_character(Decoder *decoder, uint32_t character) {
    const bool is_invisible = character == BYTE_ORDER_MARK || character == 0x200B;
    if (!is_invisible && (character != '\n' || decoder->previous != '\r')) {
        utf8_append(&decoder->text, plain_form(character));
    }
    decoder->previous = character;
}

/* Converts up to the end, or up to the first bytes that the encoding lacks. */
static void add_valid_run(Decoder *decoder, iconv_t converter, char **bytes, size_t *left) {
    for (bool is_full = true; is_full;) {
        unsigned char chunk[CHUNK_BYTES];
        char *end = (char *)chunk;
        size_t room = sizeof chunk;
        is_full = iconv(converter, bytes, left, &end, &room) == (size_t)-1 && errno == E2BIG;
        for (const unsigned char *at = chunk; at < (unsigned char *)end; at += 4) {
            add_character(decoder, (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3]);
        }
    }
}

static void add_stray_byte(Decoder *decoder, iconv_t windows_1252, char *byte) {
    size_t left = 1;
    if (decoder->first_stray == SIZE_MAX) {
        decoder->first_stray = decoder->text.length;
    }
    add_valid_run(decoder, windows_1252, &byte, &left);
    if (left > 0) {
        add_character(decoder, REPLACEMENT);
    }
}

static bool is_open(iconv_t converter) {
    return (intptr_t)converter != -1;
}

static bool convert(const Buffer *from, TextEncoding encoding, Decoder *decoder) {
    iconv_t converter = iconv_open("UTF-32BE", ENCODING_NAMES[encoding]);
    iconv_t windows_1252 = iconv_open("UTF-32BE", "WINDOWS-1252");
    const bool can_convert = is_open(converter) && is_open(windows_1252);
    char *bytes = from->data;
    for (size_t left = can_convert ? from->length : 0; left > 0;) {
        add_valid_run(decoder, converter, &bytes, &left);
        const size_t invalid = encoding == ENCODING_UTF8 || left < 2 ? left > 0 : 2;
        if (invalid > 0 && encoding == ENCODING_UTF8) {
            add_stray_byte(decoder, windows_1252, bytes);
        } else if (invalid > 0) {
            add_character(decoder, REPLACEMENT);
        }
        bytes += invalid;
        left -= invalid;
    }
    if (is_open(converter)) {
        iconv_close(converter);
    }
    if (is_open(windows_1252)) {
        iconv_close(windows_1252);
    }
    return can_convert;
}

static void warn_of_stray_byte(Decoder *decoder, const char *name, Diagnostics *diags) {
    const Source source = {name, buffer_text(&decoder->text), decoder->text.length};
    if (decoder->first_stray < source.length) {
        diag_warning(diags, (Place){&source, (uint32_t)decoder->first_stray},
                     "this text is neither UTF-8 nor UTF-16, and is read as Windows-1252");
        diag_hint(diags, "if its letters look wrong, save the file as UTF-8");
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
        Decoder decoder = {.first_stray = SIZE_MAX};
        if (!convert(bytes, encoding, &decoder)) {
            return diag_error(diags, named_at,
                              "cannot read %s: this system's iconv lacks %s or Windows-1252", name,
                              ENCODING_NAMES[encoding]);
        }
        warn_of_stray_byte(&decoder, name, diags);
        buffer_free(bytes);
        *bytes = decoder.text;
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
