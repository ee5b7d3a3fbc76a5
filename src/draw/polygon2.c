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

/* Empties the path, and makes room for points to be stored without further checks. */
static bool path_prepare(Polygon2 *path, size_t count) {
    path->count = 0;
    path->failed = path->failed || !ARRAY_RESERVE(path, count);
    return !path->failed;
}

Span polygon2_append(Polygon2 *path, Loop loop) {
    const size_t first = path->count;
    if (first + loop.count > INT32_MAX || !ARRAY_RESERVE(path, first + loop.count)) {
        path->failed = true;
    } else if (loop.count > 0) {
        memcpy(path->items + first, loop.points, loop.count * sizeof *loop.points);
        path->count += loop.count;
    }
    return polygon2_since(path, first);
}

void polygon2_reverse(Polygon2 *path, Span span) {
    for (int32_t low = span.first, high = span.first + span.count - 1; low < high; low++, high--) {
        const Vec2 kept = path->items[low];
        path->items[low] = path->items[high];
        path->items[high] = kept;
    }
}

void polygon2_make_positive(Polygon2 *path) {
    if (loop_area(polygon2_loop(path)) < 0) {
        polygon2_reverse(path, polygon2_since(path, 0));
    }
}

static void path_swap(Polygon2 *a, Polygon2 *b) {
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

void polygon2_hull(Polygon2 *path, Polygon2 *spare) {
    if (path->count < 3 || !path_prepare(spare, 2 * path->count)) {
        return;
    }
    qsort(path->items, path->count, sizeof *path->items, compare_points);
    for (size_t i = 0; i < path->count; i++) {
        extend_hull(spare, 0, path->items[i]);
    }
    const size_t base = --spare->count;
    for (size_t i = path->count; i-- > 0;) {
        extend_hull(spare, base, path->items[i]);
    }
    spare->count--;
    path_swap(path, spare);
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

void polygon2_hull_of_two(Polygon2 *path, size_t first_count, Polygon2 *spare) {
    if (first_count < 3 || path->count < first_count + 3) {
        polygon2_hull(path, spare);
        return;
    }
    const Span spans[] = {{0, (int32_t)first_count}, polygon2_since(path, first_count)};
    MonotoneChain out[2];
    MonotoneChain back[2];
    for (size_t i = 0; i < 2; i++) {
        const double area = loop_area(polygon2_part(path, spans[i]));
        if (fabs(area) < SLIVER_AREA_PX) {
            polygon2_hull(path, spare);
            return;
        }
        if (area < 0) {
            polygon2_reverse(path, spans[i]);
        }
        split_into_walks(polygon2_part(path, spans[i]), &out[i], &back[i]);
    }
    if (path_prepare(spare, path->count + 4)) {
        merge_walks(out[0], out[1], true, spare);
        merge_walks(back[0], back[1], false, spare);
        path_swap(path, spare);
    }
}

static void lift(const Polygon2 *path, Polygon3 *ring) {
    ring->points.count = 0;
    for (size_t i = 0; i < path->count; i++) {
        polygon3_add(ring, (Vec3){path->items[i].x, path->items[i].y, 0});
    }
}

static void flatten(const Polygon3 *ring, Polygon2 *path) {
    path->count = 0;
    path->failed = path->failed || ring->failed;
    for (size_t i = 0; i < ring->points.count; i++) {
        polygon2_add(path, (Vec2){ring->points.items[i].x, ring->points.items[i].y});
    }
}

void polygon2_clip(Polygon2 *path, Rect rect, Polygon3 *spare) {
    const Rect bounds = loop_bounds(polygon2_loop(path));
    if (!rect_meets(rect, bounds)) {
        path->count = 0;
    } else if (!rect_holds(rect, bounds)) {
lift(path, spare);
polygon3_cut(spare, (HalfSpace){{1, 0, 0}, rect.low.x});
polygon3_cut(spare, (HalfSpace){{0, 1, 0}, rect.low.y});
polygon3_cut(spare, (HalfSpace){{-1, 0, 0}, -rect.high.x});
polygon3_cut(spare, (HalfSpace){{0, -1, 0}, -rect.high.y});
flatten(spare, path);
        /* Rounding on a vast polygon can leave a crossing outside. */
        for (size_t i = 0; i < path->count; i++) {
            path->items[i].x = clamp(path->items[i].x, rect.low.x, rect.high.x);
            path->items[i].y = clamp(path->items[i].y, rect.low.y, rect.high.y);
        }
    }
}

void polygon2_inset(Polygon2 *path, double distance, Polygon3 *spare) {
    polygon2_make_positive(path);
    lift(path, spare);
    const Loop sides = polygon2_loop(path);
    for (size_t side = 0; side < sides.count; side++) {
        const Vec2 start = sides.points[side];
        const Vec2 along = vec2_sub(sides.points[loop_next(sides, side)], start);
        polygon3_cut(spare, (HalfSpace){{-along.y, along.x, 0}, vec2_cross(along, start) + distance * vec2_length(along)});
    }
    flatten(spare, path);
}
