#include "view/cut.h"

#include <stdlib.h>

/* Where a segment is inside a convex polygon, as shares of its length, and the edges there. */
typedef struct {
    double enter, leave;
    int32_t enter_edge, leave_edge; /* -1 where that end is inside */
} Passage;

static void close_contour(Contours *out, size_t first) {
    if (out->points.count < first + 3) {
        out->points.count = first;
    } else if (!ARRAY_PUSH(&out->spans, path_since(&out->points, first))) {
        out->failed = true;
    }
}

static void add_contour(Contours *out, Loop loop) {
    const size_t first = out->points.count;
    path_append(&out->points, loop);
    close_contour(out, first);
}

static double inside_edge(Loop convex, size_t edge, Vec2 point) {
    const Vec2 from = convex.points[edge];
    return vec2_cross(vec2_sub(convex.points[loop_next(convex, edge)], from),
                      vec2_sub(point, from));
}

static bool convex_holds(Loop convex, Vec2 point) {
    for (size_t i = 0; i < convex.count; i++) {
        if (inside_edge(convex, i, point) < 0) {
            return false;
        }
    }
    return true;
}

static bool find_passage(Loop convex, Vec2 from, Vec2 to, Passage *passage) {
    *passage = (Passage){-1, 2, -1, -1};
    for (size_t i = 0; i < convex.count; i++) {
        const double start = inside_edge(convex, i, from);
        const double end = inside_edge(convex, i, to);
        if (start >= 0 && end >= 0) {
            continue;
        }
        if (start < 0 && end < 0) {
            return false;
        }
        const double share = start / (start - end);
        if (start < 0 && share > passage->enter) {
            passage->enter = share;
            passage->enter_edge = (int32_t)i;
        } else if (end < 0 && share < passage->leave) {
            passage->leave = share;
            passage->leave_edge = (int32_t)i;
        }
    }
    return passage->enter <= passage->leave;
}

static void add_crossing(Cutter *cutter, Loop convex, int32_t edge, Vec2 point, bool is_exit) {
    const Vec2 from = convex.points[edge];
    const Vec2 along = vec2_sub(convex.points[loop_next(convex, (size_t)edge)], from);
    const double share = vec2_dot(along, vec2_sub(point, from)) / vec2_dot(along, along);
    cutter->crossings.items[cutter->crossings.count++] = (Crossing){
        edge + (share > 0 ? lesser(share, 0.999999) : 0), (int32_t)cutter->inlets.count, is_exit};
    path_add(&cutter->points, point);
}

/* Lists the stretches of a contour that are inside, starting from a point of it that is not. */
static void find_inlets(Cutter *cutter, Loop convex, Rect bounds, Loop contour, size_t start) {
    size_t first = 0;
    size_t at = start;
    do {
        const Vec2 from = contour.points[at];
        at = loop_next(contour, at);
        const Vec2 to = contour.points[at];
        const Rect swept = {{lesser(from.x, to.x), lesser(from.y, to.y)},
                            {greater(from.x, to.x), greater(from.y, to.y)}};
        const bool is_open = cutter->crossings.count % 2 == 1;
        Passage passage;
        if ((!is_open && !rect_meets(bounds, swept)) || !find_passage(convex, from, to, &passage) ||
            (!is_open && passage.enter_edge < 0)) {
            continue;
        }
        if (!is_open) {
            first = cutter->points.count;
            add_crossing(cutter, convex, passage.enter_edge, vec2_mix(from, to, passage.enter),
                         false);
        }
        if (passage.leave_edge < 0) {
            path_add(&cutter->points, to);
        } else {
            add_crossing(cutter, convex, passage.leave_edge, vec2_mix(from, to, passage.leave),
                         true);
            cutter->inlets.items[cutter->inlets.count++] =
                (Inlet){.points = path_since(&cutter->points, first)};
        }
    } while (at != start);
}

static int compare_crossings(const void *a, const void *b) {
    const Crossing *first = a;
    const Crossing *second = b;
    if (first->place != second->place) {
        return first->place < second->place ? -1 : 1;
    }
    if (first->stretch != second->stretch) {
        return first->stretch < second->stretch ? -1 : 1;
    }
    return (int)first->is_exit - (int)second->is_exit;
}

static bool holes_hold(const Contours *holes, Vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < holes->spans.count; i++) {
        inside = inside != loop_holds(path_part(&holes->points, holes->spans.items[i]), point);
    }
    return inside;
}

/* The edge is kept from every second crossing to the next. Gives 0 or 1: where the first kept gap
 * starts. That would be at an exit, but rounding can swap two crossings and a contour can cross
 * itself, so the middle of the longest gap is tested instead. */
static size_t first_kept_gap(const Cutter *cutter, Loop convex, const Contours *holes) {
    const Crossing *crossings = cutter->crossings.items;
    const size_t last = cutter->crossings.count - 1;
    size_t longest = last;
    double length = crossings[0].place + (double)convex.count - crossings[last].place;
    for (size_t i = 0; i < last; i++) {
        if (crossings[i + 1].place - crossings[i].place > length) {
            longest = i;
            length = crossings[i + 1].place - crossings[i].place;
        }
    }
    const double place = crossings[longest].place + 0.5 * length;
    const size_t edge = (size_t)place % convex.count;
    const Vec2 middle =
        vec2_mix(convex.points[edge], convex.points[loop_next(convex, edge)], place - floor(place));
    return (longest + holes_hold(holes, middle)) % 2;
}

/* Adds the polygon's corners between a crossing and the next. */
static void add_corners(const Cutter *cutter, Loop convex, size_t crossing, Path *out) {
    const Crossing *crossings = cutter->crossings.items;
    const size_t last = crossing + 1 < cutter->crossings.count
                            ? (size_t)crossings[crossing + 1].place
                            : (size_t)crossings[0].place + convex.count;
    for (size_t i = (size_t)crossings[crossing].place + 1; i <= last; i++) {
        path_add(out, convex.points[i < convex.count ? i : i - convex.count]);
    }
}

static void join_inlets(Cutter *cutter, Loop convex, const Contours *holes, Contours *out) {
    const size_t count = cutter->crossings.count;
    const Crossing *crossings = cutter->crossings.items;
    qsort(cutter->crossings.items, count, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i < count; i++) {
        if (crossings[i].is_exit) {
            cutter->inlets.items[crossings[i].stretch].exit = (int32_t)i;
        }
    }
    const size_t kept = first_kept_gap(cutter, convex, holes);
    for (size_t i = 0; i < cutter->inlets.count; i++) {
        const size_t first = out->points.count;
        for (Inlet *inlet = &cutter->inlets.items[i]; !inlet->is_used;) {
            inlet->is_used = true;
            path_append(&out->points, path_part(&cutter->points, inlet->points));
            const size_t exit = (size_t)inlet->exit;
            const bool goes_forward = exit % 2 == kept;
            const size_t entry = (goes_forward ? exit + 1 : exit + count - 1) % count;
            const size_t before = out->points.count;
            add_corners(cutter, convex, goes_forward ? exit : entry, &out->points);
            if (!goes_forward) {
                path_reverse(&out->points, path_since(&out->points, before));
            }
            inlet = &cutter->inlets.items[crossings[entry].stretch];
        }
        close_contour(out, first);
    }
}

void cut_convex(Cutter *cutter, Loop convex, const Contours *holes, Contours *out) {
    if (holes->spans.count == 0 || convex.count < 3) {
        add_contour(out, convex);
        return;
    }
    cutter->points.count = 0;
    cutter->inlets.count = 0;
    cutter->crossings.count = 0;
    if (!ARRAY_RESERVE(&cutter->inlets, holes->points.count) ||
        !ARRAY_RESERVE(&cutter->crossings, 2 * holes->points.count)) {
        out->failed = true;
        return;
    }

    const Rect bounds = loop_bounds(convex);
    for (size_t i = 0; i < holes->spans.count; i++) {
        const Loop contour = path_part(&holes->points, holes->spans.items[i]);
        size_t outside = 0;
        while (outside < contour.count && convex_holds(convex, contour.points[outside])) {
            outside++;
        }
        if (outside == contour.count) {
            add_contour(out, contour);
        } else {
            find_inlets(cutter, convex, bounds, contour, outside);
        }
    }
    if (cutter->points.failed) {
        out->failed = true;
    } else if (cutter->inlets.count > 0) {
        join_inlets(cutter, convex, holes, out);
    } else if (!holes_hold(holes, convex.points[0])) {
        add_contour(out, convex);
    }
}

/* A fan of triangles covers the inside an odd number of times, and the outside an even number. */
void cut_polygon(Cutter *cutter, Loop polygon, const Contours *holes, Contours *out) {
    bool is_convex = polygon.count <= 4;
    for (size_t i = 0; i < polygon.count && is_convex; i++) {
        is_convex = convex_holds(polygon, polygon.points[i]);
    }
    if (holes->spans.count == 0 || is_convex) {
        cut_convex(cutter, polygon, holes, out);
        return;
    }
    for (size_t i = 2; i < polygon.count; i++) {
        Vec2 corners[] = {polygon.points[0], polygon.points[i - 1], polygon.points[i]};
        const Loop triangle = {corners, 3};
        const double area = loop_area(triangle);
        if (area < 0) {
            corners[1] = polygon.points[i];
            corners[2] = polygon.points[i - 1];
        }
        if (fabs(area) > 1e-9) {
            cut_convex(cutter, triangle, holes, out);
        }
    }
}

void cutter_free(Cutter *cutter) {
    free(cutter->points.items);
    free(cutter->inlets.items);
    free(cutter->crossings.items);
}
