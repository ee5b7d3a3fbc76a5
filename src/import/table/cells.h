/* The cells of one line of a text table, and the numbers in them. */
#ifndef KINRENDER_IMPORT_TABLE_CELLS_H
#define KINRENDER_IMPORT_TABLE_CELLS_H

#include "base/array.h"

/* Without its quotes, and without the spaces round it. */
typedef struct {
    const char *text;
    size_t length;
} TableCell;

typedef ARRAY(TableCell) TableCells;

/* Replaces the cells by those of the line, less any empty ones at its end. The separator ' ' stands
 * for any run of spaces and tabs. False when memory runs out. */
bool cells_split(TableCells *cells, const char *line, size_t length, char separator);

typedef enum {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_WHOLE_NUMBER,
    CELL_DECIMAL_POINT,
    CELL_DECIMAL_COMMA
} CellForm;

static inline bool cell_form_is_number(CellForm form) {
    return form >= CELL_WHOLE_NUMBER;
}

/* The value is NaN for all but a finite number. */
CellForm cell_read(TableCell cell, double *value);

bool cell_equals(TableCell a, TableCell b);

#endif
