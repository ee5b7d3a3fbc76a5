/* Finds the actors near a point of the map, in a time that does not grow with their number. */
#ifndef KINRENDER_SIM_NAVIGATION_NEIGHBOUR_GRID_H
#define KINRENDER_SIM_NAVIGATION_NEIGHBOUR_GRID_H

#include "base/arena.h"
#include "base/vec.h"

#include <stdint.h>

/* In a crush only some of a cell's members are seen; they are enough to steer by. */
enum {
    GRID_MOST_IN_CELL = 12,
    GRID_MOST_FOUND = 9 * GRID_MOST_IN_CELL
};

typedef struct {
    int32_t next; /* in its bucket */
    int32_t column, row;
} NeighbourEntry;

typedef struct {
    double cell;
    size_t bucket_count;
    int32_t *buckets;
    NeighbourEntry *entries; /* one for each member's number */
} NeighbourGrid;

/* For members numbered below `capacity`, and searches as far as `cell`. It lives in the arena. */
bool neighbour_grid_init(NeighbourGrid *grid, Arena *arena, size_t capacity, double cell);
void neighbour_grid_clear(NeighbourGrid *grid);
void neighbour_grid_add(NeighbourGrid *grid, int32_t member, Vec2 point);

/* The members in the nine cells about the point; returns how many. */
size_t neighbour_grid_near(const NeighbourGrid *grid, Vec2 point, int32_t found[GRID_MOST_FOUND]);

#endif
