/* Polygons in the image: building, hulls and clipping. A convex one runs so that its area is
 * positive, which puts its inside where vec2_cross(edge, point - start) is positive. */
#ifndef KINRENDER_DRAW_POLYGON2_H
#define KINRENDER_DRAW_POLYGON2_H

#include "draw/polygon3.h"

/* Points that grow. A zeroed polygon is empty. Running out of memory drops points and sets
 * `failed`, which stays set, so that the owner need look only once. */
typedef struct {
    Vec2 *items;
    size_t count, capacity;
    bool failed;
} Polygon2;

/* Borrowed points, the last joined to the first. */
typedef struct {
    const Vec2 *points;
    size_t count;
} Loop;

typedef struct {
    Vec2 low, high;
} Rect;

/* It holds no point, and adds nothing to another. */
#define RECT_EMPTY ((Rect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void polygon2_add(Polygon2 *polygon, Vec2 point) {
    if (!ARRAY_PUSH(polygon, point)) {
        polygon->failed = true;
    }
}

static inline Loop polygon2_loop(const Polygon2 *polygon) {
    return (Loop){polygon->items, polygon->count};
}

static inline Loop polygon2_part(const Polygon2 *polygon, Span span) {
    return (Loop){polygon->items + span.first, (size_t)span.count};
}

/* The points added since there were `first` of them. */
static inline Span polygon2_since(const Polygon2 *polygon, size_t first) {
    return (Span){(int32_t)first, (int32_t)(polygon->count - first)};
}

static inline size_t loop_next(Loop loop, size_t index) {
    return index + 1 < loop.count ? index + 1 : 0;
}

static inline bool rect_meets(Rect a, Rect b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool rect_holds(Rect outer, Rect inner) {
    return outer.low.x <= inner.low.x && inner.high.x <= outer.high.x &&
           outer.low.y <= inner.low.y && inner.high.y <= outer.high.y;
}

static inline bool rect_has(Rect rect, Vec2 point) {
    return rect_holds(rect, (Rect){point, point});
}

static inline Rect rect_common(Rect a, Rect b) {
    return (Rect){{greater(a.low.x, b.low.x), greater(a.low.y, b.low.y)},
                  {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y)}};
}

static inline Rect rect_around(Rect a, Rect b) {
    return (Rect){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                  {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Rect rect_grown(Rect rect, double margin) {
    return (Rect){{rect.low.x - margin, rect.low.y - margin},
                  {rect.high.x + margin, rect.high.y + margin}};
}

double loop_area(Loop loop);
Rect loop_bounds(Loop loop);

/* The bounds in a frame whose x is a unit axis. */
Rect loop_bounds_along(Loop loop, Vec2 axis);

/* The unit vector that halves a corner, and points to the inside of a loop of positive area. */
Vec2 loop_inward(Loop loop, size_t corner);

/* By the even-odd rule. */
bool loop_holds(Loop loop, Vec2 point);

/* The loop must not be the polygon's own points. */
Span polygon2_append(Polygon2 *polygon, Loop loop);

void polygon2_reverse(Polygon2 *polygon, Span span);

/* Reverses the polygon if its area is negative. */
void polygon2_make_positive(Polygon2 *polygon);

/* Each of these leaves its result in `polygon`, and uses `spare` as working memory. */
void polygon2_hull(Polygon2 *polygon, Polygon2 *spare);
void polygon2_clip(Polygon2 *polygon, Rect rect, Polygon3 *spare);

/* Moves the sides of a convex polygon of either direction inwards. */
void polygon2_inset(Polygon2 *polygon, double distance, Polygon3 *spare);

/* As polygon2_hull, in linear time, for a polygon that holds two convex polygons of either
 * direction.
 */
void polygon2_hull_of_two(Polygon2 *polygon, size_t first_count, Polygon2 *spare);

#endif
