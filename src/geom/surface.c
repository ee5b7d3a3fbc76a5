#include "geom/surface.h"

#include <stdlib.h>

enum {
    MOST_CLIMBING_STEPS = 64,
    OCCUPANCY_CELLS = 128
};

/* The steepest flight that is looked for between two points, as a rise for each metre. */
static const double STEEPEST_CLIMB = 1.5;

/* Shapes that are meant to meet miss each other by rounding. */
static const double SAME_HEIGHT_M = 1e-6;

/* Nodes are in depth-first order, so a search goes to the next one, or else past all under it. */
struct SurfaceNode {
    Bounds bounds;
    size_t past;
    const Collider *leaf; /* or NULL */
};

/* Most questions are about open ground, which a coarse map answers without the hierarchy. Entry
 * [row][column] counts the occupied cells before both, so four of them count those of any box. */
typedef struct Occupancy {
    Vec2 corner, cells_per_m;
    uint16_t sums[OCCUPANCY_CELLS + 1][OCCUPANCY_CELLS + 1];
} Occupancy;

typedef struct {
    int left, back, right, front; /* the last two are past the end */
} OccupancyBox;

static int occupancy_cell(double coordinate, double corner, double cells_per_m) {
    const double cell = (coordinate - corner) * cells_per_m;
    return cell > 0 ? (int)lesser(cell, OCCUPANCY_CELLS - 1) : 0;
}

static OccupancyBox occupancy_box(const Occupancy *map, const Bounds *box) {
    return (OccupancyBox){occupancy_cell(box->low.x, map->corner.x, map->cells_per_m.x),
                          occupancy_cell(box->low.z, map->corner.y, map->cells_per_m.y),
                          occupancy_cell(box->high.x, map->corner.x, map->cells_per_m.x) + 1,
                          occupancy_cell(box->high.z, map->corner.y, map->cells_per_m.y) + 1};
}

static void fill_occupancy(Occupancy *map, const Surface *surface) {
    const Bounds all = surface_bounds(surface);
    map->corner = (Vec2){all.low.x, all.low.z};
    map->cells_per_m = (Vec2){OCCUPANCY_CELLS / greater(all.high.x - all.low.x, SAME_HEIGHT_M),
                              OCCUPANCY_CELLS / greater(all.high.z - all.low.z, SAME_HEIGHT_M)};
    for (size_t i = 0; i < surface->collider_count; i++) {
        const OccupancyBox box = occupancy_box(map, &surface->colliders[i].bounds);
        for (int row = box.back; row < box.front; row++) {
            for (int column = box.left; column < box.right; column++) {
                map->sums[row + 1][column + 1] = 1;
            }
        }
    }
    for (int row = 1; row <= OCCUPANCY_CELLS; row++) {
        int in_row = 0;
        for (int column = 1; column <= OCCUPANCY_CELLS; column++) {
            in_row += map->sums[row][column];
            map->sums[row][column] = (uint16_t)(map->sums[row - 1][column] + in_row);
        }
    }
}

static bool is_vacant(const Occupancy *map, const Bounds *bounds) {
    const OccupancyBox box = occupancy_box(map, bounds);
    return map->sums[box.front][box.right] + map->sums[box.back][box.left] ==
           map->sums[box.back][box.right] + map->sums[box.front][box.left];
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int compare_along_x(const void *first, const void *second) {
    const Bounds *a = &((const Collider *)first)->bounds;
    const Bounds *b = &((const Collider *)second)->bounds;
    return compare_numbers(a->low.x + a->high.x, b->low.x + b->high.x);
}

static int compare_along_z(const void *first, const void *second) {
    const Bounds *a = &((const Collider *)first)->bounds;
    const Bounds *b = &((const Collider *)second)->bounds;
    return compare_numbers(a->low.z + a->high.z, b->low.z + b->high.z);
}

/* Halves the colliders across their widest spread. No answer depends on the order that results. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the logarithm of the count */
static void build_nodes(SurfaceNode *nodes, size_t index, Collider *colliders, size_t count) {
    SurfaceNode *node = &nodes[index];
    *node = (SurfaceNode){.bounds = colliders[0].bounds, .past = index + 2 * count - 1};
    if (count == 1) {
        node->leaf = colliders;
        return;
    }
    Bounds centres = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        const Bounds *bounds = &colliders[i].bounds;
        node->bounds = bounds_join(node->bounds, *bounds);
        centres = bounds_with(centres, vec3_mix(bounds->low, bounds->high, 0.5));
    }
    const Vec3 spread = vec3_sub(centres.high, centres.low);
    qsort(colliders, count, sizeof *colliders,
          spread.x > spread.z ? compare_along_x : compare_along_z);
    const size_t half = count / 2;
    build_nodes(nodes, index + 1, colliders, half);
    build_nodes(nodes, index + 2 * half, colliders + half, count - half);
}

bool surface_build(Surface *surface, Arena *arena, const Ground *ground, const PlacedSolid *solids,
                   size_t count) {
    *surface = (Surface){.ground = ground};
    size_t needed = 0;
    for (size_t i = 0; i < count; i++) {
        needed += colliders_needed(&solids[i]);
    }
    surface->colliders = arena_alloc(arena, needed, sizeof *surface->colliders);
    surface->nodes = arena_alloc(arena, needed, 2 * sizeof *surface->nodes);
    if (surface->colliders == NULL || surface->nodes == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!colliders_add(surface->colliders, &surface->collider_count, arena, &solids[i])) {
            return false;
        }
    }
    if (!surface_has_solids(surface)) {
        return true;
    }
    Occupancy *occupancy = arena_alloc(arena, 1, sizeof *occupancy);
    if (occupancy == NULL) {
        return false;
    }
    build_nodes(surface->nodes, 0, surface->colliders, surface->collider_count);
    fill_occupancy(occupancy, surface);
    surface->occupancy = occupancy;
    return true;
}

Bounds surface_bounds(const Surface *surface) {
    return surface->nodes[0].bounds;
}

static bool boxes_meet(const Bounds *a, const Bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

/* The next collider whose bounds meet the box, or NULL. The cursor starts at 0. */
static const Collider *next_in(const Surface *surface, const Bounds *box, size_t *cursor) {
    if (*cursor == 0 && surface_has_solids(surface) && is_vacant(surface->occupancy, box)) {
        return NULL;
    }
    for (size_t at = *cursor; at + 1 < 2 * surface->collider_count;) {
        const SurfaceNode *node = &surface->nodes[at];
        if (!boxes_meet(&node->bounds, box)) {
            at = node->past;
        } else if (node->leaf == NULL) {
            at++;
        } else {
            *cursor = at + 1;
            return node->leaf;
        }
    }
    return NULL;
}

double surface_height(const Surface *surface, Vec2 point, double from_height) {
    const double ceiling = from_height + SAME_HEIGHT_M;
    const Bounds column = {{point.x, -INFINITY, point.y}, {point.x, ceiling, point.y}};
    double height = ground_height(surface->ground, point.x, point.y);
    size_t cursor = 0;
    for (const Collider *found; (found = next_in(surface, &column, &cursor)) != NULL;) {
        double bottom;
        double top;
        if (collider_span(found, point, &bottom, &top) && top <= ceiling) {
            height = greater(height, top);
        }
    }
    return height;
}

double surface_height_reached(const Surface *surface, Vec3 from, Vec2 to, double step_up) {
    const Vec2 start = {from.x, from.z};
    const double distance = vec2_distance(start, to);
    const double highest =
        surface_height(surface, to, from.y + step_up + STEEPEST_CLIMB * distance);
    if (highest <= from.y + step_up || highest == ground_height(surface->ground, to.x, to.y)) {
        return highest;
    }
    const int steps = (int)clamp(ceil(2 * distance / step_up), 1, MOST_CLIMBING_STEPS);
    double level = from.y;
    for (int step = 1; step < steps; step++) {
        const Vec2 point = vec2_mix(start, to, (double)step / steps);
        level = greater(level, surface_height(surface, point, level + step_up));
    }
    return surface_height(surface, to, level + step_up);
}

double surface_floor(const Surface *surface, Vec2 point, double from_height, double headroom) {
    double level = surface_height(surface, point, from_height);
    for (;;) {
        const Bounds room = {{point.x, level, point.y}, {point.x, level + headroom, point.y}};
        double raised = level;
        size_t cursor = 0;
        for (const Collider *found; (found = next_in(surface, &room, &cursor)) != NULL;) {
            double bottom;
            double top;
            if (collider_span(found, point, &bottom, &top) && bottom <= room.high.y) {
                raised = greater(raised, top);
            }
        }
        if (!(raised > level)) {
            return level;
        }
        level = raised;
    }
}

bool surface_is_near(const Surface *surface, Bounds box) {
    size_t cursor = 0;
    return next_in(surface, &box, &cursor) != NULL;
}

bool surface_touches(const Surface *surface, const Upright *cylinder) {
    Bounds box = column_about(cylinder->centre, cylinder->radius);
    box.low.y = cylinder->low;
    box.high.y = cylinder->high;
    size_t cursor = 0;
    for (const Collider *found; (found = next_in(surface, &box, &cursor)) != NULL;) {
        if (collider_touches(found, cylinder)) {
            return true;
        }
    }
    return false;
}
