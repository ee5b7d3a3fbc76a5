#include "lang/lexer.h"

#include "base/utf8.h"

#include <math.h>

enum {
    LONGEST_QUOTED = 40, /* bytes of the input that a message repeats */
    LONGEST_QUOTED_DIGITS = 20,
    DEGREE_SIGN = 0xB0,
    MAX_TREE_BYTES = 700000000 /* room for the largest ground, written as tiles */
};

Place lexer_place(const Lexer *lexer, const char *at) {
    return (Place){lexer->tree->source, (uint32_t)(at - lexer->tree->source->text)};
}

bool lexer_error(Lexer *lexer, const char *at, const char *format, ...) {
    va_list values;
    va_start(values, format);
    diag_report(lexer->diags, SEVERITY_ERROR, lexer_place(lexer, at), format, values);
    va_end(values);
    return false;
}

bool lexer_out_of_memory(Lexer *lexer) {
    lexer->gave_up = true;
    return diag_out_of_memory(lexer->diags);
}

bool lexer_has_room(Lexer *lexer) {
    if (!lexer->gave_up && tree_bytes(lexer->tree) + lexer->symbols->bytes > MAX_TREE_BYTES) {
        lexer->gave_up = true;
        lexer_error(lexer, lexer->at, "the file is past the limit of statements and values");
    }
    return !lexer->gave_up;
}

static size_t read_character(const char *at, uint32_t *character) {
    const size_t size = utf8_decode(at, strnlen(at, 4), character);
    *character = size > 0 ? *character : 0;
    return size;
}

bool lexer_unexpected(Lexer *lexer) {
    const char *at = lexer->at;
    if (*at == '\0' || *at == '\n') {
        return lexer_error(lexer, at, "the line ends where a value should be");
    }
    uint32_t character = 0;
    lexer_error(lexer, at, "unexpected '%.*s'", (int)read_character(at, &character), at);
    if (*at == '%') {
        diag_hint(lexer->diags, "a remainder is mod(a, b)");
    } else if (*at == '*' && at > lexer->tree->source->text && at[-1] == '*') {
        diag_hint(lexer->diags, "a power is a^b");
    } else if (*at == '*' || *at == '^' || (*at == '/' && at[1] != '*' && is_digit(at[1]))) {
        diag_hint(lexer->diags, "an expression with spaces goes in parentheses, as in (a * b)");
    } else if (*at == '/' && at[1] == '*') {
        diag_hint(lexer->diags, "a comment starts with # or //");
    } else if (*at == '&' || *at == '|') {
        diag_hint(lexer->diags, "of conditions, min(a, b) is both and max(a, b) is either");
    } else if (*at == '=' && lexer->open_parentheses > 0) {
        diag_hint(lexer->diags, "compare with ==");
    } else if (*at == '[' || *at == '<') {
        diag_hint(lexer->diags, "values need no brackets: translate 1 2 3");
    } else if (*at == '.' || *at == '/' || *at == '\\' || *at == '~') {
        diag_hint(lexer->diags, "a file's name goes in \"quotes\"");
    } else if (character == DEGREE_SIGN) {
        diag_hint(lexer->diags, "angles are in degrees, and a number takes no unit");
    } else if (character >= 0x80) {
        diag_hint(lexer->diags, "this is U+%04X; retype it as a plain character",
                  (unsigned)character);
    }
    return false;
}

bool lexer_accept(Lexer *lexer, const char *text) {
    if (*lexer->at != text[0] || strncmp(lexer->at, text, strlen(text)) != 0) {
        return false;
    }
    lexer->at += strlen(text);
    return true;
}

static const char *after_spaces(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v') {
        at++;
    }
    return at;
}

void lexer_skip_spaces(Lexer *lexer) {
    lexer->at = after_spaces(lexer->at);
}

void lexer_skip_line(Lexer *lexer) {
    lexer->at += strcspn(lexer->at, "\n");
}

/* Beyond ASCII, all is a letter but the blocks of punctuation and symbols. */
static bool is_foreign_letter(uint32_t character) {
    static const uint32_t others[][2] = {
        {0, 0xA9},        {0xAB, 0xB4},     {0xB6, 0xBF},     {0xD7, 0xD7},      {0xF7, 0xF7},
        {0x2000, 0x200B}, {0x200E, 0x2BFF}, {0x3000, 0x3004}, {0x3008, 0x3020},  {0xE000, 0xF8FF},
        {0xFF00, 0xFF20}, {0xFF5B, 0xFF65}, {0xFFF0, 0xFFFF}, {0x1F000, 0x1FAFF}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (character >= others[i][0] && character <= others[i][1]) {
            return false;
        }
    }
    return true;
}

size_t name_length(const char *at) {
    for (size_t length = 0;;) {
        const char byte = at[length];
        uint32_t character = 0;
        if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || is_digit(byte) ||
            byte == '_') {
            length++;
            continue;
        }
        const size_t size = (byte & 0x80) != 0 ? read_character(at + length, &character) : 0;
        if (size == 0 || !is_foreign_letter(character)) {
            return length;
        }
        length += size;
    }
}

static size_t color_digits(const char *at) {
    return strspn(at, "0123456789abcdefABCDEF");
}

size_t color_length(const char *at) {
    if (*at != '#') {
        return 0;
    }
    const size_t digits = color_digits(at + 1);
    return digits >= 3 && digits == name_length(at + 1) ? digits + 1 : 0;
}

static bool is_double_quote(uint32_t character) {
    return character == '"' || (character >= 0x201C && character <= 0x201F);
}

static bool is_single_quote(uint32_t character) {
    return character == '\'' || (character >= 0x2018 && character <= 0x201B);
}

size_t quote_length(const char *at) {
    uint32_t character = 0;
    const size_t size = read_character(at, &character);
    return is_double_quote(character) || is_single_quote(character) ? size : 0;
}

size_t size_cross_length(const char *at) {
    const char *cross = after_spaces(at);
    uint32_t character = 0;
    const size_t size = read_character(cross, &character);
    if (character != 'x' && character != 'X' && character != 0xD7) {
        return 0;
    }
    const char *next = after_spaces(cross + size);
    const bool is_name = cross > at && next == cross + 1; /* as in: size 640 x2 */
    return is_digit(*next) && !is_name ? (size_t)(next - at) : 0;
}

bool starts_comment(const char *at) {
    return at[0] == '#' || (at[0] == '/' && at[1] == '/');
}

bool starts_number(const char *at) {
    return is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]));
}

const Symbol *lexer_symbol(Lexer *lexer, size_t length) {
    const Symbol *symbol = symbol_intern(lexer->symbols, lexer->at, length);
    lexer->at += length;
    if (symbol == NULL) {
        lexer_out_of_memory(lexer);
    }
    return symbol;
}

static int quoted_length(size_t length) {
    return length < LONGEST_QUOTED ? (int)length : LONGEST_QUOTED;
}

static bool check_after_number(Lexer *lexer, const char *start) {
    const char *at = lexer->at;
    if (*at == '.') {
        return lexer_error(lexer, start, "a number has at most one decimal point");
    }
    const bool is_degree_sign = at[0] == '\xC2' && (at[1] == '\xB0' || at[1] == '\xBA');
    const size_t length = is_degree_sign ? 2 : name_length(at);
    if (length == 0 || (lexer->in_size && size_cross_length(at) > 0)) {
        return true;
    }
    if (color_digits(start) == strlen("rrggbb") && at + length == start + strlen("rrggbb")) {
        return lexer_error(lexer, start, "a colour starts with '#', as in #%.6s", start);
    }
    lexer_error(lexer, at, "a number takes no unit, but '%.*s' follows it", quoted_length(length),
                at);
    const bool is_factor = (length == 1 && *at == 't') ||
                           (length == 2 && strncmp(at, "pi", 2) == 0) || at[length] == '(';
    diag_hint(lexer->diags, is_factor ? "to multiply, write * between them"
                                      : "write the bare number, in metres, seconds or degrees");
    return false;
}

bool lexer_number(Lexer *lexer, Term *term) {
    const char *start = lexer->at;
    const char *end = start + number_read(start, SIZE_MAX, &term->number);
    lexer->at = end;
    if (!isfinite(term->number)) {
        return lexer_error(lexer, start, "this number is too large to be finite");
    }
    const bool is_percent = *end == '%' && name_length(end + 1) == 0 && end[1] != '(';
    term->kind = is_percent ? TERM_PERCENT : TERM_NUMBER;
    lexer->at += is_percent;
    return check_after_number(lexer, start);
}

bool lexer_color(Lexer *lexer, Term *term) {
    const char *start = lexer->at;
    const size_t digits = color_length(start) - 1;
    lexer->at += digits + 1;
    if (digits != 3 && digits != 4 && digits != 6 && digits != 8) {
        return lexer_error(lexer, start, "a colour has 3, 4, 6 or 8 hex digits, not %zu", digits);
    }
    uint32_t rgba = 0;
    for (size_t i = 1; i <= digits; i++) {
        const int digit = is_digit(start[i]) ? start[i] - '0' : (start[i] | 0x20) - 'a' + 10;
        rgba = digits <= 4 ? rgba << 8 | (uint32_t)digit * 0x11 : rgba << 4 | (uint32_t)digit;
    }
    term->kind = TERM_COLOR;
    term->rgba = digits % 3 == 0 ? rgba << 8 | 0xFF : rgba;
    return true;
}

/* Straight quotes may hold curly ones; a curly quote is closed by any quote of its family. */
static bool closes(uint32_t opening, uint32_t character) {
    if (opening < 0x80) {
        return character == opening;
    }
    return is_double_quote(opening) ? is_double_quote(character) : is_single_quote(character);
}

bool lexer_string(Lexer *lexer, Term *term) {
    const char *start = lexer->at;
    uint32_t opening = 0;
    lexer->at += read_character(start, &opening);
    buffer_clear(&lexer->scratch);
    for (;;) {
        const char *at = lexer->at;
        uint32_t character = 0;
        const size_t size = read_character(at, &character);
        if (character == '\0' || character == '\n') {
            lexer_error(lexer, start, "this string has no closing quote on its line");
            diag_hint(lexer->diags, "write \\n for a line break inside a string");
            return false;
        }
        lexer->at += size;
        if (closes(opening, character)) {
            break;
        }
        if (character == '\\' && at[1] != '\0' && strchr("n\\\"'", at[1]) != NULL) {
            buffer_append(&lexer->scratch, at[1] == 'n' ? "\n" : at + 1, 1);
            lexer->at++;
        } else {
            buffer_append(&lexer->scratch, at, size);
        }
    }
    const char *text = buffer_text(&lexer->scratch);
    term->kind = TERM_STRING;
    term->symbol =
        lexer->scratch.failed ? NULL : symbol_intern(lexer->symbols, text, lexer->scratch.length);
    return term->symbol != NULL || lexer_out_of_memory(lexer);
}

bool report_decimal_comma(Diagnostics *diags, Place comma) {
    const char *at = comma.source->text + comma.offset;
    int before = 0;
    int after = 0;
    while (before < LONGEST_QUOTED_DIGITS && (uint32_t)before < comma.offset &&
           is_digit(at[-before - 1])) {
        before++;
    }
    while (after < LONGEST_QUOTED_DIGITS && is_digit(at[after + 1])) {
        after++;
    }
    diag_error(diags, comma, "'%.*s' looks like a decimal comma", before + 1 + after, at - before);
    diag_hint(diags, "write %.*s.%.*s, or put a space after a comma between two values", before,
              at - before, after, at + 1);
    if (after == (int)strlen("000") && at[-before] != '0') {
        diag_hint(diags, "thousands take no mark");
    }
    return false;
}
