/* A* over a navigation grid. */
#ifndef KINRENDER_SIM_NAVIGATION_GRID_SEARCH_H
#define KINRENDER_SIM_NAVIGATION_GRID_SEARCH_H

#include "sim/navigation/nav_grid.h"

typedef struct {
    double estimate;
    int32_t cell;
} OpenCell;

/* A binary heap. Its owner frees `items`. */
typedef ARRAY(OpenCell) OpenCells;

/* The last cell of a way from the start, whose parents lead back there. Where there is no way to
 * the goal, it is the nearest that was found. */
int32_t grid_search(NavGrid *grid, OpenCells *open, int32_t start, int32_t goal,
                    bool is_on_any_level);

#endif
