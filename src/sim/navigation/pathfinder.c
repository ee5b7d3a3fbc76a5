#include "sim/navigation/pathfinder.h"

#include "base/random.h"

#include <stdlib.h>

enum {
    MOST_CELLS_KEPT = 2000000,
    SIZES_AN_OCTAVE = 8,
    SLIDES = 4
};

/* A straight line is worth this much more than the cost of the steps that it replaces. */
static const double STRAIGHT_BONUS = 1.0001;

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

static bool find_corners(Pathfinder *pathfinder, NavGrid *grid, Vec3 from, Vec3 to,
                         bool is_on_any_level) {
    const int32_t start = nav_grid_nearest(grid, from);
    const int32_t goal = nav_grid_nearest(grid, to);
    if (start == NONE || goal == NONE) {
        return ARRAY_PUSH(&pathfinder->corners, from);
    }
    const int32_t end = grid_search(grid, &pathfinder->open, start, goal, is_on_any_level);
    if (!ARRAY_PUSH(&pathfinder->corners, nav_grid_point(grid, start)) ||
        !trace_back(pathfinder, grid, end) || !pull_taut(pathfinder, grid)) {
        return false;
    }
    const Vec3 reached = nav_grid_point(grid, end);
    Vec3 exact;
    if (vec2_distance(map_point(reached), map_point(to)) < 2 * grid->cell_m &&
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
