#include "view/cut.h"

#include <stdlib.h>

/* Keeps a crossing at the very end of an edge on that edge. */
static const double GREATEST_SHARE = 0.999999;

/* Adds a crossing to those of one contour, which start at `first` and stay in its order. */
static bool insert_crossing(Cutter *cutter, size_t first, Crossing crossing) {
    if (!ARRAY_PUSH(&cutter->crossings, crossing)) {
        return false;
    }
    Crossing *crossings = cutter->crossings.items;
    for (size_t i = cutter->crossings.count - 1;
         i > first && crossings[i - 1].along_contour > crossing.along_contour; i--) {
        crossings[i] = crossings[i - 1];
        crossings[i - 1] = crossing;
    }
    return true;
}

/* Adds the crossings of one edge of a contour. */
static bool cross_edge(Cutter *cutter, size_t first, Loop polygon, Loop contour, size_t edge) {
    const Vec2 from = contour.points[edge];
    const Vec2 to = contour.points[loop_next(contour, edge)];
    const Vec2 along = vec2_sub(to, from);
    double side = vec2_cross(along, vec2_sub(polygon.points[0], from));
    for (size_t i = 0; i < polygon.count; i++) {
        const Vec2 end = polygon.points[loop_next(polygon, i)];
        const double start_side = side;
        side = vec2_cross(along, vec2_sub(end, from));
        if ((start_side > 0) == (side > 0)) {
            continue;
        }
        const Vec2 across = vec2_sub(end, polygon.points[i]);
        const double before = vec2_cross(across, vec2_sub(from, end));
        const double after = vec2_cross(across, vec2_sub(to, end));
        if ((before > 0) == (after > 0)) {
            continue;
        }
        const double share = lesser(before / (before - after), GREATEST_SHARE);
        const Crossing crossing = {
            .point = vec2_mix(from, to, share),
            .along_contour = (double)edge + share,
            .along_polygon = (double)i + lesser(start_side / (start_side - side), GREATEST_SHARE)};
        if (!insert_crossing(cutter, first, crossing)) {
            return false;
        }
    }
    return true;
}

static bool cross_contour(Cutter *cutter, Loop polygon, Rect bounds, Loop contour) {
    const size_t first = cutter->crossings.count;
    for (size_t i = 0; i < contour.count; i++) {
        const Vec2 from = contour.points[i];
        const Vec2 to = contour.points[loop_next(contour, i)];
        const Rect swept = {{lesser(from.x, to.x), lesser(from.y, to.y)},
                            {greater(from.x, to.x), greater(from.y, to.y)}};
        if (rect_meets(bounds, swept) && !cross_edge(cutter, first, polygon, contour, i)) {
            return false;
        }
    }
    /* Only where corners of the two coincide can a crossing lack its partner. */
    cutter->crossings.count -= (cutter->crossings.count - first) % 2;
    return true;
}

/* Adds a loop's corners between two places on it. `wraps` says that its start lies between. */
static void add_corners(Loop loop, double from, double to, bool wraps, Path *out) {
    const size_t last = (size_t)to + (wraps ? loop.count : 0);
    for (size_t i = (size_t)from + 1; i <= last; i++) {
        path_add(out, loop.points[i < loop.count ? i : i - loop.count]);
    }
}

/* Gaps between crossings are in turn inside and outside the other figure. Rounding can mislead
 * about a short one, so this finds the longest, and the point in its middle. */
static size_t longest_gap(const Crossing *crossings, size_t count, Loop loop, bool is_polygon,
                          Vec2 *middle) {
    size_t longest = 0;
    double length = -1;
    double place = 0;
    for (size_t i = 0; i < count; i++) {
        const Crossing *next = &crossings[(i + 1) % count];
        const double from = is_polygon ? crossings[i].along_polygon : crossings[i].along_contour;
        const double to = (is_polygon ? next->along_polygon : next->along_contour) +
                          (i + 1 == count ? (double)loop.count : 0);
        if (to - from > length) {
            longest = i;
            length = to - from;
            place = mix(from, to, 0.5);
        }
    }
    const size_t edge = (size_t)place % loop.count;
    *middle = vec2_mix(loop.points[edge], loop.points[loop_next(loop, edge)], place - floor(place));
    return longest;
}

/* Pairs the crossings of one contour, which start at `first`, into inlets. */
static bool list_inlets(Cutter *cutter, size_t first, Loop polygon, Loop contour) {
    Crossing *crossings = cutter->crossings.items + first;
    const size_t count = cutter->crossings.count - first;
    Vec2 middle;
    const size_t longest = longest_gap(crossings, count, contour, false, &middle);
    for (size_t i = (longest + !loop_holds(polygon, middle)) % 2; i < count; i += 2) {
        Crossing *entry = &crossings[i];
        Crossing *exit = &crossings[(i + 1) % count];
        const size_t first_point = cutter->points.count;
        path_add(&cutter->points, entry->point);
        add_corners(contour, entry->along_contour, exit->along_contour, i + 1 == count,
                    &cutter->points);
        path_add(&cutter->points, exit->point);
        entry->inlet = exit->inlet = (int32_t)cutter->inlets.count;
        exit->is_exit = true;
        const Inlet inlet = {.points = path_since(&cutter->points, first_point)};
        if (!ARRAY_PUSH(&cutter->inlets, inlet)) {
            return false;
        }
    }
    return !cutter->points.failed;
}

static int compare_crossings(const void *a, const void *b) {
    const Crossing *first = a;
    const Crossing *second = b;
    if (first->along_polygon != second->along_polygon) {
        return first->along_polygon < second->along_polygon ? -1 : 1;
    }
    if (first->inlet != second->inlet) {
        return first->inlet < second->inlet ? -1 : 1;
    }
    return (int)first->is_exit - (int)second->is_exit;
}

/* Follows inlets and kept gaps in turn, from the start of a kept gap until it is reached again. */
static void follow_gaps(Cutter *cutter, Loop polygon, size_t start, Path *out) {
    const Crossing *crossings = cutter->crossings.items;
    const size_t count = cutter->crossings.count;
    size_t at = start;
    do {
        const bool goes_forward = at % 2 == start % 2;
        const size_t gap = goes_forward ? at : (at + count - 1) % count;
        const size_t gap_end = (gap + 1) % count;
        const size_t before = out->count;
        add_corners(polygon, crossings[gap].along_polygon, crossings[gap_end].along_polygon,
                    gap_end == 0, out);
        if (!goes_forward) {
            path_reverse(out, path_since(out, before));
        }
        const Crossing *reached = &crossings[goes_forward ? gap_end : gap];
        Inlet *inlet = &cutter->inlets.items[reached->inlet];
        const Span added = path_append(out, path_part(&cutter->points, inlet->points));
        if (reached->is_exit) {
            path_reverse(out, added);
        }
        inlet->is_used = true;
        at = reached->is_exit ? inlet->entry : inlet->exit;
    } while (at != start);
}

static void join_inlets(Cutter *cutter, Loop polygon, const Contours *holes, Contours *out) {
    const size_t count = cutter->crossings.count;
    const Crossing *crossings = cutter->crossings.items;
    qsort(cutter->crossings.items, count, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i < count; i++) {
        Inlet *inlet = &cutter->inlets.items[crossings[i].inlet];
        *(crossings[i].is_exit ? &inlet->exit : &inlet->entry) = i;
    }
    Vec2 middle;
    const size_t longest = longest_gap(crossings, count, polygon, true, &middle);
    for (size_t i = (longest + contours_hold(holes, middle)) % 2; i < count; i += 2) {
        if (!cutter->inlets.items[crossings[i].inlet].is_used) {
            const size_t first = out->points.count;
            follow_gaps(cutter, polygon, i, &out->points);
            /* Where a contour crosses itself, the walk may have set out from a twisted corner. */
            const Span added = path_since(&out->points, first);
            if ((loop_area(path_part(&out->points, added)) < 0) != (loop_area(polygon) < 0)) {
                path_reverse(&out->points, added);
            }
            contours_close(out, first);
        }
    }
}

/* A hole that lies wholly inside a polygon must wind against it. */
static void add_island(Loop polygon, Loop contour, Contours *out) {
    const size_t first = out->points.count;
    const Span added = path_append(&out->points, contour);
    if (loop_area(polygon) < 0) {
        path_reverse(&out->points, added);
    }
    contours_close(out, first);
}

void cut_polygon(Cutter *cutter, Loop polygon, const Contours *holes, Contours *out) {
    if (holes->spans.count == 0 || polygon.count < 3) {
        contours_add(out, polygon);
        return;
    }
    cutter->points.count = 0;
    cutter->inlets.count = 0;
    cutter->crossings.count = 0;
    const Rect bounds = loop_bounds(polygon);
    for (size_t i = 0; i < holes->spans.count; i++) {
        const Loop contour = contours_loop(holes, i);
        const size_t first = cutter->crossings.count;
        if (!cross_contour(cutter, polygon, bounds, contour) ||
            (cutter->crossings.count > first && !list_inlets(cutter, first, polygon, contour))) {
            out->failed = true;
            return;
        }
        if (cutter->crossings.count == first && loop_holds(polygon, contour.points[0])) {
            add_island(polygon, contour, out);
        }
    }
    if (cutter->inlets.count > 0) {
        join_inlets(cutter, polygon, holes, out);
    } else if (!contours_hold(holes, polygon.points[0])) {
        contours_add(out, polygon);
    }
}

void cutter_free(Cutter *cutter) {
    free(cutter->points.items);
    free(cutter->inlets.items);
    free(cutter->crossings.items);
}
