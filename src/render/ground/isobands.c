#include "render/ground/isobands.h"

#include <stdlib.h>
#include <string.h>

/* Neighbouring bands differ too little for the eye to follow their border more closely. */
static const double CURVE_TOLERANCE_PX = 1;

/* A point on an edge where the field is whole. A curve runs from one such
 * point to the next with the higher values on its left. */
typedef struct {
    Vec3 world;
    int32_t level;
    int32_t next;              /* along its curve; NONE once traced */
    int32_t arriving, leaving; /* the regions that the curve runs through */
    int32_t diagonal;          /* the first vertex of the diagonal that it lies on, or NONE */
} LevelCrossing;

/* A stretch of the outline of one band of one region, from a node to a node. Nodes number the
 * vertices first, and then the crossings. */
typedef struct {
    int32_t region, band;
    int32_t from, to;
    int32_t sibling; /* another arc from the same node, or NONE */
    Span points;     /* both ends included */
    bool is_reversed, is_used;
} BandArc;

struct IsoBands {
    const FrameContext *context;
    const IsoGrid *grid;
    const IsoSink *sink;
    int32_t vertex_count;
    ARRAY(int32_t) edges;  /* three for each vertex: the first crossing on it, or NONE */
    ARRAY(bool) on_border; /* for each vertex */
    ARRAY(LevelCrossing) crossings;
    ARRAY(BandArc) arcs;
    ARRAY(Vec3) points;
    ARRAY(int32_t) first_arcs; /* for each node */
    bool failed;
};

IsoBands *isobands_create(void) {
    return calloc(1, sizeof(IsoBands));
}

void isobands_destroy(IsoBands *bands) {
    if (bands) {
        free(bands->edges.items);
        free(bands->on_border.items);
        free(bands->crossings.items);
        free(bands->arcs.items);
        free(bands->points.items);
        free(bands->first_arcs.items);
        free(bands);
    }
}

static int32_t band_of(const IsoBands *bands, int32_t vertex) {
    return (int32_t)bands->grid->vertices[vertex].value;
}

/* The crossing of a level on the edge between two vertices; NONE when memory runs out. */
static int32_t crossing_on(IsoBands *bands, int32_t a, int32_t b, int32_t level) {
    const int32_t step = abs(a - b);
    const int32_t direction = step == 1 ? 0 : step - bands->grid->columns;
    const int32_t least = a < b ? a : b;
    int32_t *first = &bands->edges.items[3 * least + direction];
    const bool rises = band_of(bands, a) < band_of(bands, b);
    const IsoVertex *low = &bands->grid->vertices[rises ? a : b];
    const IsoVertex *high = &bands->grid->vertices[rises ? b : a];
    if (*first == NONE) {
        const size_t total =
            bands->crossings.count + (size_t)((int32_t)high->value - (int32_t)low->value);
        if (!ARRAY_RESERVE(&bands->crossings, total)) {
            bands->failed = true;
            return NONE;
        }
        *first = (int32_t)bands->crossings.count;
        for (int32_t whole = (int32_t)low->value + 1; whole <= (int32_t)high->value; whole++) {
            const double share = (whole - low->value) / (high->value - low->value);
            bands->crossings.items[bands->crossings.count++] =
                (LevelCrossing){vec3_mix(low->world, high->world, share),
                                whole,
                                NONE,
                                ISO_NO_REGION,
                                ISO_NO_REGION,
                                direction == 2 ? least : NONE};
        }
    }
    return *first + level - ((int32_t)low->value + 1);
}

static void add_point(IsoBands *bands, Vec3 point) {
    bands->failed = !ARRAY_PUSH(&bands->points, point) || bands->failed;
}

static void add_arc(IsoBands *bands, BandArc arc) {
    bands->failed = !ARRAY_PUSH(&bands->arcs, arc) || bands->failed;
}

static Vec3 node_point(const IsoBands *bands, int32_t node) {
    return node < bands->vertex_count ? bands->grid->vertices[node].world
                                      : bands->crossings.items[node - bands->vertex_count].world;
}

/* Adds an edge of a region as one arc for each band along it. */
static void add_border(IsoBands *bands, int32_t a, int32_t b, int32_t region, int32_t beyond) {
    const int32_t last = band_of(bands, b);
    const int32_t step = band_of(bands, a) < last ? 1 : -1;
    bands->on_border.items[a] = bands->on_border.items[b] = true;
    int32_t from = a;
    for (int32_t band = band_of(bands, a); from != b; band += step) {
        const int32_t to =
            band == last ? b : bands->vertex_count + crossing_on(bands, a, b, band + (step > 0));
        if (bands->failed) {
            return;
        }
        add_arc(bands, (BandArc){.region = region,
                                 .band = band,
                                 .from = from,
                                 .to = to,
                                 .points = {(int32_t)bands->points.count, 2}});
        add_point(bands, node_point(bands, from));
        add_point(bands, node_point(bands, to));
        from = to;
    }
    const IsoBorder border = {region, beyond, &bands->grid->vertices[a], &bands->grid->vertices[b]};
    bands->sink->border(bands->sink->context, &border);
}

/* Joins the two crossings of each level that passes through a triangle. */
static void link_crossings(IsoBands *bands, const int32_t corners[4], int32_t region) {
    for (int side = 0; side < 3; side++) {
        const int32_t high = corners[side];
        const int32_t low = corners[side + 1];
        const int32_t third = corners[(side + 2) % 3];
        for (int32_t level = band_of(bands, high); level > band_of(bands, low); level--) {
            const int32_t from = crossing_on(bands, high, low, level);
            const int32_t to = band_of(bands, third) >= level
                                   ? crossing_on(bands, low, third, level)
                                   : crossing_on(bands, third, high, level);
            if (bands->failed) {
                return;
            }
            bands->crossings.items[from].next = to;
            bands->crossings.items[from].leaving = region;
            bands->crossings.items[to].arriving = region;
        }
    }
}

static int32_t region_at(const IsoGrid *grid, int column, int row, int half) {
    if (column < 0 || row < 0 || column >= grid->columns || row >= grid->rows) {
        return ISO_NO_REGION;
    }
    return grid->regions[2 * (row * grid->columns + column) + half];
}

static void scan_triangle(IsoBands *bands, int column, int row, int half) {
    /* The cell across each side; the triangle there is always of the other half. */
    static const int ACROSS[2][3][2] = {{{0, -1}, {1, 0}, {0, 0}}, {{0, 0}, {0, 1}, {-1, 0}}};
    const IsoGrid *grid = bands->grid;
    const int32_t region = region_at(grid, column, row, half);
    if (region < 0) {
        return;
    }
    const int32_t start = row * (grid->columns + 1) + column;
    const int32_t far = start + grid->columns + 2;
    const int32_t corners[4] = {start, half ? far : start + 1, half ? far - 1 : far, start};
    link_crossings(bands, corners, region);
    for (int side = 0; side < 3; side++) {
        const int *across = ACROSS[half][side];
        const int32_t beyond = region_at(grid, column + across[0], row + across[1], 1 - half);
        if (beyond != region) {
            add_border(bands, corners[side], corners[side + 1], region, beyond);
        }
    }
}

/* Drops points while the area that is lost stays a thin sliver along the new chord. */
static void thin_curve(IsoBands *bands, size_t first) {
    Vec3 *points = bands->points.items;
    size_t kept = first;
    Vec3 anchor = frame_context_project(bands->context, points[first]);
    Vec3 last = frame_context_project(bands->context, points[first + 1]);
    double lost = 0;
    for (size_t i = first + 2; i < bands->points.count; i++) {
        const Vec3 next = frame_context_project(bands->context, points[i]);
        const Vec2 chord = {next.x - anchor.x, next.y - anchor.y};
        lost += fabs(vec2_cross(chord, (Vec2){last.x - anchor.x, last.y - anchor.y}));
        const double limit = CURVE_TOLERANCE_PX * CURVE_TOLERANCE_PX * vec2_dot(chord, chord);
        if (!(lost * lost <= limit) || lesser(anchor.z, lesser(last.z, next.z)) <= CAMERA_NEAR_M) {
            points[++kept] = points[i - 1];
            anchor = last;
            lost = 0;
        }
        last = next;
    }
    points[++kept] = points[bands->points.count - 1];
    bands->points.count = kept + 1;
}

/* A point on a diagonal only makes a smooth curve zigzag, but at a border a short cut across the
 * cell could stick out past a ridge. */
static bool is_needless(const IsoBands *bands, const LevelCrossing *crossing) {
    const bool *on_border = bands->on_border.items;
    return crossing->diagonal != NONE && !on_border[crossing->diagonal] &&
           !on_border[crossing->diagonal + bands->grid->columns + 2];
}

/* Follows a curve to the border of its region, or back to its start. */
static void trace_curve(IsoBands *bands, int32_t start) {
    LevelCrossing *crossings = bands->crossings.items;
    const int32_t region = crossings[start].leaving;
    const size_t first = bands->points.count;
    int32_t at = start;
    add_point(bands, crossings[at].world);
    while (crossings[at].next != NONE && crossings[at].leaving == region) {
        const int32_t next = crossings[at].next;
        crossings[at].next = NONE;
        at = next;
        if (at == start || !is_needless(bands, &crossings[at])) {
            add_point(bands, crossings[at].world);
        }
    }
    if (bands->failed) {
        return;
    }
    thin_curve(bands, first);
    const Span points = {(int32_t)first, (int32_t)(bands->points.count - first)};
    const int32_t from = bands->vertex_count + start;
    const int32_t to = bands->vertex_count + at;
    const int32_t level = crossings[start].level;
    add_arc(bands, (BandArc){region, level, from, to, NONE, points, false, false});
    add_arc(bands, (BandArc){region, level - 1, to, from, NONE, points, true, false});
}

static void trace_curves(IsoBands *bands) {
    for (int are_closed = 0; are_closed < 2; are_closed++) {
        for (size_t i = 0; i < bands->crossings.count; i++) {
            const LevelCrossing *crossing = &bands->crossings.items[i];
            if (crossing->next != NONE && (are_closed || crossing->arriving != crossing->leaving)) {
                trace_curve(bands, (int32_t)i);
            }
        }
    }
}

static BandArc *following_arc(IsoBands *bands, const BandArc *arc) {
    for (int32_t i = bands->first_arcs.items[arc->to]; i != NONE;) {
        BandArc *other = &bands->arcs.items[i];
        if (!other->is_used && other->region == arc->region && other->band == arc->band) {
            return other;
        }
        i = other->sibling;
    }
    return NULL;
}

static void give_loop(IsoBands *bands, BandArc *start) {
    Polygon3 *ring = bands->sink->ring;
    ring->points.count = 0;
    for (BandArc *arc = start; arc; arc = following_arc(bands, arc)) {
        const Vec3 *points = bands->points.items + arc->points.first;
        for (int32_t i = 0; i + 1 < arc->points.count; i++) {
            polygon3_add(ring, points[arc->is_reversed ? arc->points.count - 1 - i : i]);
        }
        arc->is_used = true;
    }
    bands->sink->loop(bands->sink->context, start->region, start->band);
}

static bool give_loops(IsoBands *bands) {
    const size_t nodes = (size_t)bands->vertex_count + bands->crossings.count;
    if (bands->failed || !ARRAY_RESERVE(&bands->first_arcs, nodes)) {
        return false;
    }
    memset(bands->first_arcs.items, NONE, nodes * sizeof(int32_t));
    for (size_t i = 0; i < bands->arcs.count; i++) {
        BandArc *arc = &bands->arcs.items[i];
        arc->sibling = bands->first_arcs.items[arc->from];
        bands->first_arcs.items[arc->from] = (int32_t)i;
    }
    for (size_t i = 0; i < bands->arcs.count; i++) {
        if (!bands->arcs.items[i].is_used) {
            give_loop(bands, &bands->arcs.items[i]);
        }
    }
    return true;
}

bool isobands_trace(IsoBands *bands, const FrameContext *context, const IsoGrid *grid,
                    const IsoSink *sink) {
    bands->context = context;
    bands->grid = grid;
    bands->sink = sink;
    bands->vertex_count = (grid->columns + 1) * (grid->rows + 1);
    bands->crossings.count = bands->arcs.count = bands->points.count = 0;
    bands->failed = false;
    const size_t edges = 3 * (size_t)bands->vertex_count;
    if (!ARRAY_RESERVE(&bands->edges, edges) || !ARRAY_RESERVE(&bands->on_border, edges / 3)) {
        return false;
    }
    memset(bands->on_border.items, false, edges / 3 * sizeof(bool));
    memset(bands->edges.items, NONE, edges * sizeof(int32_t));
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            scan_triangle(bands, column, row, 0);
            scan_triangle(bands, column, row, 1);
        }
    }
    trace_curves(bands);
    return give_loops(bands);
}
