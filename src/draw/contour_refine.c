#include "draw/contour_refine.h"

#include <stdlib.h>

/* A boundary is placed to within half of the first, and may stray by the second between points. */
static const double BRACKET_PX = 0.2;
static const double STRAY_PX = 0.2;

/* A shorter stretch is left straight. */
static const double SHORTEST_PX = 1;

static const double WEDGE_STEP_PX = 1;
static const double NARROWEST_WEDGE_PX = 1.5;

enum {
    MOST_SPLITS = 5,
    WEDGE_SPLITS = 3, /* more, in a wedge */
    MOST_CLAIMS = 512
};

static Vec2 node_point(const ContourRefiner *refiner, double column, double row) {
    return vec2_add_scaled(vec2_add_scaled(refiner->origin, refiner->column_step, column),
                           refiner->row_step, row);
}

static Vec2 bisect(const ContourRefiner *refiner, Vec2 inside, Vec2 outside, double distance) {
    while (distance > BRACKET_PX) {
        const Vec2 middle = vec2_mix(inside, outside, 0.5);
        *(refiner->test(refiner->context, middle) ? &inside : &outside) = middle;
        distance *= 0.5;
    }
    return vec2_mix(inside, outside, 0.5);
}

static GridNode cell_at(const ContourRefiner *refiner, Vec2 point) {
    const Vec2 offset = vec2_sub(point, refiner->origin);
    const Vec2 across = refiner->column_step;
    const Vec2 down = refiner->row_step;
    return (GridNode){
        (int)clamp(floor(vec2_dot(offset, across) / vec2_dot(across, across)), -1,
                   refiner->columns),
        (int)clamp(floor(vec2_dot(offset, down) / vec2_dot(down, down)), -1, refiner->rows)};
}

static bool is_same_cell(GridNode a, GridNode b) {
    return a.column == b.column && a.row == b.row;
}

/* Contours must not cross. So a tip may enter only a cell that no other boundary runs through: one
 * whose nodes all lie on the tip's other side, and that no other tip has entered. */
static bool claim_cell(ContourRefiner *refiner, GridNode cell, bool is_inside) {
    if (is_same_cell(cell, refiner->home)) {
        return true;
    }
    if (cell.column < 0 || cell.row < 0 || cell.column + 1 >= refiner->columns ||
        cell.row + 1 >= refiner->rows) {
        return false;
    }
    for (int corner = 0; corner < 4; corner++) {
        const GridNode node = {cell.column + corner % 2, cell.row + corner / 2};
        if (marching_squares_is_marked(&refiner->squares, node) == is_inside) {
            return false;
        }
    }
    for (size_t i = 0; i < refiner->claims.count; i++) {
        if (is_same_cell(refiner->claims.items[i].cell, cell)) {
            return refiner->claims.items[i].stretch == refiner->stretch;
        }
    }
    const CellClaim claim = {cell, refiner->stretch};
    return refiner->claims.count < MOST_CLAIMS && ARRAY_PUSH(&refiner->claims, claim);
}

/* The tip of a narrow wedge slips between the nodes, and lies far beyond the stretch across it.
 * This walks on from a point of the wedge to its side, or as far as it may. */
static bool follow_wedge(ContourRefiner *refiner, Vec2 start, Vec2 way, bool is_inside, Vec2 *tip) {
    Vec2 at = start;
    for (int steps = 0;; steps++) {
        const Vec2 next = vec2_add_scaled(at, way, WEDGE_STEP_PX);
        if (!claim_cell(refiner, cell_at(refiner, next), is_inside)) {
            *tip = at;
            return steps > 0;
        }
        if (refiner->test(refiner->context, next) != is_inside) {
            *tip = bisect(refiner, is_inside ? at : next, is_inside ? next : at, WEDGE_STEP_PX);
            return true;
        }
        at = next;
    }
}

/* Looks across the middle of a stretch for the boundary. False if it is close enough already, or
 * is not within reach. */
static bool find_bulge(ContourRefiner *refiner, Vec2 from, Vec2 to, Vec2 *bulge) {
    const double length = vec2_distance(from, to);
    if (length < SHORTEST_PX) {
        return false;
    }
    const Vec2 middle = vec2_mix(from, to, 0.5);
    const Vec2 outward = {(from.y - to.y) / length, (to.x - from.x) / length};
    const bool is_inside = refiner->test(refiner->context, middle);
    const Vec2 way = vec2_scale(outward, is_inside ? 1 : -1);

    double reached = 0;
    double reach = STRAY_PX;
    while (refiner->test(refiner->context, vec2_add_scaled(middle, way, reach)) == is_inside) {
        if (reach > length) {
            const bool is_wanted =
                refiner->is_in_wedge ||
                (length >= NARROWEST_WEDGE_PX &&
                 refiner->is_wedge_wanted(refiner->context, vec2_add_scaled(middle, way, reach)));
            refiner->is_in_wedge = is_wanted;
            return is_wanted && follow_wedge(refiner, middle, way, is_inside, bulge);
        }
        reached = reach;
        reach *= 2;
    }
    const Vec2 same = vec2_add_scaled(middle, way, reached);
    const Vec2 other = vec2_add_scaled(middle, way, reach);
    *bulge = bisect(refiner, is_inside ? same : other, is_inside ? other : same, reach - reached);
    return reached > 0;
}

/* Adds the points that belong between two points of the boundary. */
static void sharpen(ContourRefiner *refiner, Vec2 from, Vec2 to, int splits) {
    Vec2 bulge;
    if (splits == MOST_SPLITS + WEDGE_SPLITS || !find_bulge(refiner, from, to, &bulge)) {
        return;
    }
    if (splits >= MOST_SPLITS && !refiner->is_in_wedge) {
        const Vec2 middle = vec2_mix(from, to, 0.5);
        refiner->is_in_wedge =
            vec2_distance(middle, bulge) > WEDGE_STEP_PX &&
            refiner->is_wedge_wanted(refiner->context, vec2_mix(middle, bulge, 0.5));
        if (!refiner->is_in_wedge) {
            return;
        }
    }
    sharpen(refiner, from, bulge, splits + 1);
    polygon2_add(&refiner->rough, bulge);
    sharpen(refiner, bulge, to, splits + 1);
}

static bool holds_in_middle(const void *context, GridNode cell) {
    const ContourRefiner *refiner = context;
    return refiner->test(refiner->context, node_point(refiner, cell.column + 0.5, cell.row + 0.5));
}

static Vec2 crossing_at(const ContourRefiner *refiner, Gate gate) {
    const Vec2 inside = node_point(refiner, gate.inside.column, gate.inside.row);
    const Vec2 outside = node_point(refiner, gate.outside.column, gate.outside.row);
    return marching_squares_is_outermost(&refiner->squares, gate.outside)
               ? outside
               : bisect(refiner, inside, outside, vec2_distance(inside, outside));
}

static void trace_boundary(ContourRefiner *refiner) {
    const MarchingSquares *squares = &refiner->squares;
    const Gate *gates = squares->gates.items;
    const Vec2 first = crossing_at(refiner, gates[0]);
    Vec2 at = first;
    refiner->rough.count = 0;
    for (size_t i = 0; i < squares->gates.count; i++) {
        const size_t next = i + 1 < squares->gates.count ? i + 1 : 0;
        const Vec2 to = next == 0 ? first : crossing_at(refiner, gates[next]);
        polygon2_add(&refiner->rough, at);
        if (!marching_squares_is_outermost(squares, gates[i].outside) &&
            !marching_squares_is_outermost(squares, gates[next].outside)) {
            refiner->stretch++;
            refiner->is_in_wedge = refiner->is_wedge_wanted == NULL;
            refiner->home = cell_at(refiner, vec2_mix(at, to, 0.5));
            sharpen(refiner, at, to, 0);
        }
        at = to;
    }
}

void contour_refine(ContourRefiner *refiner, Contours *out) {
    refiner->claims.count = 0;
    refiner->stretch = 0;
    if (marching_squares_reset(&refiner->squares, refiner->columns, refiner->rows)) {
        for (int row = 1; row < refiner->rows - 1; row++) {
            for (int column = 1; column < refiner->columns - 1; column++) {
                marching_squares_set(
                    &refiner->squares, column, row,
                    refiner->test(refiner->context, node_point(refiner, column, row)));
            }
        }
        while (marching_squares_next_boundary(&refiner->squares, holds_in_middle, refiner)) {
            trace_boundary(refiner);
            contours_add_simplified(out, polygon2_loop(&refiner->rough));
        }
    }
    out->failed = out->failed || refiner->squares.failed || refiner->rough.failed;
}

void contour_refiner_free(ContourRefiner *refiner) {
    marching_squares_free(&refiner->squares);
    free(refiner->rough.items);
    free(refiner->claims.items);
}
