#include "import/table/cells.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_COMMA_NUMBER = 64
};

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t';
}

static bool separates(char byte, char separator) {
    return separator == ' ' ? is_space(byte) : byte == separator;
}

/* Two quotes in a row are one quote of the text. NULL where the line ends first. */
static const char *closing_quote(const char *at, const char *end) {
    for (at++; at < end; at++) {
        if (*at == '"' && (at + 1 == end || at[1] != '"')) {
            return at;
        }
        at += *at == '"';
    }
    return NULL;
}

static TableCell trimmed(const char *start, const char *end) {
    while (start < end && is_space(*start)) {
        start++;
    }
    while (end > start && is_space(end[-1])) {
        end--;
    }
    return (TableCell){start, (size_t)(end - start)};
}

/* Between spaces, a unit in brackets belongs to the name before it. */
static bool ends_cell(const char *at, const char *end, char separator) {
    const bool unit_follows =
        separator == ' ' && at + 2 < end && (at[1] == '(' || at[1] == '[') && !is_digit(at[2]);
    return separates(*at, separator) && !unit_follows;
}

bool cells_split(TableCells *cells, const char *line, size_t length, char separator) {
    const char *const end = line + length;
    cells->count = 0;
    for (const char *at = line; at < end; at += at < end) {
        while (at < end && is_space(*at) && (separator == ' ' || *at != separator)) {
            at++;
        }
        const char *const start = at;
        const char *const quote = at < end && *at == '"' ? closing_quote(at, end) : NULL;
        at = quote != NULL ? quote : at;
        while (at < end && !ends_cell(at, end, separator)) {
            at++;
        }
        const bool is_quoted = quote != NULL && trimmed(quote + 1, at).length == 0;
        if (!ARRAY_PUSH(cells, is_quoted ? trimmed(start + 1, quote) : trimmed(start, at))) {
            return false;
        }
    }
    while (cells->count > 0 && cells->items[cells->count - 1].length == 0) {
        cells->count--;
    }
    return true;
}

static bool read_with_comma(TableCell cell, double *value) {
    const char *comma = memchr(cell.text, ',', cell.length);
    if (comma == NULL || cell.length > LONGEST_COMMA_NUMBER ||
        comma + 1 == cell.text + cell.length || !is_digit(comma[1])) {
        return false;
    }
    char copy[LONGEST_COMMA_NUMBER];
    memcpy(copy, cell.text, cell.length);
    copy[comma - cell.text] = '.';
    return number_parse(copy, cell.length, value);
}

CellForm cell_read(TableCell cell, double *value) {
    CellForm form = cell.length == 0 ? CELL_EMPTY : CELL_TEXT;
    if (number_parse(cell.text, cell.length, value)) {
        form = memchr(cell.text, '.', cell.length) != NULL ? CELL_DECIMAL_POINT : CELL_WHOLE_NUMBER;
    } else if (cell.length > 0 && read_with_comma(cell, value)) {
        form = CELL_DECIMAL_COMMA;
    }
    if (!cell_form_is_number(form) || !isfinite(*value)) {
        *value = NAN;
    }
    return form;
}

bool cell_equals(TableCell a, TableCell b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}
