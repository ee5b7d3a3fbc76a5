#include "view/march.h"

/* A boundary is placed to within half of the first, and may stray by the second between points. */
static const double BRACKET_PX = 0.14;
static const double STRAY_PX = 0.14;

/* A shorter stretch is left straight. */
static const double SHORTEST_PX = 1;

enum {
    MARKED = 1,
    PASSED = 2, /* the boundary on its left is traced */
    MOST_SPLITS = 5,
    LONGEST_RUN = 32 /* of points that one straight edge replaces */
};

typedef struct {
    int column, row;
} Node;

static uint8_t *mark_at(const Net *net, Node node) {
    return &net->marks.items[node.row * net->columns + node.column];
}

static bool is_marked(const Net *net, Node node) {
    return *mark_at(net, node) & MARKED;
}

static bool is_outermost(const Net *net, Node node) {
    return node.column == 0 || node.row == 0 || node.column == net->columns - 1 ||
           node.row == net->rows - 1;
}

static Vec2 node_point(const Net *net, Node node) {
    return net_point(net, node.column, node.row);
}

static Vec2 bisect(const Net *net, Vec2 inside, Vec2 outside, double distance) {
    while (distance > BRACKET_PX) {
        const Vec2 middle = vec2_mix(inside, outside, 0.5);
        *(net->test(net->context, middle) ? &inside : &outside) = middle;
        distance *= 0.5;
    }
    return vec2_mix(inside, outside, 0.5);
}

/* Looks across the middle of a stretch for the boundary. False if it is close enough already, or
 * is not within reach. */
static bool find_bulge(const Net *net, Vec2 from, Vec2 to, Vec2 *bulge) {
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
static void sharpen(Net *net, Vec2 from, Vec2 to, int splits) {
    Vec2 bulge;
    if (splits < MOST_SPLITS && find_bulge(net, from, to, &bulge)) {
        sharpen(net, from, bulge, splits + 1);
        path_add(&net->rough, bulge);
        sharpen(net, bulge, to, splits + 1);
    }
}

/* The edge between a marked node and a clear one. */
typedef struct {
    Node inside, outside;
} Gate;

/* Where marked nodes touch only at a corner, the test at that corner says whether they join. */
static Gate next_gate(const Net *net, Gate gate) {
    const Node step = {gate.outside.row - gate.inside.row,
                       gate.inside.column - gate.outside.column};
    const Gate ahead = {{gate.inside.column + step.column, gate.inside.row + step.row},
                        {gate.outside.column + step.column, gate.outside.row + step.row}};
    const bool runs_on = is_marked(net, ahead.inside);
    bool turns_out = is_marked(net, ahead.outside);
    if (turns_out && !runs_on) {
        const Node corner = {step.column + gate.outside.column - gate.inside.column,
                             step.row + gate.outside.row - gate.inside.row};
        const Node least = {gate.inside.column + (corner.column < 0 ? -1 : 0),
                            gate.inside.row + (corner.row < 0 ? -1 : 0)};
        const Vec2 diagonal = vec2_add(net->column_step, net->row_step);
        turns_out = net->test(net->context, vec2_add_scaled(node_point(net, least), diagonal, 0.5));
    }
    if (turns_out) {
        return (Gate){ahead.outside, gate.outside};
    }
    return runs_on ? ahead : (Gate){gate.inside, ahead.inside};
}

static Vec2 crossing_at(const Net *net, Gate gate) {
    const Vec2 inside = node_point(net, gate.inside);
    const Vec2 outside = node_point(net, gate.outside);
    return is_outermost(net, gate.outside)
               ? outside
               : bisect(net, inside, outside, vec2_distance(inside, outside));
}

static void follow(Net *net, Node start) {
    Gate gate = {start, {start.column - 1, start.row}};
    const Vec2 first = crossing_at(net, gate);
    Vec2 at = first;
    net->rough.count = 0;
    for (bool is_closed = false; !is_closed;) {
        path_add(&net->rough, at);
        const Gate next = next_gate(net, gate);
        if (next.outside.column < next.inside.column) {
            *mark_at(net, next.inside) |= PASSED;
            is_closed = next.inside.column == start.column && next.inside.row == start.row;
        }
        const Vec2 to = is_closed ? first : crossing_at(net, next);
        if (!is_outermost(net, gate.outside) && !is_outermost(net, next.outside)) {
            sharpen(net, at, to, 0);
        }
        gate = next;
        at = to;
    }
}

static bool run_is_straight(const Vec2 *points, size_t steps) {
    const Vec2 chord = vec2_sub(points[steps], points[0]);
    const double square = vec2_dot(chord, chord);
    for (size_t i = 1; i < steps; i++) {
        const Vec2 offset = vec2_sub(points[i], points[0]);
        const double aside = vec2_cross(chord, offset);
        const double along = vec2_dot(chord, offset);
        if (aside * aside > STRAY_PX * STRAY_PX * square || along < 0 || along > square) {
            return false;
        }
    }
    return true;
}

/* Every corner slows the rasterizer, so those on a straight run are left out. */
static void add_simplified(Loop rough, Contours *out) {
    const size_t first = out->points.count;
    for (size_t at = 0; at < rough.count;) {
        path_add(&out->points, rough.points[at]);
        size_t steps = 1;
        while (steps < LONGEST_RUN && at + steps + 1 < rough.count &&
               run_is_straight(rough.points + at, steps + 1)) {
            steps++;
        }
        at += steps;
    }
    if (out->points.count < first + 3) {
        out->points.count = first;
    } else if (!ARRAY_PUSH(&out->spans, path_since(&out->points, first))) {
        out->failed = true;
    }
}

void net_march(Net *net, Contours *out) {
    for (int row = 1; row < net->rows - 1; row++) {
        const uint8_t *marks = mark_at(net, (Node){0, row});
        for (int column = 1; column < net->columns - 1; column++) {
            if (marks[column] == MARKED && marks[column - 1] == 0) {
                follow(net, (Node){column, row});
                add_simplified(path_loop(&net->rough), out);
            }
        }
    }
    out->failed = out->failed || out->points.failed || net->rough.failed;
}
