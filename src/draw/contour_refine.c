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

/* For at most RUN_POINTS. */
static PointBits test_points(const ContourRefiner *refiner, const Vec2 *points, size_t count) {
    PointRun run;
    point_run_load(&run, points, count);
    return count > 0 ? refiner->test(refiner->context, &run) : 0;
}

static bool holds_at(const ContourRefiner *refiner, Vec2 point) {
    return test_points(refiner, &point, 1) != 0;
}

/* Two points with the boundary between them. */
typedef struct {
    Vec2 inside, outside;
    double distance;
} Bracket;

static Vec2 bracket_middle(const Bracket *bracket) {
    return vec2_mix(bracket->inside, bracket->outside, 0.5);
}

/* Narrows at most RUN_POINTS brackets, all in step. */
static void bisect_all(const ContourRefiner *refiner, Bracket *brackets, size_t count) {
    for (size_t wide = count; wide > 0;) {
        Vec2 middles[RUN_POINTS];
        Bracket *tested[RUN_POINTS];
        wide = 0;
        for (size_t i = 0; i < count; i++) {
            if (brackets[i].distance > BRACKET_PX) {
                middles[wide] = bracket_middle(&brackets[i]);
                tested[wide++] = &brackets[i];
            }
        }
        const PointBits inside = test_points(refiner, middles, wide);
        for (size_t i = 0; i < wide; i++) {
            *(point_bits_have(inside, i) ? &tested[i]->inside : &tested[i]->outside) = middles[i];
            tested[i]->distance *= 0.5;
        }
    }
}

static Vec2 bisect(const ContourRefiner *refiner, Vec2 inside, Vec2 outside, double distance) {
    Bracket bracket = {inside, outside, distance};
    bisect_all(refiner, &bracket, 1);
    return bracket_middle(&bracket);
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
        if (holds_at(refiner, next) != is_inside) {
            *tip = bisect(refiner, is_inside ? at : next, is_inside ? next : at, WEDGE_STEP_PX);
            return true;
        }
        at = next;
    }
}

/* A straight piece of a boundary, with what was found across its middle. */
typedef struct {
    Vec2 from, to;
    double length;
    Vec2 way;       /* at right angles, from the middle towards the true boundary */
    bool is_inside; /* its middle */
    bool strays;    /* the true boundary is too far from there */
} Stretch;

static Stretch stretch_between(Vec2 from, Vec2 to) {
    return (Stretch){.from = from, .to = to, .length = vec2_distance(from, to)};
}

/* Tests at most RUN_POINTS stretches together. */
static void test_stretches(const ContourRefiner *refiner, Stretch *stretches, size_t count) {
    Vec2 points[RUN_POINTS];
    Stretch *tested[RUN_POINTS];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (stretches[i].length >= SHORTEST_PX) {
            points[kept] = vec2_mix(stretches[i].from, stretches[i].to, 0.5);
            tested[kept++] = &stretches[i];
        }
    }
    const PointBits inside = test_points(refiner, points, kept);
    for (size_t i = 0; i < kept; i++) {
        Stretch *stretch = tested[i];
        const Vec2 outward = {(stretch->from.y - stretch->to.y) / stretch->length,
                              (stretch->to.x - stretch->from.x) / stretch->length};
        stretch->is_inside = point_bits_have(inside, i);
        stretch->way = vec2_scale(outward, stretch->is_inside ? 1 : -1);
        points[i] = vec2_add_scaled(points[i], stretch->way, STRAY_PX);
    }
    const PointBits crossed = inside ^ test_points(refiner, points, kept);
    for (size_t i = 0; i < kept; i++) {
        tested[i]->strays = !point_bits_have(crossed, i);
    }
}

/* Looks across the middle of a stretch that strays for the boundary. False if it is not within
 * reach. */
static bool find_bulge(ContourRefiner *refiner, const Stretch *stretch, Vec2 *bulge) {
    const Vec2 middle = vec2_mix(stretch->from, stretch->to, 0.5);
    const Vec2 way = stretch->way;
    const double length = stretch->length;
    const bool is_inside = stretch->is_inside;

    double reached = STRAY_PX;
    double reach = 2 * STRAY_PX;
    while (holds_at(refiner, vec2_add_scaled(middle, way, reach)) == is_inside) {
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
    return true;
}

/* Adds the points that belong between the ends of a stretch that has been tested. */
static void sharpen(ContourRefiner *refiner, const Stretch *stretch, int splits) {
    Vec2 bulge;
    if (splits == MOST_SPLITS + WEDGE_SPLITS || !stretch->strays ||
        !find_bulge(refiner, stretch, &bulge)) {
        return;
    }
    if (splits >= MOST_SPLITS && !refiner->is_in_wedge) {
        const Vec2 middle = vec2_mix(stretch->from, stretch->to, 0.5);
        refiner->is_in_wedge =
            vec2_distance(middle, bulge) > WEDGE_STEP_PX &&
            refiner->is_wedge_wanted(refiner->context, vec2_mix(middle, bulge, 0.5));
        if (!refiner->is_in_wedge) {
            return;
        }
    }
    Stretch halves[] = {stretch_between(stretch->from, bulge), stretch_between(bulge, stretch->to)};
    test_stretches(refiner, halves, COUNT_OF(halves));
    sharpen(refiner, &halves[0], splits + 1);
    polygon2_add(&refiner->rough, bulge);
    sharpen(refiner, &halves[1], splits + 1);
}

static bool holds_in_middle(const void *context, GridNode cell) {
    const ContourRefiner *refiner = context;
    return holds_at(refiner, node_point(refiner, cell.column + 0.5, cell.row + 0.5));
}

static bool is_at_rim(const ContourRefiner *refiner, size_t gate) {
    return marching_squares_is_outermost(&refiner->squares,
                                         refiner->squares.gates.items[gate].outside);
}

static Bracket bracket_at(const ContourRefiner *refiner, size_t index) {
    const Gate gate = refiner->squares.gates.items[index];
    const Vec2 inside = node_point(refiner, gate.inside.column, gate.inside.row);
    const Vec2 outside = node_point(refiner, gate.outside.column, gate.outside.row);
    return is_at_rim(refiner, index) ? (Bracket){outside, outside, 0}
                                     : (Bracket){inside, outside, vec2_distance(inside, outside)};
}

static void find_crossings(ContourRefiner *refiner) {
    refiner->crossings.count = 0;
    for (size_t first = 0; first < refiner->squares.gates.count; first += RUN_POINTS) {
        const size_t count = run_length(first, refiner->squares.gates.count);
        Bracket brackets[RUN_POINTS];
        for (size_t i = 0; i < count; i++) {
            brackets[i] = bracket_at(refiner, first + i);
        }
        bisect_all(refiner, brackets, count);
        for (size_t i = 0; i < count; i++) {
            polygon2_add(&refiner->crossings, bracket_middle(&brackets[i]));
        }
    }
}

/* A stretch at the rim is given no length, so that it is left straight. */
static void trace_boundary(ContourRefiner *refiner) {
    const Loop crossings = polygon2_loop(&refiner->crossings);
    refiner->rough.count = 0;
    for (size_t first = 0; first < crossings.count; first += RUN_POINTS) {
        const size_t count = run_length(first, crossings.count);
        Stretch stretches[RUN_POINTS];
        for (size_t i = 0; i < count; i++) {
            const size_t next = loop_next(crossings, first + i);
            const bool is_rough = is_at_rim(refiner, first + i) || is_at_rim(refiner, next);
            stretches[i] = stretch_between(crossings.points[first + i],
                                           crossings.points[is_rough ? first + i : next]);
        }
        test_stretches(refiner, stretches, count);
        for (size_t i = 0; i < count; i++) {
            polygon2_add(&refiner->rough, stretches[i].from);
            if (stretches[i].strays) {
                refiner->stretch++;
                refiner->is_in_wedge = refiner->is_wedge_wanted == NULL;
                refiner->home = cell_at(refiner, vec2_mix(stretches[i].from, stretches[i].to, 0.5));
                sharpen(refiner, &stretches[i], 0);
            }
        }
    }
}

/* All but the outermost. */
static void test_nodes(ContourRefiner *refiner) {
    GridNode node = {1, 1};
    while (node.row < refiner->rows - 1) {
        GridNode nodes[RUN_POINTS];
        Vec2 points[RUN_POINTS];
        size_t count = 0;
        for (; count < RUN_POINTS && node.row < refiner->rows - 1; count++) {
            nodes[count] = node;
            points[count] = node_point(refiner, node.column, node.row);
            node = node.column < refiner->columns - 2 ? (GridNode){node.column + 1, node.row}
                                                      : (GridNode){1, node.row + 1};
        }
        for (PointBits held = test_points(refiner, points, count); held != 0;) {
            const GridNode marked = nodes[point_bits_take(&held)];
            marching_squares_set(&refiner->squares, marked.column, marked.row, true);
        }
    }
}

void contour_refine(ContourRefiner *refiner, Contours *out) {
    refiner->claims.count = 0;
    refiner->stretch = 0;
    if (marching_squares_reset(&refiner->squares, refiner->columns, refiner->rows)) {
        test_nodes(refiner);
        while (marching_squares_next_boundary(&refiner->squares, holds_in_middle, refiner)) {
            find_crossings(refiner);
            trace_boundary(refiner);
            contours_add_simplified(out, polygon2_loop(&refiner->rough));
        }
    }
    out->failed = out->failed || refiner->squares.failed || refiner->crossings.failed ||
                  refiner->rough.failed;
}

void contour_refiner_free(ContourRefiner *refiner) {
    marching_squares_free(&refiner->squares);
    free(refiner->crossings.items);
    free(refiner->rough.items);
    free(refiner->claims.items);
}
