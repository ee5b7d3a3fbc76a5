/* The surface as bodies of one size find it: a grid of cells, with one for each storey at a place.
 * A cell is worked out when it is first asked for, so the grid costs only what is explored. */
#ifndef KINRENDER_SIM_NAVIGATION_NAV_GRID_H
#define KINRENDER_SIM_NAVIGATION_NAV_GRID_H

#include "base/table.h"
#include "sim/navigation/clearance.h"

typedef struct {
    int32_t column, row;
    double level;
    float toll;       /* the cost of a metre: 1 with room to spare, and infinite where blocked */
    int32_t stride;   /* a power of 2; above 1, all within twice that many cells is open ground */
    bool is_bare;     /* no solid lies over or under its middle */
    int32_t upstairs; /* the next cell at this place, or NONE */

    /* The search's notes. */
    bool is_closed;
    int32_t search; /* that the next three and `is_closed` belong to */
    int32_t parent, closed_before;
    double cost;
    int32_t pocket; /* the latest search that found it shut in with its goal */
} NavCell;

typedef struct {
    const Surface *surface;
    Clearance clearance;
    double cell_m;
    ARRAY(NavCell) cells; /* it grows, so cells are known by their index */
    Table places;         /* the cell on the ground itself at each column and row */
    int32_t searches;
    bool is_out_of_memory; /* every cell that could not be made counts as blocked */
} NavGrid;

NavGrid nav_grid_start(const Surface *surface, Clearance clearance);

/* Forgets every cell. The grid can still be used. */
void nav_grid_clear(NavGrid *grid);

/* The column of an x, or the row of a z. */
int32_t nav_grid_index(const NavGrid *grid, double coordinate);

Vec3 nav_grid_point(const NavGrid *grid, int32_t cell);

/* The cell that one steps to from that level; NONE if it is blocked. */
int32_t nav_grid_step(NavGrid *grid, int32_t column, int32_t row, double from_level);

/* The free cell nearest to a point of the surface, within a few bodies' widths; or NONE. */
int32_t nav_grid_nearest(NavGrid *grid, Vec3 point_world);

/* The cost of going straight from a point of the surface to one of the map, and the level there.
 * It is infinite if the way is blocked, but for the cells at its two ends. */
double nav_grid_line(NavGrid *grid, Vec3 from, Vec2 to, double *level);

#endif
