#include "sim/navigation/pathfinder.h"

#include "base/random.h"

#include <stdlib.h>

enum {
    MOST_CELLS_SEARCHED = 400000,
    MOST_CELLS_KEPT = 2000000,
    SIZES_AN_OCTAVE = 8,
    SLIDES = 4
};

/* Overrating the way left makes the search far shorter, and the way little longer. */
static const double GREED = 1.25;

/* A straight line is worth this much more than the cost of the steps that it replaces. */
static const double STRAIGHT_BONUS = 1.0001;

typedef struct {
    Pathfinder *pathfinder;
    NavGrid *grid;
    int32_t goal;
    bool is_on_any_level;
    Vec3 aim;
    Bounds area;
} Search;

void pathfinder_free(Pathfinder *pathfinder) {
    for (size_t i = 0; i < pathfinder->grids.count; i++) {
        nav_grid_clear(&pathfinder->grids.items[i]);
    }
    free(pathfinder->grids.items);
    table_free(&pathfinder->sizes);
    free(pathfinder->open.items);
    free(pathfinder->track.items);
    free(pathfinder->corners.items);
}

/* Rounds a size so that a crowd of many scales shares a few grids, and mixes it into the key. */
static double standard_size(double size, double (*round_off)(double), uint64_t *key) {
    int exponent;
    const double steps = round_off(frexp(size, &exponent) * 2 * SIZES_AN_OCTAVE);
    *key = random_substream(random_substream(*key, (uint64_t)exponent), (uint64_t)steps);
    return ldexp(steps / (2 * SIZES_AN_OCTAVE), exponent);
}

NavGrid *pathfinder_grid(Pathfinder *pathfinder, const Surface *surface, Clearance clearance) {
    uint64_t key = 0;
    clearance.radius = standard_size(clearance.radius, ceil, &key);
    clearance.easy_radius = standard_size(clearance.easy_radius, ceil, &key);
    clearance.height = standard_size(clearance.height, ceil, &key);
    clearance.step_up = standard_size(clearance.step_up, floor, &key);
    int32_t index = table_get(&pathfinder->sizes, key);
    if (index == NONE) {
        index = (int32_t)pathfinder->grids.count;
        if (!ARRAY_PUSH(&pathfinder->grids, nav_grid_start(surface, clearance)) ||
            !table_put(&pathfinder->sizes, key, index)) {
            return NULL;
        }
    }
    NavGrid *grid = &pathfinder->grids.items[index];
    if (grid->cells.count * pathfinder->grids.count > MOST_CELLS_KEPT) {
        nav_grid_clear(grid);
    }
    return grid;
}

static bool heap_push(Pathfinder *pathfinder, OpenCell entry) {
    if (!ARRAY_PUSH(&pathfinder->open, entry)) {
        return false;
    }
    OpenCell *heap = pathfinder->open.items;
    size_t at = pathfinder->open.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].estimate > entry.estimate; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = entry;
    return true;
}

static int32_t heap_pop(Pathfinder *pathfinder) {
    OpenCell *heap = pathfinder->open.items;
    const int32_t first = heap[0].cell;
    const size_t count = --pathfinder->open.count;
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
    grid->is_out_of_memory |= !heap_push(search->pathfinder, entry);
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

/* Ties go by place, so that the nearest does not depend on where the search began. */
static bool is_nearer(const Search *search, int32_t cell, int32_t other) {
    const double lead = distance_left(search, other) - distance_left(search, cell);
    const NavCell *a = &search->grid->cells.items[cell];
    const NavCell *b = &search->grid->cells.items[other];
    if (lead != 0) {
        return lead > 0;
    }
    return a->column != b->column ? a->column < b->column : a->row < b->row;
}

/* A search that fails has gone everywhere that it can, which is slow. It leaves its region's number
 * on those cells and on the goal, so that the next such search stops at the first of them. */
static void seal(const Search *search, int32_t last_closed, int32_t region, int32_t nearest) {
    NavGrid *grid = search->grid;
    region = region != 0 ? region : grid->searches;
    for (int32_t at = last_closed; at != NONE; at = grid->cells.items[at].closed_before) {
        grid->cells.items[at].region = region;
    }
    grid->cells.items[search->goal].sealed_region = region;
    grid->cells.items[search->goal].nearest = nearest;
}

/* The cell at which the goal is reached. Else NONE, and the goal's `nearest` is set. */
static int32_t run_search(const Search *search, int32_t start) {
    NavGrid *grid = search->grid;
    const int32_t sealed = grid->cells.items[search->goal].sealed_region;
    int32_t nearest = start;
    int32_t last_closed = NONE;
    int32_t region = 0;
    grid->searches++;
    search->pathfinder->open.count = 0;
    open_cell(search, start, NONE, 0);
    for (int searched = 0; search->pathfinder->open.count > 0 && searched < MOST_CELLS_SEARCHED;) {
        const int32_t index = heap_pop(search->pathfinder);
        NavCell *cell = &grid->cells.items[index];
        if (cell->is_closed) {
            continue;
        }
        if (is_goal(search, index)) {
            return index;
        }
        if (sealed != 0 && cell->region == sealed) {
            return NONE;
        }
        cell->is_closed = true;
        cell->closed_before = last_closed;
        last_closed = index;
        region = region != 0 ? region : cell->region;
        nearest = is_nearer(search, index, nearest) ? index : nearest;
        expand(search, index);
        searched++;
    }
    seal(search, last_closed, region, nearest);
    return NONE;
}

static Search search_for(Pathfinder *pathfinder, NavGrid *grid, int32_t start, int32_t goal) {
    const Vec3 aim = nav_grid_point(grid, goal);
    Bounds area =
        bounds_with(bounds_with(surface_bounds(grid->surface), aim), nav_grid_point(grid, start));
    const double margin = vec3_distance(area.low, area.high) + 2 * grid->clearance.easy_radius;
    area.low = vec3_sub(area.low, (Vec3){margin, 0, margin});
    area.high = vec3_add(area.high, (Vec3){margin, 0, margin});
    return (Search){.pathfinder = pathfinder, .grid = grid, .goal = goal, .aim = aim, .area = area};
}

/* The cells from the start to that one. */
static bool trace_back(Pathfinder *pathfinder, const NavGrid *grid, int32_t end) {
    size_t count = 0;
    for (int32_t at = end; at != NONE; at = grid->cells.items[at].parent) {
        count++;
    }
    if (!ARRAY_RESERVE(&pathfinder->track, count)) {
        return false;
    }
    pathfinder->track.count = count;
    for (int32_t at = end; at != NONE; at = grid->cells.items[at].parent) {
        pathfinder->track.items[--count] =
            (TrackPoint){nav_grid_point(grid, at), grid->cells.items[at].cost};
    }
    return true;
}

/* Infinite too if the line arrives on another storey. */
static double line_cost(NavGrid *grid, Vec3 from, Vec3 to) {
    double level;
    const double cost = nav_grid_line(grid, from, map_point(to), &level);
    return fabs(level - to.y) <= grid->clearance.step_up ? cost : INFINITY;
}

static bool is_shortcut(NavGrid *grid, const TrackPoint *from, const TrackPoint *to) {
    return line_cost(grid, from->point, to->point) <= STRAIGHT_BONUS * (to->cost - from->cost);
}

/* From each corner, goes straight to about the furthest cell to which that costs no more. */
static bool pull_taut(Pathfinder *pathfinder, NavGrid *grid) {
    const TrackPoint *track = pathfinder->track.items;
    const size_t last = pathfinder->track.count - 1;
    for (size_t from = 0; from < last;) {
        size_t seen = from + 1;
        size_t hidden = last + 1;
        for (size_t next = last; hidden - seen > 1; next = (seen + hidden) / 2) {
            *(is_shortcut(grid, &track[from], &track[next]) ? &seen : &hidden) = next;
        }
        if (!ARRAY_PUSH(&pathfinder->corners, track[seen].point)) {
            return false;
        }
        from = seen;
    }
    return true;
}

/* Moves a corner towards one neighbour, for as long as that lowers the cost to the other. */
static void slide_corner(NavGrid *grid, Vec3 towards, Vec3 *corner, Vec3 other) {
    double cost = line_cost(grid, *corner, other);
    for (int slide = 1; slide <= SLIDES; slide++) {
        const Vec2 point = vec2_mix(map_point(*corner), map_point(towards), ldexp(1, -slide));
        double level;
        const double saved = nav_grid_line(grid, *corner, point, &level);
        const double onwards = line_cost(grid, map_lifted(point, level), other);
        const int32_t cell = nav_grid_step(grid, nav_grid_index(grid, point.x),
                                           nav_grid_index(grid, point.y), level);
        if (cell != NONE && isfinite(saved) && onwards < cost + saved) {
            *corner = map_lifted(point, level);
            cost = onwards;
        }
    }
}

/* Also drops each corner that is no longer needed. */
static void tighten(Pathfinder *pathfinder, NavGrid *grid) {
    Vec3 *corners = pathfinder->corners.items;
    size_t kept = 1;
    for (size_t i = 1; i + 1 < pathfinder->corners.count; i++) {
        const Vec3 before = corners[kept - 1];
        const Vec3 after = corners[i + 1];
        const double direct = line_cost(grid, before, after);
        if (isfinite(direct) && direct <= grid->cell_m + line_cost(grid, before, corners[i]) +
                                              line_cost(grid, corners[i], after)) {
            continue;
        }
        slide_corner(grid, before, &corners[i], after);
        slide_corner(grid, after, &corners[i], before);
        corners[kept++] = corners[i];
    }
    corners[kept++] = corners[pathfinder->corners.count - 1];
    pathfinder->corners.count = kept;
}

/* The last cell of the way, whose parents lead back to the start; NONE if there is none at all. */
static int32_t find_cells(Pathfinder *pathfinder, NavGrid *grid, int32_t start, int32_t goal,
                          bool is_on_any_level, bool *arrives) {
    Search search = search_for(pathfinder, grid, start, goal);
    search.is_on_any_level = is_on_any_level;
    const int32_t end = run_search(&search, start);
    *arrives = end != NONE;
    if (*arrives) {
        return end;
    }
    search = search_for(pathfinder, grid, start, grid->cells.items[goal].nearest);
    return run_search(&search, start);
}

static bool find_corners(Pathfinder *pathfinder, NavGrid *grid, Vec3 from, Vec3 to,
                         bool is_on_any_level) {
    const int32_t start = nav_grid_nearest(grid, from);
    const int32_t goal = nav_grid_nearest(grid, to);
    bool arrives = false;
    const int32_t end = start != NONE && goal != NONE
                            ? find_cells(pathfinder, grid, start, goal, is_on_any_level, &arrives)
                            : NONE;
    if (end == NONE) {
        return ARRAY_PUSH(&pathfinder->corners, from);
    }
    if (!ARRAY_PUSH(&pathfinder->corners, nav_grid_point(grid, start)) ||
        !trace_back(pathfinder, grid, end) || !pull_taut(pathfinder, grid)) {
        return false;
    }
    const Vec3 reached = nav_grid_point(grid, end);
    Vec3 exact;
    if (arrives && vec2_distance(map_point(reached), map_point(to)) < 2 * grid->cell_m &&
        clearance_move(&grid->clearance, grid->surface, reached, map_point(to),
                       grid->clearance.radius - grid->cell_m / 2, &exact)) {
        pathfinder->corners.items[pathfinder->corners.count - 1] = exact;
    }
    tighten(pathfinder, grid);
    return true;
}

bool pathfinder_find(Pathfinder *pathfinder, NavGrid *grid, Vec3 from, NavGoal destination) {
    const Vec2 place = map_point(destination.point);
    const double from_height =
        destination.is_on_any_level ? -INFINITY : destination.point.y + grid->clearance.step_up;
    const Vec3 to =
        map_lifted(place, surface_floor(grid->surface, place, from_height, grid->clearance.height));
    pathfinder->corners.count = 0;
    if (!ARRAY_PUSH(&pathfinder->corners, from)) {
        return false;
    }
    double level;
    const bool is_straight = nav_grid_line(grid, from, place, &level) <=
                                 STRAIGHT_BONUS * vec2_distance(map_point(from), place) &&
                             (destination.is_on_any_level || level == to.y);
    const bool fits = is_straight
                          ? ARRAY_PUSH(&pathfinder->corners, map_lifted(place, level))
                          : find_corners(pathfinder, grid, from, to, destination.is_on_any_level);
    return fits && !grid->is_out_of_memory;
}
