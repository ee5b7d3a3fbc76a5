/* The layout is judged from the first lines. The separator is the one that parts them into the
 * most numbers; a row is a line with more than half as many numbers as the usual line that has any;
 * and the header is the nearest line of names above the first row. */
#include "import/table/table_layout.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SAMPLED_LINES = 400,
    NUMBER_SCORE = 4 /* against the 1 that a cell of text takes away */
};

/* Of those that score alike, the first is taken. */
static const char SEPARATORS[] = "\t;|, ";

static const char *const UNITS[] = {"s",   "sec", "ms",  "us", "ns",      "m",       "mm",
                                    "cm",  "rad", "deg", "°",  "degrees", "radians", "rad/s",
                                    "m/s", "nm",  "n",   "-",  "1",       "seconds"};

static const char *const SPREADSHEET_ERRORS[] = {"#DIV/0!", "#N/A",  "#NAME?",
                                                 "#NUM!",   "#REF!", "#VALUE!"};

typedef struct {
    size_t offset;
    TableCell text;
    size_t cells, numbers, words;
    bool is_comment;
} SampledLine;

typedef struct {
    SampledLine lines[SAMPLED_LINES];
    size_t count;
    TableCells cells;
    bool failed; /* memory ran out */
} LineSample;

TableCell table_next_line(const Source *source, size_t *offset) {
    const char *start = source->text + *offset;
    const char *end = memchr(start, '\n', source->length - *offset);
    const size_t length = end != NULL ? (size_t)(end - start) : source->length - *offset;
    *offset += length + (end != NULL);
    return (TableCell){start, length};
}

static bool starts_with_spreadsheet_error(const char *text) {
    for (size_t i = 0; text[0] == '#' && i < COUNT_OF(SPREADSHEET_ERRORS); i++) {
        if (strncmp(text, SPREADSHEET_ERRORS[i], strlen(SPREADSHEET_ERRORS[i])) == 0) {
            return true;
        }
    }
    return false;
}

TableCell table_uncommented(TableCell line) {
    const size_t spaces = strspn(line.text, " ");
    const char *at = line.text + spaces;
    const size_t mark = strncmp(at, "//", 2) == 0 ? 2 : strspn(at, "#%");
    const bool is_comment = mark > 0 && !starts_with_spreadsheet_error(at);
    return is_comment ? (TableCell){at + mark, line.length - spaces - mark} : line;
}

static void take_sample(const Source *source, LineSample *sample) {
    for (size_t offset = 0; offset < source->length && sample->count < SAMPLED_LINES;) {
        const size_t start = offset;
        const TableCell line = table_next_line(source, &offset);
        const TableCell text = table_uncommented(line);
        if (strspn(text.text, "\t;|, \"") < text.length) {
            sample->lines[sample->count++] =
                (SampledLine){.offset = start, .text = text, .is_comment = text.text != line.text};
        }
    }
}

static void split_line(LineSample *sample, const SampledLine *line, char separator) {
    sample->failed |= !cells_split(&sample->cells, line->text.text, line->text.length, separator);
}

static int64_t count_cells(LineSample *sample, char separator) {
    int64_t score = 0;
    for (SampledLine *line = sample->lines; line < sample->lines + sample->count; line++) {
        split_line(sample, line, separator);
        line->cells = sample->cells.count;
        line->numbers = line->words = 0;
        for (size_t i = 0; i < line->cells; i++) {
            double value = 0;
            const CellForm form = cell_read(sample->cells.items[i], &value);
            line->numbers += cell_form_is_number(form) && !line->is_comment;
            line->words += form == CELL_TEXT;
        }
        if (line->numbers > 0) {
            score += NUMBER_SCORE * (int64_t)line->numbers - (int64_t)line->words;
        }
    }
    return score;
}

static char choose_separator(LineSample *sample) {
    char best = SEPARATORS[0];
    int64_t best_score = INT64_MIN;
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        const int64_t score = count_cells(sample, *separator);
        if (score > best_score) {
            best_score = score;
            best = *separator;
        }
    }
    count_cells(sample, best);
    return best;
}

/* The last line with the commonest count of numbers, or NULL where none has any. */
static const SampledLine *usual_row(const LineSample *sample) {
    const SampledLine *usual = NULL;
    size_t most = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const SampledLine *line = &sample->lines[i];
        size_t alike = 0;
        for (size_t other = 0; line->numbers > 0 && other < sample->count; other++) {
            alike += sample->lines[other].numbers == line->numbers;
        }
        if (alike > most || (alike > 0 && alike == most && line->numbers >= usual->numbers)) {
            most = alike;
            usual = line;
        }
    }
    return usual;
}

static bool is_unit(TableCell cell) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (cell.length == strlen(UNITS[i]) && strncasecmp(cell.text, UNITS[i], cell.length) == 0) {
            return true;
        }
    }
    return cell.length == 0 || cell.text[0] == '(' || cell.text[0] == '[';
}

static bool is_row_of_units(LineSample *sample, const SampledLine *line, char separator) {
    split_line(sample, line, separator);
    for (size_t i = 0; i < sample->cells.count; i++) {
        if (!is_unit(sample->cells.items[i])) {
            return false;
        }
    }
    return true;
}

/* The cells from that one on are the whole numbers from `start`. */
static bool cells_count_up(const TableCells *cells, size_t first, size_t start) {
    for (size_t i = first; i < cells->count; i++) {
        double value = 0;
        if (cell_read(cells->items[i], &value) != CELL_WHOLE_NUMBER ||
            value != (double)(start + i - first)) {
            return false;
        }
    }
    return true;
}

/* pandas names the columns of a bare array 0, 1, 2 and so on, after an empty one for its index. */
static bool counts_its_columns(LineSample *sample, const SampledLine *line, char separator) {
    split_line(sample, line, separator);
    const size_t first = sample->cells.count > 0 && sample->cells.items[0].length == 0;
    const size_t fewest_to_be_sure = first == 1 ? 2 : 6;
    return cells_count_up(&sample->cells, first, 0) && sample->cells.count >= fewest_to_be_sure;
}

/* Some robots' joints are named by numbers, as in time,1,2,3. */
static bool ends_in_numbered_names(LineSample *sample, const SampledLine *line,
                                   const SampledLine *usual, char separator) {
    const bool has_header_above = line > sample->lines && line[-1].cells >= line->cells;
    split_line(sample, line, separator);
    return !has_header_above && line->words > usual->words && line->numbers > 1 &&
           (cells_count_up(&sample->cells, line->words, 0) ||
            cells_count_up(&sample->cells, line->words, 1));
}

static bool find_header(const Source *source, LineSample *sample, const SampledLine *first_row,
                        TableLayout *layout, Diagnostics *diags) {
    const size_t width = layout->column_count;
    for (const SampledLine *line = first_row; line-- > sample->lines;) {
        const bool is_row_left_out = line->is_comment && line->words == 0;
        if (is_row_left_out) {
            continue;
        }
        if (line > sample->lines && is_row_of_units(sample, line, layout->separator)) {
            layout->units = line->text;
            continue;
        }
        /* Free text may have any number of words, and so is a header only where that fits. */
        const bool is_prose = line->is_comment || layout->separator == ' ';
        if (line->cells == width || (line->cells > width && !is_prose)) {
            layout->header = line->text;
            layout->column_count = line->cells;
            return true;
        }
        if (!is_prose && line->cells > 1 && 2 * line->cells >= width) {
            diag_error(diags, (Place){source, (uint32_t)line->offset},
                       "this header has %zu names, but the rows below it have %zu cells",
                       line->cells, width);
            diag_hint(diags, layout->separator == ','
                                 ? "name each column; with decimal commas, part the cells with ';'"
                                 : "name each column");
            return false;
        }
        if (!line->is_comment) {
            break;
        }
    }
    return true;
}

static bool judge_sample(const Source *source, LineSample *sample, TableLayout *layout,
                         Diagnostics *diags) {
    *layout = (TableLayout){.separator = choose_separator(sample)};
    const SampledLine *usual = usual_row(sample);
    if (usual == NULL) {
        return diag_error(diags, (Place){source, 0},
                          sample->count < SAMPLED_LINES
                              ? "this table has no rows of numbers"
                              : "this table has no rows of numbers in its first 400 lines");
    }
    const SampledLine *const end = sample->lines + sample->count;
    const SampledLine *row = sample->lines;
    while (row < usual && (2 * row->numbers <= usual->numbers || 2 * row->cells <= usual->cells)) {
        row++;
    }
    layout->column_count = usual->cells;
    if (row + 1 < end && (counts_its_columns(sample, row, layout->separator) ||
                          ends_in_numbered_names(sample, row, usual, layout->separator))) {
        layout->header = row->text;
        layout->first_row = row[1].offset;
        return true;
    }
    layout->first_row = row->offset;
    return find_header(source, sample, row, layout, diags);
}

bool table_layout_find(const Source *source, TableLayout *layout, Diagnostics *diags) {
    LineSample *sample = calloc(1, sizeof *sample);
    if (sample == NULL) {
        return diag_out_of_memory(diags);
    }
    take_sample(source, sample);
    const bool is_found = judge_sample(source, sample, layout, diags) &&
                          (!sample->failed || diag_out_of_memory(diags));
    free(sample->cells.items);
    free(sample);
    return is_found;
}
