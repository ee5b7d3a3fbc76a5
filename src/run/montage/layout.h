/* Where a montage's pictures and labels lie. */
#ifndef KINRENDER_RUN_MONTAGE_LAYOUT_H
#define KINRENDER_RUN_MONTAGE_LAYOUT_H

#include "run/montage/montage.h"

/* Gives a grid that has its size the columns and rows in which so many pictures are largest. */
void layout_choose_cells(MontageGrid *grid, int count);

/* The room for a cell's picture. Every cell has the same size, which may be 0 or less. */
PanelBox layout_cell(const MontageGrid *grid, int index);

/* The largest box of that shape, in the middle of another. */
PanelBox layout_fit(PanelBox room, int width, int height);

/* Makes the panels and the labels of a montage that has its scenes, moments and grid. With
 * `is_strobe` the moments share a panel; otherwise each has its own. */
bool layout_panels(Montage *montage, bool is_strobe, double fps, Diagnostics *diags);

#endif
