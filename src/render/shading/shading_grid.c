#include "render/shading/shading_grid.h"

#include "render/outline/projector.h"

#include <stdlib.h>

static void add_rung(Ladder *ladder, Vec2 from, Vec2 to, SinCos step) {
    Sample *samples = ladder->samples.items + ladder->samples.count;
    Vec2 spoke = {1, 0};
    for (int i = 0; i < ladder->rung_nodes; i++) {
        samples[i].point_px = vec2_mix(from, to, 0.5 - 0.5 * spoke.x);
        spoke = turned_by(spoke, step);
    }
    ladder->samples.count += (size_t)ladder->rung_nodes;
}

static size_t first_along(Loop loop, Vec2 axis) {
    size_t first = 0;
    for (size_t i = 1; i < loop.count; i++) {
        first = vec2_dot(axis, loop.points[i]) < vec2_dot(axis, loop.points[first]) ? i : first;
    }
    return first;
}

bool ladder_lay(Ladder *ladder, Loop outline, Vec2 axis, int rung_nodes) {
    ladder->rung_nodes = rung_nodes;
    ladder->samples.count = 0;
    if (!ARRAY_RESERVE(&ladder->samples, (outline.count + 1) * (size_t)rung_nodes)) {
        return false;
    }
    const SinCos step = exact_sincos(PI / (rung_nodes - 1));
    const Vec2 *points = outline.points;
    size_t left = first_along(outline, axis);
    size_t right = left;
    add_rung(ladder, points[left], points[right], step);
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
        add_rung(ladder, points[left], points[right], step);
    }
    return true;
}

/* A rung is a row of the marks, which have a clear ring round the samples. */
static const Sample *sample_at(const Ladder *ladder, Node node) {
    return &ladder->samples.items[(node.row - 1) * ladder->rung_nodes + node.column - 1];
}

static bool exceeds_in_middle(const void *context, Node cell) {
    const Ladder *ladder = context;
    const Sample *rung = sample_at(ladder, cell);
    const Sample *next = rung + ladder->rung_nodes;
    return rung[0].value + rung[1].value + next[0].value + next[1].value > 4 * ladder->threshold;
}

static Vec2 crossing_at(const Ladder *ladder, Gate gate) {
    const Sample *inside = sample_at(ladder, gate.inside);
    if (marks_is_outermost(&ladder->marks, gate.outside)) {
        return inside->point_px;
    }
    const Sample *outside = sample_at(ladder, gate.outside);
    const double share = (inside->value - ladder->threshold) / (inside->value - outside->value);
    return vec2_mix(inside->point_px, outside->point_px, clamp(share, 0, 1));
}

void ladder_trace(Ladder *ladder, double threshold, Contours *out) {
    Marks *marks = &ladder->marks;
    const int rungs = (int)ladder->samples.count / ladder->rung_nodes;
    ladder->threshold = threshold;
    if (marks_reset(marks, ladder->rung_nodes + 2, rungs + 2)) {
        const Sample *sample = ladder->samples.items;
        for (int row = 1; row <= rungs; row++) {
            for (int column = 1; column <= ladder->rung_nodes; column++) {
                marks_set(marks, column, row, (sample++)->value > threshold);
            }
        }
        while (marks_next_boundary(marks, exceeds_in_middle, ladder)) {
            ladder->rough.count = 0;
            for (size_t i = marks->gates.count; i-- > 0;) {
                path_add(&ladder->rough, crossing_at(ladder, marks->gates.items[i]));
            }
            contours_add_simplified(out, path_loop(&ladder->rough));
        }
    }
    out->failed = out->failed || marks->failed || ladder->rough.failed;
}

void ladder_free(Ladder *ladder) {
    free(ladder->samples.items);
    marks_free(&ladder->marks);
    free(ladder->rough.items);
}
