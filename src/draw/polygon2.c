#include "draw/polygon2.h"

#include <stdlib.h>
#include <string.h>

/* Rounding can scramble the order of the corners of a polygon that is thinner than this. */
static const double SLIVER_AREA_PX = 1e-4;

double loop_area(Loop loop) {
    double twice = 0;
    for (size_t i = 2; i < loop.count; i++) {
        twice += vec2_cross(vec2_sub(loop.points[i - 1], loop.points[0]),
                            vec2_sub(loop.points[i], loop.points[0]));
    }
    return 0.5 * twice;
}

static Rect rect_with(Rect rect, Vec2 point) {
    return rect_around(rect, (Rect){point, point});
}

Rect loop_bounds(Loop loop) {
    Rect rect = RECT_EMPTY;
    for (size_t i = 0; i < loop.count; i++) {
        rect = rect_with(rect, loop.points[i]);
    }
    return rect;
}

Rect loop_bounds_along(Loop loop, Vec2 axis) {
    Rect rect = RECT_EMPTY;
    for (size_t i = 0; i < loop.count; i++) {
        const Vec2 point = loop.points[i];
        rect = rect_with(rect, (Vec2){vec2_dot(axis, point), vec2_cross(axis, point)});
    }
    return rect;
}

Vec2 loop_inward(Loop loop, size_t corner) {
    const Vec2 none = {0, 0};
    const Vec2 at = loop.points[corner];
    const Vec2 before = vec2_sub(at, loop.points[corner > 0 ? corner - 1 : loop.count - 1]);
    const Vec2 after = vec2_sub(loop.points[loop_next(loop, corner)], at);
    const Vec2 along =
        vec2_unit_or(vec2_add(vec2_unit_or(before, none), vec2_unit_or(after, none)), none);
    return (Vec2){-along.y, along.x};
}

bool loop_holds(Loop loop, Vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < loop.count; i++) {
        const Vec2 from = vec2_sub(loop.points[i], point);
        const Vec2 to = vec2_sub(loop.points[loop_next(loop, i)], point);
        if ((from.y > 0) != (to.y > 0) && (vec2_cross(from, to) > 0) == (to.y > 0)) {
            inside = !inside;
        }
    }
    return inside;
}

/* Empties the polygon, and makes room for points to be stored without further checks. */
static bool prepare(Polygon2 *polygon, size_t count) {
    polygon->count = 0;
    polygon->failed = polygon->failed || !ARRAY_RESERVE(polygon, count);
    return !polygon->failed;
}

Span polygon2_append(Polygon2 *polygon, Loop loop) {
    const size_t first = polygon->count;
    if (first + loop.count > INT32_MAX || !ARRAY_RESERVE(polygon, first + loop.count)) {
        polygon->failed = true;
    } else if (loop.count > 0) {
        memcpy(polygon->items + first, loop.points, loop.count * sizeof *loop.points);
        polygon->count += loop.count;
    }
    return polygon2_since(polygon, first);
}

void polygon2_reverse(Polygon2 *polygon, Span span) {
    for (int32_t low = span.first, high = span.first + span.count - 1; low < high; low++, high--) {
        const Vec2 kept = polygon->items[low];
        polygon->items[low] = polygon->items[high];
        polygon->items[high] = kept;
    }
}

void polygon2_make_positive(Polygon2 *polygon) {
    if (loop_area(polygon2_loop(polygon)) < 0) {
        polygon2_reverse(polygon, polygon2_since(polygon, 0));
    }
}

static void swap(Polygon2 *a, Polygon2 *b) {
    const Polygon2 kept = *a;
    *a = *b;
    *b = kept;
}

static bool comes_before(Vec2 a, Vec2 b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

static int compare_points(const void *a, const void *b) {
    const Vec2 first = *(const Vec2 *)a;
    const Vec2 second = *(const Vec2 *)b;
    return (int)comes_before(second, first) - (int)comes_before(first, second);
}

/* One step of Andrew's monotone chain, for a half of the hull that starts at index `base`. */
static inline void extend_hull(Polygon2 *hull, size_t base, Vec2 point) {
    Vec2 *const points = hull->items;
    size_t count = hull->count;
    while (count >= base + 2 && vec2_cross(vec2_sub(points[count - 1], points[count - 2]),
                                           vec2_sub(point, points[count - 2])) <= 0) {
        count--;
    }
    points[count] = point;
    hull->count = count + 1;
}

void polygon2_hull(Polygon2 *polygon, Polygon2 *spare) {
    if (polygon->count < 3 || !prepare(spare, 2 * polygon->count)) {
        return;
    }
    qsort(polygon->items, polygon->count, sizeof *polygon->items, compare_points);
    for (size_t i = 0; i < polygon->count; i++) {
        extend_hull(spare, 0, polygon->items[i]);
    }
    const size_t base = --spare->count;
    for (size_t i = polygon->count; i-- > 0;) {
        extend_hull(spare, base, polygon->items[i]);
    }
    spare->count--;
    swap(polygon, spare);
}

/* The corners of a convex polygon from its first extreme in x to the other, both included. */
typedef struct {
    Loop loop;
    size_t at, left;
} MonotoneChain;

static void split_into_walks(Loop loop, MonotoneChain *out, MonotoneChain *back) {
    size_t least = 0;
    size_t most = 0;
    for (size_t i = 1; i < loop.count; i++) {
        least = comes_before(loop.points[i], loop.points[least]) ? i : least;
        most = comes_before(loop.points[most], loop.points[i]) ? i : most;
    }
    const size_t steps = most >= least ? most - least : most + loop.count - least;
    *out = (MonotoneChain){loop, least, steps + 1};
    *back = (MonotoneChain){loop, most, loop.count - steps + 1};
}

static inline Vec2 walk_on(MonotoneChain *walk) {
    const Vec2 point = walk->loop.points[walk->at];
    walk->at = loop_next(walk->loop, walk->at);
    walk->left--;
    return point;
}

static void merge_walks(MonotoneChain a, MonotoneChain b, bool ascending, Polygon2 *hull) {
    const size_t base = hull->count;
    while (a.left > 0 && b.left > 0) {
        const bool takes_a = comes_before(a.loop.points[a.at], b.loop.points[b.at]) == ascending;
        extend_hull(hull, base, takes_a ? walk_on(&a) : walk_on(&b));
    }
    for (MonotoneChain rest = a.left > 0 ? a : b; rest.left > 0;) {
        extend_hull(hull, base, walk_on(&rest));
    }
    hull->count--;
}

void polygon2_hull_of_two(Polygon2 *polygon, size_t first_count, Polygon2 *spare) {
    if (first_count < 3 || polygon->count < first_count + 3) {
        polygon2_hull(polygon, spare);
        return;
    }
    const Span spans[] = {{0, (int32_t)first_count}, polygon2_since(polygon, first_count)};
    MonotoneChain out[2];
    MonotoneChain back[2];
    for (size_t i = 0; i < 2; i++) {
        const double area = loop_area(polygon2_part(polygon, spans[i]));
        if (fabs(area) < SLIVER_AREA_PX) {
            polygon2_hull(polygon, spare);
            return;
        }
        if (area < 0) {
            polygon2_reverse(polygon, spans[i]);
        }
        split_into_walks(polygon2_part(polygon, spans[i]), &out[i], &back[i]);
    }
    if (prepare(spare, polygon->count + 4)) {
        merge_walks(out[0], out[1], true, spare);
        merge_walks(back[0], back[1], false, spare);
        swap(polygon, spare);
    }
}

static void lift(const Polygon2 *flat, Polygon3 *lifted) {
    lifted->points.count = 0;
    for (size_t i = 0; i < flat->count; i++) {
        polygon3_add(lifted, (Vec3){flat->items[i].x, flat->items[i].y, 0});
    }
}

static void flatten(const Polygon3 *lifted, Polygon2 *flat) {
    flat->count = 0;
    flat->failed = flat->failed || lifted->failed;
    for (size_t i = 0; i < lifted->points.count; i++) {
        polygon2_add(flat, (Vec2){lifted->points.items[i].x, lifted->points.items[i].y});
    }
}

void polygon2_clip(Polygon2 *polygon, Rect rect, Polygon3 *spare) {
    const Rect bounds = loop_bounds(polygon2_loop(polygon));
    if (!rect_meets(rect, bounds)) {
        polygon->count = 0;
    } else if (!rect_holds(rect, bounds)) {
        lift(polygon, spare);
        polygon3_cut(spare, (HalfSpace){{1, 0, 0}, rect.low.x});
        polygon3_cut(spare, (HalfSpace){{0, 1, 0}, rect.low.y});
        polygon3_cut(spare, (HalfSpace){{-1, 0, 0}, -rect.high.x});
        polygon3_cut(spare, (HalfSpace){{0, -1, 0}, -rect.high.y});
        flatten(spare, polygon);
        /* Rounding on a vast polygon can leave a crossing outside. */
        for (size_t i = 0; i < polygon->count; i++) {
            polygon->items[i].x = clamp(polygon->items[i].x, rect.low.x, rect.high.x);
            polygon->items[i].y = clamp(polygon->items[i].y, rect.low.y, rect.high.y);
        }
    }
}

void polygon2_inset(Polygon2 *polygon, double distance, Polygon3 *spare) {
    polygon2_make_positive(polygon);
    lift(polygon, spare);
    const Loop sides = polygon2_loop(polygon);
    for (size_t side = 0; side < sides.count; side++) {
        const Vec2 start = sides.points[side];
        const Vec2 along = vec2_sub(sides.points[loop_next(sides, side)], start);
        polygon3_cut(spare, (HalfSpace){{-along.y, along.x, 0},
                                        vec2_cross(along, start) + distance * vec2_length(along)});
    }
    flatten(spare, polygon);
}
