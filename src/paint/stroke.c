/* The outline keeps to one side of the line, out to its end and back. So a cap is just a join that
 * turns right round. */
#include "paint/stroke.h"

#define FLATNESS_PX 0.05
#define LEAST_STEP_PX 1e-3
#define LEAST_ARC_COSINE 0.7

typedef struct {
    Stroker *stroker;
    double radius;
    double cosine, sine; /* of one step of an arc */
} StrokePen;

static bool add(const StrokePen *pen, Vec2 corner, Vec2 offset) {
    return ARRAY_PUSH(&pen->stroker->outline, vec2_add_scaled(corner, offset, pen->radius));
}

static bool add_arc(const StrokePen *pen, Vec2 corner, Vec2 from, Vec2 to) {
    while (vec2_dot(from, to) < pen->cosine) {
        if (!add(pen, corner, from)) {
            return false;
        }
        from = (Vec2){from.x * pen->cosine - from.y * pen->sine,
                      from.x * pen->sine + from.y * pen->cosine};
    }
    return add(pen, corner, from) && add(pen, corner, to);
}

static Vec2 side_of(Vec2 step, double length) {
    return (Vec2){step.y / length, -step.x / length};
}

/* The two offset edges meet at (from + to) / (1 + cosine), which lies tan(turn / 2) radii along
 * each. That one point serves inside a turn where the edges are long enough, and outside a slight
 * one. A sharper inner turn goes by way of the corner, and the nonzero rule fills the loop. */
static bool add_join(const StrokePen *pen, Vec2 before, Vec2 corner, Vec2 after) {
    const double length_in = vec2_distance(before, corner);
    const double length_out = vec2_distance(corner, after);
    const Vec2 from = side_of(vec2_sub(corner, before), length_in);
    const Vec2 to = side_of(vec2_sub(after, corner), length_out);
    const double cosine = vec2_dot(from, to);
    const double sine = vec2_cross(from, to);
    const bool is_outer = sine >= 0 || (before.x == after.x && before.y == after.y);
    const bool edges_meet =
        is_outer ? cosine >= pen->cosine
                 : -sine * pen->radius < (1 + cosine) * lesser(length_in, length_out) / 2;
    if (edges_meet) {
        return add(pen, corner, vec2_scale(vec2_add(from, to), 1 / (1 + cosine)));
    }
    return is_outer ? add_arc(pen, corner, from, to)
                    : add(pen, corner, from) && add(pen, corner, (Vec2){0}) && add(pen, corner, to);
}

/* A lone point becomes the shortest of lines, and so a dot. */
static bool find_corners(Stroker *stroker, const Vec2 *points, size_t count) {
    if (!ARRAY_RESERVE(&stroker->corners, count + 1)) {
        return false;
    }
    Vec2 *corners = stroker->corners.items;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || vec2_distance(corners[kept - 1], points[i]) >= LEAST_STEP_PX) {
            corners[kept++] = points[i];
        }
    }
    if (kept == 1) {
        corners[kept++] = (Vec2){points[0].x + LEAST_STEP_PX, points[0].y};
    }
    stroker->corners.count = kept;
    return true;
}

/* Step 0 is at the first corner, and so is step 2 (count - 1), on the way back. */
static Vec2 corner_at(const Stroker *stroker, size_t step) {
    const size_t last = stroker->corners.count - 1;
    const size_t within = step % (2 * last);
    return stroker->corners.items[within <= last ? within : 2 * last - within];
}

bool stroker_outline(Stroker *stroker, const Vec2 *points_px, size_t count, double width_px) {
    StrokePen pen = {.stroker = stroker, .radius = width_px / 2};
    const double half_cosine = 1 - FLATNESS_PX / greater(pen.radius, FLATNESS_PX);
    pen.cosine = greater(2 * half_cosine * half_cosine - 1, LEAST_ARC_COSINE);
    pen.sine = sqrt(1 - pen.cosine * pen.cosine);
    stroker->outline.count = 0;
    bool done = find_corners(stroker, points_px, count);
    for (size_t step = 0; done && step + 2 < 2 * stroker->corners.count; step++) {
        done = add_join(&pen, corner_at(stroker, step), corner_at(stroker, step + 1),
                        corner_at(stroker, step + 2));
    }
    return done;
}
