/* To learn that there is no way, a search must go everywhere that it can. So the start and the goal
 * take turns, with a growing budget, and the cost is that of whichever is shut in the smaller
 * place.
 */
#include "sim/navigation/grid_search.h"

#include <stdlib.h>

enum {
    FIRST_BUDGET = 2000,
    BUDGET_GROWTH = 4,
    MOST_CELLS_SEARCHED = 512000,
    MOST_POCKETS = 4
};

/* Overrating the way left makes the search far shorter, and the way little longer. */
static const double GREED = 1.3;

/* Of places that are about as near to a goal that is shut in, it picks one on its own side. */
static const double OWN_SIDE = 0.2;

typedef struct {
    OpenCells *open;
    NavGrid *grid;
    int32_t goal;
    bool is_on_any_level;
    Vec3 aim;
    Bounds area;
} Search;

typedef enum {
    SEARCH_FOUND,
    SEARCH_EXHAUSTED,
    SEARCH_OVER_BUDGET
} SearchOutcome;

typedef struct {
    SearchOutcome outcome;
    int32_t nearest;     /* to the goal, of the cells reached */
    int32_t last_closed; /* leads through them all, by `closed_before` */
} SearchResult;

static bool heap_push(OpenCells *open, OpenCell entry) {
    if (!ARRAY_PUSH(open, entry)) {
        return false;
    }
    OpenCell *heap = open->items;
    size_t at = open->count - 1;
    for (; at > 0 && heap[(at - 1) / 2].estimate > entry.estimate; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
    return true;
}

static int32_t heap_pop(OpenCells *open) {
    OpenCell *heap = open->items;
    const int32_t first = heap[0].cell;
    const size_t count = --open->count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].estimate < heap[child].estimate;
        if (heap[child].estimate >= heap[count].estimate) {
            break;
        }
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = heap[count];
    return first;
}

static double distance_left(const Search *search, int32_t cell) {
    return vec2_distance(map_point(nav_grid_point(search->grid, cell)), map_point(search->aim));
}

static void open_cell(const Search *search, int32_t index, int32_t parent, double cost) {
    NavGrid *grid = search->grid;
    NavCell *cell = &grid->cells.items[index];
    if (cell->search == grid->searches && (cell->is_closed || cell->cost <= cost)) {
        return;
    }
    cell->search = grid->searches;
    cell->is_closed = false;
    cell->parent = parent;
    cell->cost = cost;
    const OpenCell entry = {cost + GREED * distance_left(search, index), index};
    grid->is_out_of_memory |= !heap_push(search->open, entry);
}

static void try_step(const Search *search, int32_t from, int32_t column, int32_t row) {
    NavGrid *grid = search->grid;
    const Vec3 here = nav_grid_point(grid, from);
    const Vec2 there = {column * grid->cell_m, row * grid->cell_m};
    if (there.x < search->area.low.x || there.x > search->area.high.x ||
        there.y < search->area.low.z || there.y > search->area.high.z) {
        return;
    }
    const int32_t to = nav_grid_step(grid, column, row, here.y);
    if (to != NONE) {
        const NavCell *cells = grid->cells.items;
        const double toll = (cells[from].toll + cells[to].toll) / 2;
        open_cell(search, to, from,
                  cells[from].cost + toll * vec2_distance(map_point(here), there));
    }
}

/* Open ground is crossed on a coarser lattice, so it costs the logarithm of its size. */
static void expand(const Search *search, int32_t index) {
    const NavCell cell = search->grid->cells.items[index];
    const NavCell goal = search->grid->cells.items[search->goal];
    const int32_t column = (int32_t)floor((double)cell.column / cell.stride + 0.5);
    const int32_t row = (int32_t)floor((double)cell.row / cell.stride + 0.5);
    for (int32_t z = row - 1; z <= row + 1; z++) {
        for (int32_t x = column - 1; x <= column + 1; x++) {
            try_step(search, index, x * cell.stride, z * cell.stride);
        }
    }
    if (cell.stride > 1 && abs(goal.column - cell.column) <= 2 * cell.stride &&
        abs(goal.row - cell.row) <= 2 * cell.stride) {
        try_step(search, index, goal.column, goal.row);
    }
}

static bool is_goal(const Search *search, int32_t index) {
    const NavCell *cells = search->grid->cells.items;
    return index == search->goal ||
           (search->is_on_any_level && cells[index].column == cells[search->goal].column &&
            cells[index].row == cells[search->goal].row);
}

static Search search_for(OpenCells *open, NavGrid *grid, int32_t start, int32_t goal) {
    const Vec3 aim = nav_grid_point(grid, goal);
    Bounds area =
        bounds_with(bounds_with(surface_bounds(grid->surface), aim), nav_grid_point(grid, start));
    const double margin = vec3_distance(area.low, area.high) + 2 * grid->clearance.easy_radius;
    area.low = vec3_sub(area.low, (Vec3){margin, 0, margin});
    area.high = vec3_add(area.high, (Vec3){margin, 0, margin});
    return (Search){.open = open, .grid = grid, .goal = goal, .aim = aim, .area = area};
}

static SearchResult run_search(const Search *search, int32_t start, int budget) {
    NavGrid *grid = search->grid;
    SearchResult result = {SEARCH_EXHAUSTED, start, NONE};
    double least = INFINITY;
    grid->searches++;
    search->open->count = 0;
    open_cell(search, start, NONE, 0);
    while (search->open->count > 0) {
        const int32_t index = heap_pop(search->open);
        NavCell *cell = &grid->cells.items[index];
        if (cell->is_closed) {
            continue;
        }
        if (is_goal(search, index)) {
            return (SearchResult){SEARCH_FOUND, index, result.last_closed};
        }
        if (budget-- == 0) {
            result.outcome = SEARCH_OVER_BUDGET;
            break;
        }
        cell->is_closed = true;
        cell->closed_before = result.last_closed;
        result.last_closed = index;
        const double left = distance_left(search, index);
        if (left < least) {
            least = left;
            result.nearest = index;
        }
        expand(search, index);
    }
    return result;
}

/* The free cell nearest to the goal that is in none of its pockets; or NONE. Open ground is not
 * searched cell by cell, so only cells beside solids can be told to lie outside. */
static int32_t cell_outside(NavGrid *grid, int32_t goal, int32_t start, int32_t pocket) {
    const Vec3 aim = nav_grid_point(grid, goal);
    const Vec3 home = nav_grid_point(grid, start);
    const Vec2 way = vec2_unit_or(map_point(vec3_sub(home, aim)), (Vec2){0, 0});
    const NavCell middle = grid->cells.items[goal];
    int32_t best = NONE;
    double least = INFINITY;
    for (int32_t ring = 1; (1 - OWN_SIDE) * ring < least && 4 * ring * ring < MOST_CELLS_SEARCHED;
         ring++) {
        for (int32_t z = -ring; z <= ring; z++) {
            for (int32_t x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
                const Vec2 offset = {x, z};
                const double score = vec2_length(offset) - OWN_SIDE * vec2_dot(offset, way);
                const int32_t cell =
                    score < least ? nav_grid_step(grid, middle.column + x, middle.row + z, aim.y)
                                  : NONE;
                if (cell != NONE && grid->cells.items[cell].pocket != pocket &&
                    grid->cells.items[cell].toll > 1) {
                    least = score;
                    best = cell;
                }
            }
        }
    }
    return best;
}

/* A goal that is shut inside a hollow shape may be meant for its top. */
static int32_t cell_on_top(NavGrid *grid, int32_t goal, int32_t pocket) {
    const NavCell below = grid->cells.items[goal];
    const int32_t top = nav_grid_step(grid, below.column, below.row, INFINITY);
    return top != NONE && grid->cells.items[top].pocket != pocket ? top : NONE;
}

int32_t grid_search(NavGrid *grid, OpenCells *open, int32_t start, int32_t goal,
                    bool is_on_any_level) {
    const int32_t pocket = ++grid->searches;
    int32_t aim = goal;
    int pockets = 0;
    for (int budget = FIRST_BUDGET;;) {
        Search forwards = search_for(open, grid, start, aim);
        forwards.is_on_any_level = is_on_any_level;
        const SearchResult result = run_search(&forwards, start, budget);
        if (result.outcome != SEARCH_OVER_BUDGET || budget >= MOST_CELLS_SEARCHED) {
            return result.nearest;
        }
        const Search backwards = search_for(open, grid, aim, start);
        const SearchResult back = run_search(&backwards, aim, budget);
        int32_t outside = NONE;
        if (back.outcome == SEARCH_EXHAUSTED && pockets++ < MOST_POCKETS) {
            for (int32_t at = back.last_closed; at != NONE;
                 at = grid->cells.items[at].closed_before) {
                grid->cells.items[at].pocket = pocket;
            }
            outside = is_on_any_level ? cell_on_top(grid, goal, pocket) : NONE;
            outside = outside != NONE ? outside : cell_outside(grid, goal, start, pocket);
        }
        aim = outside != NONE ? outside : aim;
        budget *= outside != NONE ? 1 : BUDGET_GROWTH;
    }
}
