/* Finds the actors that a sprite sheet loses: outside their cells, or too small to see. */
#ifndef KINRENDER_EXPORT_CELL_CHECK_H
#define KINRENDER_EXPORT_CELL_CHECK_H

#include "export/turntable.h"

/* The table is settled, and must outlive it. */
typedef struct CellCheck CellCheck;

/* NULL when memory runs out. */
CellCheck *cell_check_create(const Turntable *table);
void cell_check_destroy(CellCheck *check);

/* Takes each of the sheet's poses in turn. */
void cell_check_study(CellCheck *check, const Pose *pose);

void cell_check_warn(const CellCheck *check, Diagnostics *diags);

#endif
