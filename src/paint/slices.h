/* Cuts a draw list into one for each band of rows, with only what can show in that band. A band's
 * pixels depend on its slice alone, so equal slices need to be painted only once. */
#ifndef KINRENDER_PAINT_SLICES_H
#define KINRENDER_PAINT_SLICES_H

#include "draw/drawlist.h"

/* Resets and fills `count` lists, each with y = 0 at the top of its band. Strokes become
 * fills. False when memory runs out. */
bool slices_cut(const DrawList *list, int band_rows, DrawList *slices, int count);

/* How many items, from the first on, two slices have in common, in whole groups; -1 when their
 * backgrounds differ. */
int32_t slices_shared_items(const DrawList *first, const DrawList *second);

#endif
