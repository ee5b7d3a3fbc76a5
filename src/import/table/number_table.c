#include "import/table/number_table.h"

#include "base/file.h"
#include "import/table/npy.h"
#include "import/table/table_layout.h"
#include "lang/decode.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_TABLE_BYTES = INT32_MAX,
    MAX_COLUMNS = 10000,
    MAX_VALUES = 400000000,
    LONGEST_QUOTED_CELL = 40,
    NAMES_LISTED = 12
};

typedef struct {
    NumberTable *table;
    TableLayout layout;
    TableCells cells;
    Place decimal_point, decimal_comma; /* the first of each */
    size_t usual_cell_count, last_cell_count;
    bool has_skipped_text;
    Diagnostics *diags;
} RowReader;

static Place place_of(const NumberTable *table, const char *text) {
    return (Place){&table->source, (uint32_t)(text - table->source.text)};
}

static bool add_columns(NumberTable *table, size_t count, Diagnostics *diags) {
    if (count > MAX_COLUMNS) {
        return diag_error(diags, table->named_at, "%s has %zu columns, past the limit of 10,000",
                          table->source.name, count);
    }
    table->column_count = count;
    table->columns = arena_alloc(&table->arena, count, sizeof *table->columns);
    for (size_t i = 0; table->columns != NULL && i < count; i++) {
        table->columns[i] = (TableColumn){"", ""};
    }
    return table->columns != NULL || diag_out_of_memory(diags);
}

/* Takes a unit in brackets off the end of a name. An index in brackets is no unit. */
static TableCell split_unit(TableCell *name) {
    const char *const last = name->text + name->length - 1;
    if (name->length == 0 || (*last != ')' && *last != ']')) {
        return (TableCell){"", 0};
    }
    const char *opening = last;
    while (opening > name->text && *opening != (*last == ')' ? '(' : '[')) {
        opening--;
    }
    if (strchr("([", *opening) == NULL || strchr("0123456789", opening[1]) != NULL) {
        return (TableCell){"", 0};
    }
    name->length = (size_t)(opening - name->text);
    while (name->length > 0 && name->text[name->length - 1] == ' ') {
        name->length--;
    }
    return (TableCell){opening + 1, (size_t)(last - opening - 1)};
}

static bool read_names(RowReader *reader, TableCell line, bool are_units) {
    NumberTable *table = reader->table;
    if (line.text == NULL) {
        return true;
    }
    bool has_memory = cells_split(&reader->cells, line.text, line.length, table->separator);
    for (size_t i = 0; has_memory && i < reader->cells.count && i < table->column_count; i++) {
        TableColumn *column = &table->columns[i];
        TableCell name = reader->cells.items[i];
        TableCell unit = split_unit(&name);
        double number = 0;
        if (are_units) {
            unit = unit.length > 0 ? unit : name;
        } else {
            column->name = arena_text(&table->arena, name.text, name.length);
            table->has_header |= cell_read(name, &number) == CELL_TEXT;
        }
        column->unit =
            unit.length > 0 ? arena_text(&table->arena, unit.text, unit.length) : column->unit;
        has_memory = column->name != NULL && column->unit != NULL;
    }
    return has_memory || diag_out_of_memory(reader->diags);
}

static bool note_decimal_mark(RowReader *reader, CellForm form, TableCell cell) {
    Place *first = form == CELL_DECIMAL_POINT ? &reader->decimal_point : &reader->decimal_comma;
    if (form < CELL_DECIMAL_POINT || is_given(*first)) {
        return true;
    }
    *first = place_of(reader->table, cell.text);
    if (!is_given(reader->decimal_point) || !is_given(reader->decimal_comma)) {
        return true;
    }
    diag_error(
        reader->diags, reader->decimal_comma,
        "this number has a comma, but one on line %zu has a point, so one of them marks thousands",
        place_line(reader->decimal_point));
    diag_hint(reader->diags, "save the table with one decimal mark, and no mark for thousands");
    return false;
}

/* A header may come again where two logs were joined. */
static void skip_text(RowReader *reader, TableCell line) {
    if (!reader->has_skipped_text && !cell_equals(line, reader->layout.header) &&
        !cell_equals(line, reader->layout.units)) {
        reader->has_skipped_text = true;
        diag_warning(reader->diags, place_of(reader->table, line.text),
                     "this line holds no number, and is left out with any others like it");
    }
}

static bool read_row(RowReader *reader, TableCell line) {
    NumberTable *table = reader->table;
    const size_t width = table->column_count;
    if (table->values.count + width > MAX_VALUES) {
        return diag_error(reader->diags, place_of(table, line.text),
                          "the table is past the limit of 400 million cells");
    }
    if (!cells_split(&reader->cells, line.text, line.length, table->separator) ||
        !ARRAY_RESERVE(&table->values, table->values.count + width)) {
        return diag_out_of_memory(reader->diags);
    }
    double *values = table->values.items + table->values.count;
    bool has_number = false;
    for (size_t i = 0; i < width; i++) {
        const TableCell cell =
            i < reader->cells.count ? reader->cells.items[i] : (TableCell){"", 0};
        const CellForm form = cell_read(cell, &values[i]);
        has_number |= cell_form_is_number(form);
        if (!note_decimal_mark(reader, form, cell)) {
            return false;
        }
    }
    if (!has_number) {
        if (reader->cells.count > 0) {
            skip_text(reader, line);
        }
        return true;
    }
    if (reader->cells.count > width) {
        return diag_error(reader->diags, place_of(table, reader->cells.items[width].text),
                          "this row has %zu cells, but the table has %zu columns",
                          reader->cells.count, width);
    }
    reader->usual_cell_count =
        table->row_count == 0 ? reader->cells.count : reader->usual_cell_count;
    reader->last_cell_count = reader->cells.count;
    table->values.count += width;
    table->row_count++;
    return ARRAY_PUSH(&table->row_offsets, place_of(table, line.text).offset) ||
           diag_out_of_memory(reader->diags);
}

/* A logger that is stopped leaves half a row. */
static void drop_cut_row(RowReader *reader) {
    NumberTable *table = reader->table;
    if (reader->last_cell_count < reader->usual_cell_count) {
        table->row_count--;
        diag_warning(reader->diags, number_table_place(table, table->row_count, 0),
                     "the last row has only %zu of %zu cells, and is left out",
                     reader->last_cell_count, reader->usual_cell_count);
    }
}

/* The numbers of the rows, which pandas writes under no name, are no part of the data. */
static void drop_unnamed_index(NumberTable *table) {
    for (size_t row = 0; row < table->row_count; row++) {
        memmove(table->values.items + row * (table->column_count - 1),
                table->values.items + row * table->column_count + 1,
                (table->column_count - 1) * sizeof(double));
    }
    table->column_count--;
    table->columns++;
    table->skipped_columns = 1;
}

static bool read_text(RowReader *reader) {
    NumberTable *table = reader->table;
    const TableLayout *layout = &reader->layout;
    table->source.text = table->text.data;
    table->source.length = table->text.length;
    if (!table_layout_find(&table->source, &reader->layout, reader->diags) ||
        !add_columns(table, layout->column_count, reader->diags)) {
        return false;
    }
    table->separator = layout->separator;
    table->header_place =
        place_of(table, layout->header.text != NULL ? layout->header.text
                                                    : table->source.text + layout->first_row);
    if (!read_names(reader, layout->units, true) || !read_names(reader, layout->header, false)) {
        return false;
    }
    const bool has_index = layout->header.text != NULL && reader->cells.count > 1 &&
                           reader->cells.items[0].length == 0;
    for (size_t offset = layout->first_row; offset < table->source.length;) {
        const TableCell line = table_next_line(&table->source, &offset);
        if (table_uncommented(line).text == line.text && !read_row(reader, line)) {
            return false;
        }
    }
    if (table->row_count == 0) {
        return diag_error(reader->diags, table->header_place, "this table has no rows of numbers");
    }
    drop_cut_row(reader);
    if (has_index && !table->has_header && table->column_count > 1) {
        drop_unnamed_index(table);
    }
    return true;
}

static bool read_array(NumberTable *table, Diagnostics *diags) {
    NpyArray array;
    if (!npy_parse(table->source.name, &table->text, table->named_at, &array, diags)) {
        return false;
    }
    buffer_free(&table->text);
    table->values.items = array.values;
    if (array.dimension_count != 1 && array.dimension_count != 2) {
        Buffer shape = {0};
        npy_describe_shape(&array, &shape);
        diag_error(diags, table->named_at,
                   "%s has the shape %s, but a table has the shape (rows, columns)",
                   table->source.name, buffer_text(&shape));
        buffer_free(&shape);
        return false;
    }
    table->row_count = array.shape[0];
    return add_columns(table, array.dimension_count == 2 ? array.shape[1] : 1, diags);
}

bool number_table_parse(NumberTable *table, const char *name, Buffer *bytes, Place named_at,
                        Diagnostics *diags) {
    *table = (NumberTable){.named_at = named_at, .header_place = named_at, .text = *bytes};
    *bytes = (Buffer){0};
    table->source.name = arena_text(&table->arena, name, strlen(name));
    if (table->source.name == NULL) {
        return diag_out_of_memory(diags);
    }
    if (npy_is_meant(name, &table->text)) {
        return read_array(table, diags);
    }
    RowReader reader = {.table = table, .diags = diags};
    const bool is_read = decode_text(&table->text, name, named_at, diags) && read_text(&reader);
    free(reader.cells.items);
    return is_read;
}

bool number_table_load(NumberTable *table, const char *path, Place named_at, Diagnostics *diags) {
    Buffer bytes = {0};
    const int error = file_read(path, MAX_TABLE_BYTES, &bytes);
    if (error == 0) {
        return number_table_parse(table, path, &bytes, named_at, diags);
    }
    *table = (NumberTable){.text = bytes};
    return error == EFBIG
               ? diag_error(diags, named_at, "%s is past the limit of 2 GB for a table", path)
               : diag_error(diags, named_at, "cannot read %s: %s", path, strerror(error));
}

void number_table_free(NumberTable *table) {
    free(table->values.items);
    free(table->row_offsets.items);
    buffer_free(&table->text);
    arena_free(&table->arena);
    *table = (NumberTable){0};
}

static TableCell row_text(const NumberTable *table, size_t row) {
    if (table->source.text == NULL) {
        return (TableCell){"", 0};
    }
    size_t offset = table->row_offsets.items[row];
    return table_next_line(&table->source, &offset);
}

bool number_table_row(const NumberTable *table, size_t row, TableCells *cells) {
    const TableCell line = row_text(table, row);
    return cells_split(cells, line.text, line.length, table->separator);
}

TableCell number_table_cell(const NumberTable *table, size_t row, size_t column) {
    const TableCell line = row_text(table, row);
    TableCells cells = {0};
    column += table->skipped_columns;
    const bool is_there = number_table_row(table, row, &cells) && column < cells.count;
    const TableCell cell = is_there ? cells.items[column] : (TableCell){line.text + line.length, 0};
    free(cells.items);
    return cell;
}

Place number_table_place(const NumberTable *table, size_t row, size_t column) {
    return table->source.text != NULL ? place_of(table, number_table_cell(table, row, column).text)
                                      : table->named_at;
}

bool number_table_require(const NumberTable *table, size_t column, Diagnostics *diags) {
    size_t row = 0;
    while (row < table->row_count && isfinite(number_table_at(table, row, column))) {
        row++;
    }
    if (row == table->row_count) {
        return true;
    }
    if (table->source.text == NULL) {
        return diag_error(diags, table->named_at, "%s has no finite number at [%zu, %zu]",
                          table->source.name, row, column);
    }
    const TableCell cell = number_table_cell(table, row, column);
    const Place place = place_of(table, cell.text);
    if (cell.length == 0) {
        diag_error(diags, place, "column %zu of this row is empty, where a number is needed",
                   column + 1);
    } else {
        diag_error(diags, place, "'%.*s' in column %zu is not a finite number",
                   cell.length < LONGEST_QUOTED_CELL ? (int)cell.length : LONGEST_QUOTED_CELL,
                   cell.text, column + 1);
    }
    diag_hint(diags, "write a plain number, with no unit or mark for thousands, or remove the row");
    return false;
}

ptrdiff_t number_table_find(const NumberTable *table, const char *name) {
    for (size_t i = 0; i < table->column_count; i++) {
        if (strcasecmp(table->columns[i].name, name) == 0) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

void number_table_list_names(const NumberTable *table, Buffer *out) {
    for (size_t i = 0; i < table->column_count && i <= NAMES_LISTED; i++) {
        buffer_printf(out, "%s%s", i > 0 ? ", " : "",
                      i < NAMES_LISTED ? table->columns[i].name : "...");
    }
}
