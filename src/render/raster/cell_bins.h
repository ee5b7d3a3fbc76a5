/* Lists, for each cell of a grid, the items whose boxes reach it: a counting sort. */
#ifndef KINRENDER_RENDER_RASTER_CELL_BINS_H
#define KINRENDER_RENDER_RASTER_CELL_BINS_H

#include "base/array.h"

/* The first and last column and row, all inside the grid. */
typedef struct {
    uint16_t left, top, right, bottom;
} CellRange;

/* Zeroed, it is empty. The caller fills `ranges`, one for each item. */
typedef struct {
    ARRAY(CellRange) ranges;
    int columns;
    ARRAY(uint32_t) ends; /* of each cell's run of entries, after a leading 0 */
    ARRAY(uint32_t) entries;
} CellBins;

/* The items of one cell, in rising order. */
typedef struct {
    const uint32_t *items;
    size_t count;
} CellItems;

/* How many entries the ranges would make. */
size_t cell_bins_total(const CellBins *bins);

/* False when memory runs out. */
bool cell_bins_sort(CellBins *bins, int columns, int rows);

static inline CellItems cell_bins_at(const CellBins *bins, int column, int row) {
    const uint32_t *end = &bins->ends.items[(size_t)row * (size_t)bins->columns + (size_t)column];
    return (CellItems){bins->entries.items + end[0], end[1] - end[0]};
}

void cell_bins_free(CellBins *bins);

#endif
