/* A table of numbers, from text as people and programs save it or from a two-dimensional .npy. */
#ifndef KINRENDER_IMPORT_TABLE_NUMBER_TABLE_H
#define KINRENDER_IMPORT_TABLE_NUMBER_TABLE_H

#include "base/arena.h"
#include "base/diag.h"
#include "import/table/cells.h"

typedef struct {
    const char *name; /* less any unit in brackets; "" where there is none */
    const char *unit; /* from the name's brackets or a row of units, or "" */
} TableColumn;

typedef struct {
    size_t row_count, column_count; /* each at least 1 */
    bool has_header;
    TableColumn *columns;
    ARRAY(double) values; /* row after row; NaN for a cell that holds no number */

    /* For messages. An array's have no text, and stand where the file was named. */
    Source source;
    Place named_at, header_place;
    ARRAY(uint32_t) row_offsets;
    char separator;
    size_t skipped_columns;
    Buffer text;
    Arena arena;
} NumberTable;

/* The caller frees the table, also after false. It must not move meanwhile. */
bool number_table_load(NumberTable *table, const char *path, Place named_at, Diagnostics *diags);

/* The same for a file's bytes, which the table takes over. */
bool number_table_parse(NumberTable *table, const char *name, Buffer *bytes, Place named_at,
                        Diagnostics *diags);

void number_table_free(NumberTable *table);

static inline double number_table_at(const NumberTable *table, size_t row, size_t column) {
    return table->values.items[row * table->column_count + column];
}

/* A row's cells as they were written; none for an array. False when memory runs out. */
bool number_table_row(const NumberTable *table, size_t row, TableCells *cells);

/* Both split the row again. */
TableCell number_table_cell(const NumberTable *table, size_t row, size_t column);
Place number_table_place(const NumberTable *table, size_t row, size_t column);

/* Refuses a column that has a cell with no number. */
bool number_table_require(const NumberTable *table, size_t column, Diagnostics *diags);

/* The first column of that name in any letter case, or -1. */
ptrdiff_t number_table_find(const NumberTable *table, const char *name);

/* Appends the first few names, for a hint. */
void number_table_list_names(const NumberTable *table, Buffer *out);

#endif
