/* Finds a way round solid shapes: A* over a grid, then pulled taut. An answer does not
 * depend on what was asked before, so one actor's searches never change another's way. */
#ifndef KINRENDER_SIM_NAVIGATION_PATHFINDER_H
#define KINRENDER_SIM_NAVIGATION_PATHFINDER_H

#include "sim/navigation/grid_search.h"

typedef struct {
    Vec3 point;
    bool is_on_any_level; /* else its y picks the storey */
} NavGoal;

typedef struct {
    Vec3 point;
    double cost; /* from the start */
} TrackPoint;

/* A zeroed one is ready. */
typedef struct {
    ARRAY(NavGrid) grids; /* one for each size of body */
    Table sizes;
    OpenCells open;
    ARRAY(TrackPoint) track;
    ARRAY(Vec3) corners; /* the latest way found, from its start to its end */
} Pathfinder;

void pathfinder_free(Pathfinder *pathfinder);

/* The grid for bodies of about that size, until the next call. NULL when memory runs out. */
NavGrid *pathfinder_grid(Pathfinder *pathfinder, const Surface *surface, Clearance clearance);

/* Fills `corners` with at least two points. The last is the destination, or where there is no way
 * to it the nearest place that can be reached. False when memory runs out. */
bool pathfinder_find(Pathfinder *pathfinder, NavGrid *grid, Vec3 from, NavGoal destination);

#endif
