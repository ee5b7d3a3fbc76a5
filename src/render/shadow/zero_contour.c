/* A function is several times as quick for many points together as for one after another. So all
 * the crossings of all the boundaries take each step of their search together. */
#include "render/shadow/zero_contour.h"

#include <stdlib.h>

/* A boundary may stray by this much between its points. */
static const double STRAY_PX = 0.2;

/* A shorter stretch is left straight. */
static const double SHORTEST_PX = 1.5;

enum {
    MOST_STEPS = 4, /* towards one crossing */
    MOST_SPLITS = 3
};

typedef struct {
    Vec2 point;
    double value;
} FieldSample;

/* A point of a boundary, and the stretch from it to the next. */
struct ZeroCrossing {
    Vec2 point;
    /* of the function along a line across the boundary, for each pixel; 0 at the rim */
    double slope;
    FieldSample inside, outside; /* the point lies between these */
    FieldSample middle;          /* of the stretch */
    int32_t next;
    bool is_first; /* of its boundary */
};

typedef struct {
    ZeroTracer *tracer;
    ContourRefiner *grid;
    PointField field;
} ZeroSearch;

static Vec2 node_point(const ContourRefiner *grid, GridNode node) {
    return vec2_add_scaled(vec2_add_scaled(grid->origin, grid->column_step, node.column),
                           grid->row_step, node.row);
}

static FieldSample node_sample(const ZeroSearch *search, GridNode node) {
    const int at = (node.row - 1) * (search->grid->columns - 2) + node.column - 1;
    return (FieldSample){node_point(search->grid, node), search->tracer->node_values.items[at]};
}

static void sample_points(const ZeroSearch *search, size_t count) {
    if (count > 0) {
        search->field(search->grid->context, search->tracer->points.items, count,
                      search->tracer->values.items);
    }
}

static FieldSample sample_taken(const ZeroTracer *tracer, size_t index) {
    return (FieldSample){tracer->points.items[index], tracer->values.items[index]};
}

static Vec2 secant_zero(FieldSample a, FieldSample b) {
    return vec2_mix(a.point, b.point, a.value / (a.value - b.value));
}

static ZeroCrossing crossing_between(FieldSample inside, FieldSample outside) {
    const double distance = vec2_distance(inside.point, outside.point);
    return (ZeroCrossing){.point = secant_zero(inside, outside),
                          .slope = (outside.value - inside.value) / distance,
                          .inside = inside,
                          .outside = outside};
}

/* Moves the crossings from `first` on to the zero, by false position. */
static void settle(const ZeroSearch *search, size_t first) {
    ZeroTracer *tracer = search->tracer;
    int32_t *unsettled = tracer->unsettled.items;
    size_t count = 0;
    for (size_t i = first; i < tracer->crossings.count; i++) {
        unsettled[count] = (int32_t)i;
        count += tracer->crossings.items[i].slope > 0;
    }
    for (int step = 0; step < MOST_STEPS; step++) {
        for (size_t i = 0; i < count; i++) {
            tracer->points.items[i] = tracer->crossings.items[unsettled[i]].point;
        }
        sample_points(search, count);
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            ZeroCrossing *crossing = &tracer->crossings.items[unsettled[i]];
            const FieldSample tried = sample_taken(tracer, i);
            *(tried.value < 0 ? &crossing->inside : &crossing->outside) = tried;
            crossing->point = secant_zero(crossing->inside, crossing->outside);
            unsettled[kept] = unsettled[i];
            kept += !(fabs(tried.value) < STRAY_PX * crossing->slope);
        }
        count = kept;
    }
}

/* At right angles to a stretch, and as long. */
static Vec2 outward_of(const ZeroCrossing *from, const ZeroCrossing *to) {
    return (Vec2){from->point.y - to->point.y, to->point.x - from->point.x};
}

/* Samples the middle of each stretch that is worth it, and keeps only those. */
static void sample_middles(const ZeroSearch *search) {
    ZeroTracer *tracer = search->tracer;
    int32_t *stretches = tracer->stretches.items;
    size_t kept = 0;
    for (size_t i = 0; i < tracer->stretches.count; i++) {
        const ZeroCrossing *from = &tracer->crossings.items[stretches[i]];
        const ZeroCrossing *to = &tracer->crossings.items[from->next];
        const Vec2 outward = outward_of(from, to);
        tracer->points.items[kept] = vec2_mix(from->point, to->point, 0.5);
        stretches[kept] = stretches[i];
        kept += lesser(from->slope, to->slope) > 0 &&
                vec2_dot(outward, outward) >= SHORTEST_PX * SHORTEST_PX;
    }
    tracer->stretches.count = kept;
    sample_points(search, kept);
}

/* Keeps the stretches whose middle strays from the boundary, and samples across from that. */
static void sample_across(const ZeroSearch *search) {
    ZeroTracer *tracer = search->tracer;
    int32_t *stretches = tracer->stretches.items;
    size_t kept = 0;
    for (size_t i = 0; i < tracer->stretches.count; i++) {
        ZeroCrossing *from = &tracer->crossings.items[stretches[i]];
        const ZeroCrossing *to = &tracer->crossings.items[from->next];
        from->middle = sample_taken(tracer, i);
        tracer->points.items[kept] = vec2_add_scaled(from->middle.point, outward_of(from, to),
                                                     from->middle.value < 0 ? 1 : -1);
        stretches[kept] = stretches[i];
        kept += fabs(from->middle.value) >= STRAY_PX * greater(from->slope, to->slope);
    }
    tracer->stretches.count = kept;
    sample_points(search, kept);
}

/* Splits each stretch where the boundary bulges or has a corner, and keeps only those halves. */
static void split_stretches(const ZeroSearch *search) {
    ZeroTracer *tracer = search->tracer;
    const size_t first_added = tracer->crossings.count;
    size_t kept = 0;
    for (size_t i = 0; i < tracer->stretches.count; i++) {
        ZeroCrossing *from = &tracer->crossings.items[tracer->stretches.items[i]];
        const FieldSample across = sample_taken(tracer, i);
        if ((across.value < 0) != (from->middle.value < 0)) {
            ZeroCrossing *bulge = &tracer->crossings.items[tracer->crossings.count];
            *bulge = across.value < 0 ? crossing_between(across, from->middle)
                                      : crossing_between(from->middle, across);
            bulge->next = from->next;
            from->next = (int32_t)tracer->crossings.count++;
            tracer->stretches.items[kept++] = tracer->stretches.items[i];
        }
    }
    for (size_t i = first_added; i < tracer->crossings.count; i++) {
        tracer->stretches.items[kept++] = (int32_t)i;
    }
    tracer->stretches.count = kept;
    settle(search, first_added);
}

/* A round of splits at most doubles the crossings. */
static bool reserve_round(ZeroTracer *tracer) {
    const size_t most = 2 * tracer->crossings.count;
    return ARRAY_RESERVE(&tracer->crossings, most) && ARRAY_RESERVE(&tracer->stretches, most) &&
           ARRAY_RESERVE(&tracer->unsettled, most) && ARRAY_RESERVE(&tracer->points, most) &&
           ARRAY_RESERVE(&tracer->values, most);
}

static bool refine_crossings(const ZeroSearch *search) {
    ZeroTracer *tracer = search->tracer;
    if (!reserve_round(tracer)) {
        return false;
    }
    settle(search, 0);
    tracer->stretches.count = tracer->crossings.count;
    for (size_t i = 0; i < tracer->stretches.count; i++) {
        tracer->stretches.items[i] = (int32_t)i;
    }
    for (int splits = 0; splits < MOST_SPLITS && tracer->stretches.count > 0; splits++) {
        if (!reserve_round(tracer)) {
            return false;
        }
        sample_middles(search);
        sample_across(search);
        split_stretches(search);
    }
    return true;
}

static bool holds_in_middle(const void *context, GridNode cell) {
    const ZeroSearch *search = context;
    const GridNode across = {cell.column + 1, cell.row + 1};
    search->tracer->points.items[0] =
        vec2_mix(node_point(search->grid, cell), node_point(search->grid, across), 0.5);
    double value = 0;
    search->field(search->grid->context, search->tracer->points.items, 1, &value);
    return value < 0;
}

static bool list_crossings(const ZeroSearch *search) {
    ZeroTracer *tracer = search->tracer;
    MarchingSquares *squares = &search->grid->squares;
    tracer->crossings.count = 0;
    while (marching_squares_next_boundary(squares, holds_in_middle, search)) {
        const size_t first = tracer->crossings.count;
        const size_t count = squares->gates.count;
        if (!ARRAY_RESERVE(&tracer->crossings, first + count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const Gate gate = squares->gates.items[i];
            ZeroCrossing *crossing = &tracer->crossings.items[tracer->crossings.count++];
            *crossing = marching_squares_is_outermost(squares, gate.outside)
                            ? (ZeroCrossing){.point = node_point(search->grid, gate.outside)}
                            : crossing_between(node_sample(search, gate.inside),
                                               node_sample(search, gate.outside));
            crossing->next = (int32_t)(i + 1 < count ? first + i + 1 : first);
            crossing->is_first = i == 0;
        }
    }
    return !squares->failed;
}

/* All but the outermost. */
static bool sample_nodes(const ZeroSearch *search) {
    ZeroTracer *tracer = search->tracer;
    ContourRefiner *grid = search->grid;
    const size_t count = (size_t)(grid->columns - 2) * (size_t)(grid->rows - 2);
    if (!marching_squares_reset(&grid->squares, grid->columns, grid->rows) ||
        !ARRAY_RESERVE(&tracer->node_values, count) || !ARRAY_RESERVE(&tracer->points, count)) {
        return false;
    }
    Vec2 *point = tracer->points.items;
    for (int row = 1; row < grid->rows - 1; row++) {
        for (int column = 1; column < grid->columns - 1; column++) {
            *point++ = node_point(grid, (GridNode){column, row});
        }
    }
    search->field(grid->context, tracer->points.items, count, tracer->node_values.items);
    const double *value = tracer->node_values.items;
    for (int row = 1; row < grid->rows - 1; row++) {
        for (int column = 1; column < grid->columns - 1; column++) {
            marching_squares_set(&grid->squares, column, row, *value++ < 0);
        }
    }
    return true;
}

void zero_contour_trace(ZeroTracer *tracer, ContourRefiner *grid, PointField field, Contours *out) {
    const ZeroSearch search = {tracer, grid, field};
    if (!sample_nodes(&search) || !list_crossings(&search) || !refine_crossings(&search)) {
        out->failed = true;
        return;
    }
    const ZeroCrossing *crossings = tracer->crossings.items;
    for (size_t first = 0; first < tracer->crossings.count; first++) {
        if (crossings[first].is_first) {
            const ZeroCrossing *at = &crossings[first];
            grid->rough.count = 0;
            do {
                polygon2_add(&grid->rough, at->point);
                at = &crossings[at->next];
            } while (!at->is_first);
            contours_add_simplified(out, polygon2_loop(&grid->rough));
        }
    }
    out->failed = out->failed || grid->rough.failed;
}

void zero_tracer_free(ZeroTracer *tracer) {
    free(tracer->node_values.items);
    free(tracer->crossings.items);
    free(tracer->stretches.items);
    free(tracer->unsettled.items);
    free(tracer->points.items);
    free(tracer->values.items);
}
