#include "import/clip/bvh_scan.h"

#include "base/number.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_QUOTE = 40
};

/* Far beyond any real clip, and small enough that no sum or product of lengths overflows. */
static const double LARGEST_NUMBER = 1e30;

/* Control characters count too, since a DOS program may end a file with a Ctrl-Z. */
static bool is_blank(char byte) {
    return (unsigned char)byte <= ' ';
}

static bool is_mark(char byte) {
    return byte == '{' || byte == '}' || byte == ':';
}

bool bvh_scan_line_is_over(BvhScanner *scanner) {
    const char *text = scanner->source->text;
    const size_t length = scanner->source->length;
    size_t at = scanner->at;
    while (at < length && text[at] != '\n' && is_blank(text[at])) {
        at++;
    }
    if (at < length &&
        (text[at] == '#' || (text[at] == '/' && at + 1 < length && text[at + 1] == '/'))) {
        const char *line_end = memchr(text + at, '\n', length - at);
        at = line_end != NULL ? (size_t)(line_end - text) : length;
    }
    scanner->at = at;
    return at == length || text[at] == '\n';
}

bool bvh_scan_is_over(BvhScanner *scanner) {
    while (bvh_scan_line_is_over(scanner)) {
        if (scanner->at == scanner->source->length) {
            return true;
        }
        scanner->at++;
    }
    return false;
}

BvhWord bvh_scan_word(BvhScanner *scanner) {
    const bool is_over = bvh_scan_is_over(scanner);
    const size_t left = scanner->source->length - scanner->at;
    BvhWord word = {scanner->source->text + scanner->at, is_over ? 0 : 1};
    if (!is_over && !is_mark(word.text[0])) {
        while (word.length < left && !is_blank(word.text[word.length]) &&
               !is_mark(word.text[word.length])) {
            word.length++;
        }
    }
    scanner->at += word.length;
    return word;
}

bool bvh_word_is(BvhWord word, const char *lower_case) {
    return word.length == strlen(lower_case) &&
           strncasecmp(word.text, lower_case, word.length) == 0;
}

bool bvh_scan_accept(BvhScanner *scanner, const char *word) {
    BvhScanner ahead = *scanner;
    if (!bvh_word_is(bvh_scan_word(&ahead), word)) {
        return false;
    }
    *scanner = ahead;
    return true;
}

BvhWord bvh_scan_name(BvhScanner *scanner) {
    const char *text = scanner->source->text;
    BvhWord name = {text + scanner->at, 0};
    while (scanner->at < scanner->source->length && text[scanner->at] != '\n' &&
           text[scanner->at] != '{') {
        scanner->at++;
        name.length++;
    }
    while (name.length > 0 && is_blank(name.text[0])) {
        name = (BvhWord){name.text + 1, name.length - 1};
    }
    while (name.length > 0 && is_blank(name.text[name.length - 1])) {
        name.length--;
    }
    if (name.length >= 2 && name.text[0] == '"' && name.text[name.length - 1] == '"') {
        name = (BvhWord){name.text + 1, name.length - 2};
    }
    return name;
}

Place bvh_scan_place(BvhScanner *scanner) {
    const bool is_over = bvh_scan_is_over(scanner);
    size_t at = scanner->at;
    while (is_over && at > 0 && is_blank(scanner->source->text[at - 1])) {
        at--;
    }
    return (Place){scanner->source, (uint32_t)at};
}

bool bvh_scan_refuse(const BvhScanner *scanner, BvhWord found, const char *expected) {
    BvhScanner there = {scanner->source, (size_t)(found.text - scanner->source->text), NULL};
    const Place place = bvh_scan_place(&there);
    if (found.length == 0) {
        diag_error(scanner->diags, place, "expected %s, but the file ends here", expected);
        diag_hint(scanner->diags, "it may have been cut short while it was copied");
        return false;
    }
    size_t shown = found.length < LONGEST_QUOTE ? found.length : LONGEST_QUOTE;
    while (shown > 0 && shown < found.length && utf8_is_continuation(found.text[shown])) {
        shown--;
    }
    return diag_error(scanner->diags, place, "expected %s, but found '%.*s'", expected, (int)shown,
                      found.text);
}

bool bvh_scan_number(BvhScanner *scanner, const char *what, double *value) {
    const BvhWord word = bvh_scan_word(scanner);
    if (!number_parse(word.text, word.length, value)) {
        bvh_scan_refuse(scanner, word, what);
        if (word.length > 0 && memchr(word.text, ',', word.length) != NULL) {
            diag_hint(scanner->diags, "a clip has decimal points, and spaces between its numbers");
        }
        return false;
    }
    return fabs(*value) <= LARGEST_NUMBER || bvh_scan_refuse(scanner, word, "a number below 1e30");
}
