#include "render/raster/cell_bins.h"

#include <stdlib.h>
#include <string.h>

size_t cell_bins_total(const CellBins *bins) {
    size_t total = 0;
    for (size_t i = 0; i < bins->ranges.count; i++) {
        const CellRange range = bins->ranges.items[i];
        total += (size_t)(range.right - range.left + 1) * (size_t)(range.bottom - range.top + 1);
    }
    return total;
}

/* Advances the cursor of each cell of each item, and with `entries` writes the item there. */
static inline void visit_cells(const CellBins *bins, uint32_t *cursors, uint32_t *entries) {
    for (size_t i = 0; i < bins->ranges.count; i++) {
        const CellRange range = bins->ranges.items[i];
        for (size_t row = range.top; row <= range.bottom; row++) {
            uint32_t *row_cursors = cursors + row * (size_t)bins->columns;
            for (size_t column = range.left; column <= range.right; column++) {
                if (entries != NULL) {
                    entries[row_cursors[column]] = (uint32_t)i;
                }
                row_cursors[column]++;
            }
        }
    }
}

bool cell_bins_sort(CellBins *bins, int columns, int rows) {
    const size_t cells = (size_t)columns * (size_t)rows;
    const size_t total = cell_bins_total(bins);
    if (total > UINT32_MAX || !ARRAY_RESERVE(&bins->ends, cells + 1) ||
        !ARRAY_RESERVE(&bins->entries, total + 1)) {
        return false;
    }
    bins->columns = columns;
    memset(bins->ends.items, 0, (cells + 1) * sizeof *bins->ends.items);
    uint32_t *cursors = bins->ends.items + 1;
    visit_cells(bins, cursors, NULL);

    uint32_t start = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        const uint32_t count = cursors[cell];
        cursors[cell] = start;
        start += count;
    }
    visit_cells(bins, cursors, bins->entries.items);
    return true;
}

void cell_bins_free(CellBins *bins) {
    free(bins->ranges.items);
    free(bins->ends.items);
    free(bins->entries.items);
}
