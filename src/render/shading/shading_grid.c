#include "render/shading/shading_grid.h"

#include "render/outline/projector.h"

#include <stdlib.h>

static void add_row(ShadingGrid *grid, Vec2 from, Vec2 to, SinCos step) {
    ShadingNode *samples = grid->samples.items + grid->samples.count;
    Vec2 spoke = {1, 0};
    for (int i = 0; i < grid->row_nodes; i++) {
        samples[i].point_px = vec2_mix(from, to, 0.5 - 0.5 * spoke.x);
        spoke = turned_by(spoke, step);
    }
    grid->samples.count += (size_t)grid->row_nodes;
}

static size_t first_along(Loop loop, Vec2 axis) {
    size_t first = 0;
    for (size_t i = 1; i < loop.count; i++) {
        first = vec2_dot(axis, loop.points[i]) < vec2_dot(axis, loop.points[first]) ? i : first;
    }
    return first;
}

bool shading_grid_lay(ShadingGrid *grid, Loop outline, Vec2 axis, int row_nodes) {
    grid->row_nodes = row_nodes;
    grid->samples.count = 0;
    if (!ARRAY_RESERVE(&grid->samples, (outline.count + 1) * (size_t)row_nodes)) {
        return false;
    }
    const SinCos step = exact_sincos(PI / (row_nodes - 1));
    const Vec2 *points = outline.points;
    size_t left = first_along(outline, axis);
    size_t right = left;
    add_row(grid, points[left], points[right], step);
    for (size_t edges = outline.count; edges > 0;) {
        const size_t next_left = left > 0 ? left - 1 : outline.count - 1;
        const size_t next_right = loop_next(outline, right);
        /* A side waits while its next step would take it further ahead than it is behind. */
        const double lead = vec2_dot(axis, vec2_sub(points[next_left], points[next_right]));
        const bool left_waits =
            edges == 1 || lead > fabs(vec2_dot(axis, vec2_sub(points[next_right], points[left])));
        const bool right_waits =
            !left_waits && -lead > fabs(vec2_dot(axis, vec2_sub(points[next_left], points[right])));
        left = left_waits ? left : next_left;
        right = right_waits ? right : next_right;
        edges -= left_waits || right_waits ? 1 : 2;
        add_row(grid, points[left], points[right], step);
    }
    return true;
}

/* The squares have a clear ring round the samples. */
static const ShadingNode *sample_at(const ShadingGrid *grid, GridNode node) {
    return &grid->samples.items[(node.row - 1) * grid->row_nodes + node.column - 1];
}

static bool exceeds_in_middle(const void *context, GridNode cell) {
    const ShadingGrid *grid = context;
    const ShadingNode *row = sample_at(grid, cell);
    const ShadingNode *next = row + grid->row_nodes;
    return row[0].value + row[1].value + next[0].value + next[1].value > 4 * grid->threshold;
}

static Vec2 crossing_at(const ShadingGrid *grid, Gate gate) {
    const ShadingNode *inside = sample_at(grid, gate.inside);
    if (marching_squares_is_outermost(&grid->squares, gate.outside)) {
        return inside->point_px;
    }
    const ShadingNode *outside = sample_at(grid, gate.outside);
    const double share = (inside->value - grid->threshold) / (inside->value - outside->value);
    return vec2_mix(inside->point_px, outside->point_px, clamp(share, 0, 1));
}

void shading_grid_trace(ShadingGrid *grid, double threshold, Contours *out) {
    MarchingSquares *squares = &grid->squares;
    const int row_count = (int)grid->samples.count / grid->row_nodes;
    grid->threshold = threshold;
    if (marching_squares_reset(squares, grid->row_nodes + 2, row_count + 2)) {
        const ShadingNode *sample = grid->samples.items;
        for (int row = 1; row <= row_count; row++) {
            for (int column = 1; column <= grid->row_nodes; column++) {
                marching_squares_set(squares, column, row, (sample++)->value > threshold);
            }
        }
        while (marching_squares_next_boundary(squares, exceeds_in_middle, grid)) {
            grid->rough.count = 0;
            for (size_t i = squares->gates.count; i-- > 0;) {
                polygon2_add(&grid->rough, crossing_at(grid, squares->gates.items[i]));
            }
            contours_add_simplified(out, polygon2_loop(&grid->rough));
        }
    }
    out->failed = out->failed || squares->failed || grid->rough.failed;
}

void shading_grid_free(ShadingGrid *grid) {
    free(grid->samples.items);
    marching_squares_free(&grid->squares);
    free(grid->rough.items);
}
