/* When each row of a table holds: by its column of times, or at an even rate. */
#ifndef KINRENDER_IMPORT_TABLE_ROW_TIMES_H
#define KINRENDER_IMPORT_TABLE_ROW_TIMES_H

#include "import/table/number_table.h"

enum {
    DEFAULT_ROWS_PER_SECOND = 30
};

/* The column that a header names as the time, or -1. */
ptrdiff_t row_times_column(const NumberTable *table);

/* Fills in each row's seconds since the first row, which never decrease. A rate above 0 counts
 * instead of the column. With neither, the default rate gets a warning. */
bool row_times_read(const NumberTable *table, ptrdiff_t column, double rows_per_second,
                    double *times_s, Diagnostics *diags);

#endif
