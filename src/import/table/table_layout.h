/* Finds a text table's separator, its header and its first row, among titles, comments and empty
 * rows. */
#ifndef KINRENDER_IMPORT_TABLE_TABLE_LAYOUT_H
#define KINRENDER_IMPORT_TABLE_TABLE_LAYOUT_H

#include "base/diag.h"
#include "import/table/cells.h"

typedef struct {
    char separator;
    size_t column_count;
    TableCell header, units; /* whole lines, with no text where there is none */
    size_t first_row;        /* an offset in the text */
} TableLayout;

/* The line that starts at the offset, which moves on to the next line. */
TableCell table_next_line(const Source *source, size_t *offset);

/* The line without a comment's mark, such as the # that NumPy puts before a header. */
TableCell table_uncommented(TableCell line);

bool table_layout_find(const Source *source, TableLayout *layout, Diagnostics *diags);

#endif
