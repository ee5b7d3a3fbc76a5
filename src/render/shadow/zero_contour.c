#include "render/shadow/zero_contour.h"

/* A boundary may stray by this much between its points. */
static const double STRAY_PX = 0.2;

/* A shorter stretch is left straight. */
static const double SHORTEST_PX = 1.5;

enum {
    MOST_STEPS = 4, /* towards one crossing */
    MOST_SPLITS = 3
};

typedef struct {
    ContourRefiner *grid;
    PointField field;
    const double *values;
} FieldTracer;

typedef struct {
    Vec2 point;
    double value;
} FieldSample;

typedef struct {
    Vec2 point;
    /* of the function along a line across the boundary, for each pixel; 0 at the rim */
    double slope;
} ZeroCrossing;

static Vec2 node_point(const ContourRefiner *grid, int column, int row) {
    return vec2_add_scaled(vec2_add_scaled(grid->origin, grid->column_step, column), grid->row_step,
                           row);
}

static FieldSample node_sample(const FieldTracer *tracer, GridNode node) {
    return (FieldSample){node_point(tracer->grid, node.column, node.row),
                         tracer->values[node.row * tracer->grid->columns + node.column]};
}

static FieldSample sample_at(const FieldTracer *tracer, Vec2 point) {
    return (FieldSample){point, tracer->field(tracer->grid->context, point)};
}

static Vec2 secant_zero(FieldSample a, FieldSample b) {
    return vec2_mix(a.point, b.point, a.value / (a.value - b.value));
}

/* By false position, between samples on either side. */
static ZeroCrossing find_zero(const FieldTracer *tracer, FieldSample inside, FieldSample outside) {
    const double slope =
        (outside.value - inside.value) / vec2_distance(inside.point, outside.point);
    Vec2 guess = secant_zero(inside, outside);
    for (int step = 0; step < MOST_STEPS; step++) {
        const FieldSample tried = sample_at(tracer, guess);
        *(tried.value < 0 ? &inside : &outside) = tried;
        guess = secant_zero(inside, outside);
        if (fabs(tried.value) < STRAY_PX * slope) {
            break;
        }
    }
    return (ZeroCrossing){guess, slope};
}

static ZeroCrossing crossing_at(const FieldTracer *tracer, Gate gate) {
    if (marching_squares_is_outermost(&tracer->grid->squares, gate.outside)) {
        return (ZeroCrossing){node_point(tracer->grid, gate.outside.column, gate.outside.row), 0};
    }
    return find_zero(tracer, node_sample(tracer, gate.inside), node_sample(tracer, gate.outside));
}

/* Adds the points that belong between two, where the boundary bulges or has a corner. */
static void sharpen(const FieldTracer *tracer, ZeroCrossing from, ZeroCrossing to, int splits) {
    const Vec2 outward = {from.point.y - to.point.y, to.point.x - from.point.x};
    if (splits == MOST_SPLITS || !(from.slope > 0 && to.slope > 0) ||
        vec2_dot(outward, outward) < SHORTEST_PX * SHORTEST_PX) {
        return;
    }
    const FieldSample middle = sample_at(tracer, vec2_mix(from.point, to.point, 0.5));
    if (fabs(middle.value) < STRAY_PX * greater(from.slope, to.slope)) {
        return;
    }
    const bool is_inside = middle.value < 0;
    const FieldSample beyond =
        sample_at(tracer, vec2_add_scaled(middle.point, outward, is_inside ? 1 : -1));
    if ((beyond.value < 0) != is_inside) {
        const ZeroCrossing bulge =
            find_zero(tracer, is_inside ? middle : beyond, is_inside ? beyond : middle);
        sharpen(tracer, from, bulge, splits + 1);
        polygon2_add(&tracer->grid->rough, bulge.point);
        sharpen(tracer, bulge, to, splits + 1);
    }
}

static void trace_boundary(const FieldTracer *tracer) {
    ContourRefiner *grid = tracer->grid;
    const size_t count = grid->squares.gates.count;
    const ZeroCrossing first = crossing_at(tracer, grid->squares.gates.items[0]);
    ZeroCrossing at = first;
    grid->rough.count = 0;
    for (size_t i = 1; i <= count; i++) {
        const ZeroCrossing next =
            i < count ? crossing_at(tracer, grid->squares.gates.items[i]) : first;
        polygon2_add(&grid->rough, at.point);
        sharpen(tracer, at, next, 0);
        at = next;
    }
}

static bool holds_in_middle(const void *context, GridNode cell) {
    const FieldTracer *tracer = context;
    const Vec2 middle = vec2_mix(node_point(tracer->grid, cell.column, cell.row),
                                 node_point(tracer->grid, cell.column + 1, cell.row + 1), 0.5);
    return sample_at(tracer, middle).value < 0;
}

static void set_node(ContourRefiner *grid, double *values, GridNode node, double value) {
    values[node.row * grid->columns + node.column] = value;
    marching_squares_set(&grid->squares, node.column, node.row, value < 0);
}

/* Every second node of a row is sampled, and the one between unless both have levelled off at the
 * same value. Rows run back and forth. */
static void sample_row(ContourRefiner *grid, PointField field, double *values, int row) {
    const int last = grid->columns - 2;
    double before = 0;
    for (int step = 1; step <= last; step += step + 1 == last ? 1 : 2) {
        const int way = row % 2 == 1 ? 1 : -1;
        const int column = way > 0 ? step : last + 1 - step;
        const double value = field(grid->context, node_point(grid, column, row));
        set_node(grid, values, (GridNode){column, row}, value);
        if (step > 1 && step % 2 == 1) {
            set_node(grid, values, (GridNode){column - way, row},
                     value == before ? value
                                     : field(grid->context, node_point(grid, column - way, row)));
        }
        before = value;
    }
}

void zero_contour_trace(ContourRefiner *grid, PointField field, FieldValues *values,
                        Contours *out) {
    if (!marching_squares_reset(&grid->squares, grid->columns, grid->rows) ||
        !ARRAY_RESERVE(values, (size_t)grid->columns * (size_t)grid->rows)) {
        out->failed = true;
        return;
    }
    for (int row = 1; row < grid->rows - 1; row++) {
        sample_row(grid, field, values->items, row);
    }
    const FieldTracer tracer = {grid, field, values->items};
    while (marching_squares_next_boundary(&grid->squares, holds_in_middle, &tracer)) {
        trace_boundary(&tracer);
        contours_add_simplified(out, polygon2_loop(&grid->rough));
    }
    out->failed = out->failed || grid->squares.failed || grid->rough.failed;
}
