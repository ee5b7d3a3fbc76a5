#include "render/shading/shading_grid.h"

#include "render/outline/projector.h"

#include <stdlib.h>

static void add_rung(ShadingGrid *shading_grid, Vec2 from, Vec2 to, SinCos step) {
    ShadingNode *samples = shading_grid->samples.items + shading_grid->samples.count;
    Vec2 spoke = {1, 0};
    for (int i = 0; i < shading_grid->rung_nodes; i++) {
        samples[i].point_px = vec2_mix(from, to, 0.5 - 0.5 * spoke.x);
        spoke = turned_by(spoke, step);
    }
    shading_grid->samples.count += (size_t)shading_grid->rung_nodes;
}

static size_t first_along(Loop loop, Vec2 axis) {
    size_t first = 0;
    for (size_t i = 1; i < loop.count; i++) {
        first = vec2_dot(axis, loop.points[i]) < vec2_dot(axis, loop.points[first]) ? i : first;
    }
    return first;
}

bool shading_grid_lay(ShadingGrid *shading_grid, Loop outline, Vec2 axis, int rung_nodes) {
    shading_grid->rung_nodes = rung_nodes;
    shading_grid->samples.count = 0;
    if (!ARRAY_RESERVE(&shading_grid->samples, (outline.count + 1) * (size_t)rung_nodes)) {
        return false;
    }
    const SinCos step = exact_sincos(PI / (rung_nodes - 1));
    const Vec2 *points = outline.points;
    size_t left = first_along(outline, axis);
    size_t right = left;
    add_rung(shading_grid, points[left], points[right], step);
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
        add_rung(shading_grid, points[left], points[right], step);
    }
    return true;
}

/* A rung is a row of the marks, which have a clear ring round the samples. */
static const ShadingNode *sample_at(const ShadingGrid *shading_grid, GridNode node) {
    return &shading_grid->samples
                .items[(node.row - 1) * shading_grid->rung_nodes + node.column - 1];
}

static bool exceeds_in_middle(const void *context, GridNode cell) {
    const ShadingGrid *shading_grid = context;
    const ShadingNode *rung = sample_at(shading_grid, cell);
    const ShadingNode *next = rung + shading_grid->rung_nodes;
    return rung[0].value + rung[1].value + next[0].value + next[1].value >
           4 * shading_grid->threshold;
}

static Vec2 crossing_at(const ShadingGrid *shading_grid, Gate gate) {
    const ShadingNode *inside = sample_at(shading_grid, gate.inside);
    if (marching_squares_is_outermost(&shading_grid->marks, gate.outside)) {
        return inside->point_px;
    }
    const ShadingNode *outside = sample_at(shading_grid, gate.outside);
    const double share =
        (inside->value - shading_grid->threshold) / (inside->value - outside->value);
    return vec2_mix(inside->point_px, outside->point_px, clamp(share, 0, 1));
}

void shading_grid_trace(ShadingGrid *shading_grid, double threshold, Contours *out) {
    MarchingSquares *marks = &shading_grid->marks;
    const int rungs = (int)shading_grid->samples.count / shading_grid->rung_nodes;
    shading_grid->threshold = threshold;
    if (marching_squares_reset(marks, shading_grid->rung_nodes + 2, rungs + 2)) {
        const ShadingNode *sample = shading_grid->samples.items;
        for (int row = 1; row <= rungs; row++) {
            for (int column = 1; column <= shading_grid->rung_nodes; column++) {
                marching_squares_set(marks, column, row, (sample++)->value > threshold);
            }
        }
        while (marching_squares_next_boundary(marks, exceeds_in_middle, shading_grid)) {
            shading_grid->rough.count = 0;
            for (size_t i = marks->gates.count; i-- > 0;) {
                polygon2_add(&shading_grid->rough,
                             crossing_at(shading_grid, marks->gates.items[i]));
            }
            contours_add_simplified(out, polygon2_loop(&shading_grid->rough));
        }
    }
    out->failed = out->failed || marks->failed || shading_grid->rough.failed;
}

void shading_grid_free(ShadingGrid *shading_grid) {
    free(shading_grid->samples.items);
    marching_squares_free(&shading_grid->marks);
    free(shading_grid->rough.items);
}
