#include "sim/navigation/nav_grid.h"

#include <stdlib.h>

enum {
    LONGEST_STRIDE = 1 << 26,
    FURTHEST_CELL = 1 << 29,
    NEAREST_RINGS = 16
};

static const double CELLS_A_RADIUS = 2;

/* A body is not always in the middle of its cell, so cells are tested with one this much wider. */
static const double OFF_CENTRE_CELLS = 0.35;

/* The cost of a metre with less room than it likes, and with less than half of that to spare. */
static const float CLOSE_TOLL = 2;
static const float TIGHT_TOLL = 4;

/* Along a line, in cells. */
static const double SAMPLE_SPACING = 0.7;

NavGrid nav_grid_start(const Surface *surface, Clearance clearance) {
    return (NavGrid){.surface = surface,
                     .clearance = clearance,
                     .cell_m = lesser(clearance.radius, clearance.step_up) / CELLS_A_RADIUS};
}

void nav_grid_clear(NavGrid *grid) {
    free(grid->cells.items);
    table_free(&grid->places);
    *grid = nav_grid_start(grid->surface, grid->clearance);
}

int32_t nav_grid_index(const NavGrid *grid, double coordinate) {
    const double index = floor(coordinate / grid->cell_m + 0.5);
    return index < FURTHEST_CELL ? (int32_t)greater(index, -FURTHEST_CELL) : FURTHEST_CELL;
}

static Vec2 middle_of(const NavGrid *grid, int32_t column, int32_t row) {
    return (Vec2){column * grid->cell_m, row * grid->cell_m};
}

Vec3 nav_grid_point(const NavGrid *grid, int32_t cell) {
    const NavCell *found = &grid->cells.items[cell];
    return map_lifted(middle_of(grid, found->column, found->row), found->level);
}

static int32_t stride_at(const NavGrid *grid, Vec2 point) {
    int32_t stride = 1;
    while (stride < LONGEST_STRIDE &&
           !surface_is_near(grid->surface, column_about(point, grid->clearance.easy_radius +
                                                                   4 * grid->cell_m * stride))) {
        stride *= 2;
    }
    return stride;
}

static float toll_at(const NavGrid *grid, Vec3 point) {
    const Clearance *clearance = &grid->clearance;
    const double least = clearance->radius + OFF_CENTRE_CELLS * grid->cell_m;
    if (clearance_is_at_ledge(clearance, grid->surface, point)) {
        return INFINITY;
    }
    if (clearance_fits(clearance, grid->surface, point, clearance->easy_radius)) {
        return 1;
    }
    if (!clearance_fits(clearance, grid->surface, point, least)) {
        return INFINITY;
    }
    return clearance_fits(clearance, grid->surface, point, mix(least, clearance->easy_radius, 0.5))
               ? CLOSE_TOLL
               : TIGHT_TOLL;
}

static int32_t add_cell(NavGrid *grid, int32_t column, int32_t row, double level) {
    const Vec2 middle = middle_of(grid, column, row);
    NavCell cell = {.column = column, .row = row, .level = level, .upstairs = NONE};
    cell.stride = stride_at(grid, middle);
    cell.is_bare = cell.stride > 1 || !surface_is_near(grid->surface, column_about(middle, 0));
    cell.toll = cell.stride > 1 ? 1 : toll_at(grid, map_lifted(middle, level));
    if (!ARRAY_PUSH(&grid->cells, cell)) {
        grid->is_out_of_memory = true;
        return NONE;
    }
    return (int32_t)grid->cells.count - 1;
}

static int32_t ground_cell(NavGrid *grid, int32_t column, int32_t row) {
    const uint64_t key = (uint64_t)(uint32_t)column << 32U | (uint32_t)row;
    int32_t cell = table_get(&grid->places, key);
    if (cell == NONE) {
        const Vec2 middle = middle_of(grid, column, row);
        cell =
            add_cell(grid, column, row, ground_height(grid->surface->ground, middle.x, middle.y));
        grid->is_out_of_memory |= cell != NONE && !table_put(&grid->places, key, cell);
    }
    return cell;
}

/* Blocked or not. */
static int32_t cell_under(NavGrid *grid, int32_t column, int32_t row, double from_level) {
    int32_t cell = ground_cell(grid, column, row);
    if (cell == NONE || grid->cells.items[cell].is_bare) {
        return cell;
    }
    const double level = surface_height(grid->surface, middle_of(grid, column, row),
                                        from_level + grid->clearance.step_up);
    while (cell != NONE && grid->cells.items[cell].level != level) {
        if (grid->cells.items[cell].upstairs == NONE) {
            const int32_t added = add_cell(grid, column, row, level);
            grid->cells.items[cell].upstairs = added;
        }
        cell = grid->cells.items[cell].upstairs;
    }
    return cell;
}

/* Free cells keep further from a ledge than one cell, so no step between two falls off it. */
int32_t nav_grid_step(NavGrid *grid, int32_t column, int32_t row, double from_level) {
    const int32_t cell = cell_under(grid, column, row, from_level);
    return cell != NONE && isfinite(grid->cells.items[cell].toll) ? cell : NONE;
}

int32_t nav_grid_nearest(NavGrid *grid, Vec3 point_world) {
    const int32_t column = nav_grid_index(grid, point_world.x);
    const int32_t row = nav_grid_index(grid, point_world.z);
    int32_t nearest = NONE;
    double least = INFINITY;
    for (int32_t ring = 0; ring <= NEAREST_RINGS && (ring - 0.5) * grid->cell_m < least; ring++) {
        for (int32_t z = -ring; z <= ring; z++) {
            for (int32_t x = -ring; x <= ring; x += abs(z) == ring ? 1 : 2 * ring) {
                const int32_t cell = nav_grid_step(grid, column + x, row + z, point_world.y);
                const double distance = cell != NONE
                                            ? vec3_distance(nav_grid_point(grid, cell), point_world)
                                            : INFINITY;
                if (distance < least) {
                    least = distance;
                    nearest = cell;
                }
            }
        }
    }
    return nearest;
}

double nav_grid_line(NavGrid *grid, Vec3 from, Vec2 to, double *level) {
    const Vec2 start = map_point(from);
    const double length = vec2_distance(start, to);
    const double spacing = SAMPLE_SPACING * grid->cell_m;
    double cost = 0;
    *level = from.y;
    if (!(length < FURTHEST_CELL * grid->cell_m)) {
        return INFINITY;
    }
    for (double along = 0; along < length;) {
        const Vec2 point = vec2_mix(start, to, along / length);
        const int32_t index =
            cell_under(grid, nav_grid_index(grid, point.x), nav_grid_index(grid, point.y), *level);
        const bool is_at_end = along < grid->cell_m || length - along < grid->cell_m;
        if (index == NONE || (!isfinite(grid->cells.items[index].toll) && !is_at_end)) {
            return INFINITY;
        }
        const NavCell *cell = &grid->cells.items[index];
        const double advance = cell->stride > 1 ? cell->stride * grid->cell_m : spacing;
        cost += lesser(advance, length - along) * lesser(cell->toll, TIGHT_TOLL);
        along += advance;
        *level = cell->level;
    }
    *level = surface_height(grid->surface, to, *level + grid->clearance.step_up);
    return cost;
}
