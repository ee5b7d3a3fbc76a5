#include "draw/contour_refine.h"

#include <stdlib.h>

/* A boundary is placed to within half of the first, and may stray by the second between points. */
static const double BRACKET_PX = 0.2;
static const double STRAY_PX = 0.2;

/* A shorter stretch is left straight. */
static const double SHORTEST_PX = 1;

enum {
    MOST_SPLITS = 5
};

static Vec2 net_point(const ContourRefiner *net, double column, double row) {
    return vec2_add_scaled(vec2_add_scaled(net->origin, net->column_step, column), net->row_step,
                           row);
}

static Vec2 bisect(const ContourRefiner *net, Vec2 inside, Vec2 outside, double distance) {
    while (distance > BRACKET_PX) {
        const Vec2 middle = vec2_mix(inside, outside, 0.5);
        *(net->test(net->context, middle) ? &inside : &outside) = middle;
        distance *= 0.5;
    }
    return vec2_mix(inside, outside, 0.5);
}

/* Looks across the middle of a stretch for the boundary. False if it is close enough already, or
 * is not within reach. */
static bool find_bulge(const ContourRefiner *net, Vec2 from, Vec2 to, Vec2 *bulge) {
    const double length = vec2_distance(from, to);
    if (length < SHORTEST_PX) {
        return false;
    }
    const Vec2 middle = vec2_mix(from, to, 0.5);
    const Vec2 outward = {(from.y - to.y) / length, (to.x - from.x) / length};
    const bool is_inside = net->test(net->context, middle);
    const Vec2 way = vec2_scale(outward, is_inside ? 1 : -1);

    double reached = 0;
    double reach = STRAY_PX;
    while (net->test(net->context, vec2_add_scaled(middle, way, reach)) == is_inside) {
        if (reach > length) {
            return false;
        }
        reached = reach;
        reach *= 2;
    }
    const Vec2 same = vec2_add_scaled(middle, way, reached);
    const Vec2 other = vec2_add_scaled(middle, way, reach);
    *bulge = bisect(net, is_inside ? same : other, is_inside ? other : same, reach - reached);
    return reached > 0;
}

/* Adds the points that belong between two points of the boundary. */
static void sharpen(ContourRefiner *net, Vec2 from, Vec2 to, int splits) {
    Vec2 bulge;
    if (splits < MOST_SPLITS && find_bulge(net, from, to, &bulge)) {
        sharpen(net, from, bulge, splits + 1);
        polygon2_add(&net->rough, bulge);
        sharpen(net, bulge, to, splits + 1);
    }
}

static bool holds_in_middle(const void *context, GridNode cell) {
    const ContourRefiner *net = context;
    return net->test(net->context, net_point(net, cell.column + 0.5, cell.row + 0.5));
}

static Vec2 crossing_at(const ContourRefiner *net, Gate gate) {
    const Vec2 inside = net_point(net, gate.inside.column, gate.inside.row);
    const Vec2 outside = net_point(net, gate.outside.column, gate.outside.row);
    return marching_squares_is_outermost(&net->marks, gate.outside)
               ? outside
               : bisect(net, inside, outside, vec2_distance(inside, outside));
}

static void trace_boundary(ContourRefiner *net) {
    const MarchingSquares *marks = &net->marks;
    const Gate *gates = marks->gates.items;
    const Vec2 first = crossing_at(net, gates[0]);
    Vec2 at = first;
    net->rough.count = 0;
    for (size_t i = 0; i < marks->gates.count; i++) {
        const size_t next = i + 1 < marks->gates.count ? i + 1 : 0;
        const Vec2 to = next == 0 ? first : crossing_at(net, gates[next]);
        polygon2_add(&net->rough, at);
        if (!marching_squares_is_outermost(marks, gates[i].outside) &&
            !marching_squares_is_outermost(marks, gates[next].outside)) {
            sharpen(net, at, to, 0);
        }
        at = to;
    }
}

void contour_refine(ContourRefiner *net, Contours *out) {
    if (marching_squares_reset(&net->marks, net->columns, net->rows)) {
        for (int row = 1; row < net->rows - 1; row++) {
            for (int column = 1; column < net->columns - 1; column++) {
                marching_squares_set(&net->marks, column, row,
                                     net->test(net->context, net_point(net, column, row)));
            }
        }
        while (marching_squares_next_boundary(&net->marks, holds_in_middle, net)) {
            trace_boundary(net);
            contours_add_simplified(out, polygon2_loop(&net->rough));
        }
    }
    out->failed = out->failed || net->marks.failed || net->rough.failed;
}

void contour_refiner_free(ContourRefiner *net) {
    marching_squares_free(&net->marks);
    free(net->rough.items);
}
