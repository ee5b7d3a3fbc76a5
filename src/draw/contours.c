#include "draw/contours.h"

#include "draw/drawlist.h"

#include <stdlib.h>

/* How far a corner that is left out may lie from the edge that replaces it. */
static const double STRAY_PX = 0.16;

/* How far the edges at a corner may move sideways as it settles. */
static const double SETTLE_PX = 0.12;

static const double SLIVER_PX = 0.04;

enum {
    LONGEST_RUN = 32 /* of points that one straight edge replaces */
};

void contours_close(Contours *contours, size_t first) {
    if (contours->points.count < first + 3) {
        contours->points.count = first;
    } else if (!ARRAY_PUSH(&contours->spans, polygon2_since(&contours->points, first))) {
        contours->failed = true;
    }
}

void contours_add(Contours *contours, Loop loop) {
    const size_t first = contours->points.count;
    polygon2_append(&contours->points, loop);
    contours_close(contours, first);
}

static bool run_is_straight(const Vec2 *points, size_t steps) {
    const Vec2 chord = vec2_sub(points[steps], points[0]);
    const double square = vec2_dot(chord, chord);
    for (size_t i = steps - 1; i > 0; i--) {
        const Vec2 offset = vec2_sub(points[i], points[0]);
        const double aside = vec2_cross(chord, offset);
        const double along = vec2_dot(chord, offset);
        if (aside * aside > STRAY_PX * STRAY_PX * square || along < 0 || along > square) {
            return false;
        }
    }
    return square > 0;
}

void contours_add_simplified(Contours *contours, Loop loop) {
    const size_t first = contours->points.count;
    for (size_t at = 0; at < loop.count;) {
        polygon2_add(&contours->points, loop.points[at]);
        size_t steps = 1;
        while (steps < LONGEST_RUN && at + steps + 1 < loop.count &&
               run_is_straight(loop.points + at, steps + 1)) {
            steps++;
        }
        at += steps;
    }
    contours_close(contours, first);
}

void contours_drop_slivers(Contours *contours) {
    size_t kept = 0;
    for (size_t i = 0; i < contours->spans.count; i++) {
        const Loop loop = contours_loop(contours, i);
        const Rect bounds = loop_bounds(loop);
        if (fabs(loop_area(loop)) > SLIVER_PX * vec2_distance(bounds.low, bounds.high)) {
            contours->spans.items[kept++] = contours->spans.items[i];
        }
    }
    contours->spans.count = kept;
}

/* Moving parallel to the chord between its neighbours keeps the area. */
static Vec2 settled(Vec2 before, Vec2 corner, Vec2 after) {
    const double row = (double)(int)(corner.y + DRAW_REACH_PX + 0.5) - DRAW_REACH_PX;
    if ((row - before.y) * (after.y - row) <= 0) {
        return corner;
    }
    const Vec2 chord = vec2_sub(after, before);
    const Vec2 step = vec2_scale(chord, (row - corner.y) / chord.y);
    const Vec2 in = vec2_sub(corner, before);
    const Vec2 out = vec2_sub(after, corner);
    const double swept = vec2_cross(step, in);
    const double shorter = lesser(vec2_dot(in, in), vec2_dot(out, out));
    return swept * swept <= SETTLE_PX * SETTLE_PX * shorter ? (Vec2){corner.x + step.x, row}
                                                            : corner;
}

void contours_settle(Contours *contours) {
    for (size_t i = 0; i < contours->spans.count; i++) {
        const Span span = contours->spans.items[i];
        Vec2 *points = contours->points.items + span.first;
        Vec2 before = points[span.count - 1];
        for (int32_t at = 0; at < span.count; at++) {
            before = points[at] =
                settled(before, points[at], points[at + 1 < span.count ? at + 1 : 0]);
        }
    }
}

bool contours_hold(const Contours *contours, Vec2 point) {
    bool inside = false;
    for (size_t i = 0; i < contours->spans.count; i++) {
        inside = inside != loop_holds(contours_loop(contours, i), point);
    }
    return inside;
}

void contours_free(Contours *contours) {
    free(contours->points.items);
    free(contours->spans.items);
}
