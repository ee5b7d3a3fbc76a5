#include "draw/polygon_subtract.h"

#include "base/lanes.h"

#include <stdlib.h>

/* Keeps a crossing at the very end of an edge on that edge. */
static const double GREATEST_SHARE = 0.999999;

/* A contour's edge passes over each run of this many of the polygon's edges whose box it misses. */
enum {
    RUN_EDGES = 6
};

/* Boxes are grown by this, so that rounding cannot put a crossing outside them. */
static const double BOX_MARGIN = 1e-6;

/* Sets the box of each run, and the one round them all. False when memory runs out. */
static bool measure_runs(PolygonSubtractor *cutter, Loop polygon, Rect *bounds) {
    cutter->runs.count = 0;
    if (!ARRAY_RESERVE(&cutter->runs, polygon.count / RUN_EDGES + 1)) {
        return false;
    }
    *bounds = (Rect){polygon.points[0], polygon.points[0]};
    for (size_t first = 0; first < polygon.count; first += RUN_EDGES) {
        const size_t end = first + RUN_EDGES < polygon.count ? first + RUN_EDGES : polygon.count;
        const Vec2 last = polygon.points[loop_next(polygon, end - 1)];
        Rect box = {last, last};
        for (size_t i = first; i < end; i++) {
            box = rect_around(box, (Rect){polygon.points[i], polygon.points[i]});
        }
        *bounds = rect_around(*bounds, box);
        cutter->runs.items[cutter->runs.count++] = rect_grown(box, BOX_MARGIN);
    }
    return true;
}

/* Adds a crossing to those of one contour, which start at `first` and stay in its order. */
static bool insert_crossing(PolygonSubtractor *cutter, size_t first, Crossing crossing) {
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

/* Adds the crossings of one edge of a contour with one run of the polygon. */
static bool cross_run(PolygonSubtractor *cutter, size_t first, Loop polygon, size_t run,
                      Loop contour, size_t edge) {
    const Vec2 from = contour.points[edge];
    const Vec2 to = contour.points[loop_next(contour, edge)];
    const Vec2 along = vec2_sub(to, from);
    const size_t start = run * RUN_EDGES;
    const size_t edges = polygon.count - start < RUN_EDGES ? polygon.count - start : RUN_EDGES;
    double sides[RUN_EDGES + 1];
    unsigned on_left = 0;
    for (size_t k = 0; k <= RUN_EDGES; k++) {
        const Vec2 corner = polygon.points[start + k < polygon.count ? start + k : 0];
        sides[k] = vec2_cross(along, vec2_sub(corner, from));
        on_left |= (unsigned)(sides[k] > 0) << k;
    }
    for (unsigned changes = (on_left ^ on_left >> 1) & ((1U << edges) - 1); changes != 0;
         changes &= changes - 1) {
        const size_t k = (size_t)__builtin_ctz(changes);
        const size_t i = start + k;
        const Vec2 end = polygon.points[loop_next(polygon, i)];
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
            .along_polygon =
                (double)i + lesser(sides[k] / (sides[k] - sides[k + 1]), GREATEST_SHARE)};
        if (!insert_crossing(cutter, first, crossing)) {
            return false;
        }
    }
    return true;
}

/* As rect_meets, with one branch in place of four that are hard to foresee. */
static inline bool boxes_meet(const Rect *a, const Rect *b) {
    const Lanes low = lanes_greater((Lanes){a->low.x, a->low.y}, (Lanes){b->low.x, b->low.y});
    const Lanes high = lanes_lesser((Lanes){a->high.x, a->high.y}, (Lanes){b->high.x, b->high.y});
    return lanes_bits(low > high) == 0;
}

static bool cross_contour(PolygonSubtractor *cutter, Loop polygon, Rect bounds, Loop contour) {
    const size_t first = cutter->crossings.count;
    for (size_t i = 0; i < contour.count; i++) {
        const Vec2 from = contour.points[i];
        const Vec2 to = contour.points[loop_next(contour, i)];
        const Rect swept = {{lesser(from.x, to.x), lesser(from.y, to.y)},
                            {greater(from.x, to.x), greater(from.y, to.y)}};
        if (!boxes_meet(&bounds, &swept)) {
            continue;
        }
        for (size_t run = 0; run < cutter->runs.count; run++) {
            if (boxes_meet(&cutter->runs.items[run], &swept) &&
                !cross_run(cutter, first, polygon, run, contour, i)) {
                return false;
            }
        }
    }
    /* Only where corners of the two coincide can a crossing lack its partner. */
    cutter->crossings.count -= (cutter->crossings.count - first) % 2;
    return true;
}

/* Adds a loop's corners between two places on it, in either direction. Places past its end are in
 * a second lap. */
static void add_corners(Loop loop, double from, double to, Polygon2 *out) {
    const size_t first = out->count;
    for (size_t i = (size_t)lesser(from, to) + 1; i <= (size_t)greater(from, to); i++) {
        polygon2_add(out, loop.points[i < loop.count ? i : i % loop.count]);
    }
    if (to < from) {
        polygon2_reverse(out, polygon2_since(out, first));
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
static bool list_inlets(PolygonSubtractor *cutter, size_t first, Loop polygon, Loop contour) {
    Crossing *crossings = cutter->crossings.items + first;
    const size_t count = cutter->crossings.count - first;
    const bool is_backwards = loop_area(polygon) < 0;
    Vec2 middle;
    const size_t longest = longest_gap(crossings, count, contour, false, &middle);
    for (size_t i = (longest + !loop_holds(polygon, middle)) % 2; i < count; i += 2) {
        Crossing *entry = &crossings[i];
        Crossing *exit = &crossings[(i + 1) % count];
        const size_t first_point = cutter->points.count;
        polygon2_add(&cutter->points, entry->point);
        add_corners(contour, entry->along_contour,
                    exit->along_contour + (i + 1 == count ? (double)contour.count : 0),
                    &cutter->points);
        polygon2_add(&cutter->points, exit->point);
        entry->inlet = exit->inlet = (int32_t)cutter->inlets.count;
        (is_backwards ? entry : exit)->is_exit = true;
        if (is_backwards) {
            polygon2_reverse(&cutter->points, polygon2_since(&cutter->points, first_point));
        }
        const Inlet inlet = {.points = polygon2_since(&cutter->points, first_point)};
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

/* Counting from the end of the longest gap, the nth exit leads to the nth entry, or to the one
 * after if that gap is kept. Exits and entries need not alternate: where a contour twists on the
 * edge, the way from one to the other runs a little backwards, and the winding stays right. */
static void link_inlets(PolygonSubtractor *cutter, Loop polygon, const Contours *holes) {
    const size_t count = cutter->crossings.count;
    const Crossing *crossings = cutter->crossings.items;
    Vec2 middle;
    const size_t start = longest_gap(crossings, count, polygon, true, &middle) + 1;
    size_t entry = start;
    bool skips_one = !contours_hold(holes, middle);
    for (size_t exit = start; exit < start + count; exit++) {
        if (!crossings[exit % count].is_exit) {
            continue;
        }
        for (; crossings[entry % count].is_exit || skips_one; entry++) {
            skips_one = skips_one && crossings[entry % count].is_exit;
        }
        const size_t laps[] = {exit / count * polygon.count, entry / count * polygon.count};
        Inlet *inlet = &cutter->inlets.items[crossings[exit % count].inlet];
        inlet->exit = crossings[exit % count].along_polygon + (double)laps[0];
        inlet->next_entry = crossings[entry % count].along_polygon + (double)laps[1];
        inlet->next = crossings[entry++ % count].inlet;
    }
}

static void join_inlets(PolygonSubtractor *cutter, Loop polygon, const Contours *holes,
                        Contours *out) {
    qsort(cutter->crossings.items, cutter->crossings.count, sizeof(Crossing), compare_crossings);
    link_inlets(cutter, polygon, holes);
    Inlet *inlets = cutter->inlets.items;
    for (size_t i = 0; i < cutter->inlets.count; i++) {
        const size_t first = out->points.count;
        for (Inlet *inlet = &inlets[i]; !inlet->is_used; inlet = &inlets[inlet->next]) {
            inlet->is_used = true;
            polygon2_append(&out->points, polygon2_part(&cutter->points, inlet->points));
            add_corners(polygon, inlet->exit, inlet->next_entry, &out->points);
        }
        contours_close(out, first);
    }
}

/* A hole that lies wholly inside a polygon must wind against it. */
static void add_island(Loop polygon, Loop contour, Contours *out) {
    const size_t first = out->points.count;
    const Span added = polygon2_append(&out->points, contour);
    if (loop_area(polygon) < 0) {
        polygon2_reverse(&out->points, added);
    }
    contours_close(out, first);
}

void polygon_subtract(PolygonSubtractor *cutter, Loop polygon, const Contours *holes,
                      Contours *out) {
    if (holes->spans.count == 0 || polygon.count < 3) {
        contours_add(out, polygon);
        return;
    }
    cutter->points.count = 0;
    cutter->inlets.count = 0;
    cutter->crossings.count = 0;
    Rect bounds;
    if (!measure_runs(cutter, polygon, &bounds)) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < holes->spans.count; i++) {
        const Loop contour = contours_loop(holes, i);
        const size_t first = cutter->crossings.count;
        if (!cross_contour(cutter, polygon, bounds, contour) ||
            (cutter->crossings.count > first && !list_inlets(cutter, first, polygon, contour))) {
            out->failed = true;
            return;
        }
        if (cutter->crossings.count == first && rect_has(bounds, contour.points[0]) &&
            loop_holds(polygon, contour.points[0])) {
            add_island(polygon, contour, out);
        }
    }
    if (cutter->inlets.count > 0) {
        join_inlets(cutter, polygon, holes, out);
    } else if (!contours_hold(holes, polygon.points[0])) {
        contours_add(out, polygon);
    }
}

void polygon_subtractor_free(PolygonSubtractor *cutter) {
    free(cutter->points.items);
    free(cutter->runs.items);
    free(cutter->inlets.items);
    free(cutter->crossings.items);
}
