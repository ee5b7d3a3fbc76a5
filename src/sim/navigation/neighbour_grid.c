#include "sim/navigation/neighbour_grid.h"

#include <string.h>

bool neighbour_grid_init(NeighbourGrid *grid, Arena *arena, size_t capacity, double cell) {
    *grid = (NeighbourGrid){.cell = cell, .bucket_count = 16};
    while (grid->bucket_count < 2 * capacity) {
        grid->bucket_count *= 2;
    }
    grid->buckets = arena_alloc(arena, grid->bucket_count, sizeof *grid->buckets);
    grid->entries = arena_alloc(arena, capacity, sizeof *grid->entries);
    return grid->buckets != NULL && grid->entries != NULL;
}

void neighbour_grid_clear(NeighbourGrid *grid) {
    memset(grid->buckets, -1, grid->bucket_count * sizeof *grid->buckets);
}

static int32_t cell_of(const NeighbourGrid *grid, double coordinate) {
    const double cell = floor(coordinate / grid->cell);
    return fabs(cell) < 1e9 ? (int32_t)cell : 0;
}

/* Neighbours in a row share a cache line, and rows are scattered by a large odd number. */
static size_t bucket_of(const NeighbourGrid *grid, int32_t column, int32_t row) {
    return ((uint32_t)column + (uint32_t)row * 40503U) & (grid->bucket_count - 1);
}

void neighbour_grid_add(NeighbourGrid *grid, int32_t member, Vec2 point) {
    const int32_t column = cell_of(grid, point.x);
    const int32_t row = cell_of(grid, point.y);
    int32_t *first = &grid->buckets[bucket_of(grid, column, row)];
    grid->entries[member] = (NeighbourEntry){*first, column, row};
    *first = member;
}

size_t neighbour_grid_near(const NeighbourGrid *grid, Vec2 point, int32_t found[GRID_MOST_FOUND]) {
    const int32_t middle_column = cell_of(grid, point.x);
    const int32_t middle_row = cell_of(grid, point.y);
    size_t count = 0;
    for (int32_t row = middle_row - 1; row <= middle_row + 1; row++) {
        for (int32_t column = middle_column - 1; column <= middle_column + 1; column++) {
            int32_t member = grid->buckets[bucket_of(grid, column, row)];
            for (int seen = 0; member >= 0 && seen < GRID_MOST_IN_CELL; seen++) {
                const NeighbourEntry *entry = &grid->entries[member];
                if (entry->column == column && entry->row == row) {
                    found[count++] = member;
                }
                member = entry->next;
            }
        }
    }
    return count;
}
