/* A run of points of the image, which is taken through each stage of some work together. One point
 * alone would keep the processor waiting for each division and square root in turn. */
#ifndef KINRENDER_DRAW_POINT_RUN_H
#define KINRENDER_DRAW_POINT_RUN_H

#include "base/lanes.h"

enum {
    RUN_LANES = 16,
    RUN_POINTS = RUN_LANES * LANE_COUNT
};

/* If the count is odd, the last point also fills the spare lane. */
typedef struct {
    Vec2Lanes lanes[RUN_LANES];
    size_t count;
} PointRun;

/* Some of a run's points: a bit for each, from the lowest up. */
typedef uint32_t PointBits;

/* How many items of an array, from `first` on, make the next run. */
static inline size_t run_length(size_t first, size_t count) {
    return count - first < RUN_POINTS ? count - first : RUN_POINTS;
}

static inline size_t point_run_lanes(const PointRun *run) {
    return (run->count + LANE_COUNT - 1) / LANE_COUNT;
}

/* Takes the first points of an array, as many as fit. */
static inline void point_run_load(PointRun *run, const Vec2 *points, size_t count) {
    run->count = run_length(0, count);
    for (size_t at = 0; at < run->count; at += LANE_COUNT) {
        const Vec2 second = points[at + 1 < count ? at + 1 : at];
        run->lanes[at / LANE_COUNT] =
            (Vec2Lanes){{points[at].x, second.x}, {points[at].y, second.y}};
    }
}

static inline Vec2 point_run_at(const PointRun *run, size_t point) {
    const Vec2Lanes *lanes = &run->lanes[point / LANE_COUNT];
    return (Vec2){lanes->x[point % LANE_COUNT], lanes->y[point % LANE_COUNT]};
}

/* One point's value, of those that were found for a run. */
static inline double point_value(const Lanes *values, size_t point) {
    return values[point / LANE_COUNT][point % LANE_COUNT];
}

static inline PointBits point_bits_all(const PointRun *run) {
    return (PointBits)((UINT64_C(1) << run->count) - 1);
}

/* The points that a mask sets, of the run's lanes at that index. */
static inline PointBits point_bits_of(LaneMask mask, size_t lanes) {
    return lanes_bits(mask) << (lanes * LANE_COUNT);
}

static inline bool point_bits_have(PointBits bits, size_t point) {
    return (bits >> point & 1U) != 0;
}

/* Removes the first of some points, and returns it. */
static inline size_t point_bits_take(PointBits *bits) {
    const size_t point = (size_t)__builtin_ctz(*bits);
    *bits &= *bits - 1;
    return point;
}

/* Removes the first and those in the lanes beside it, and returns the index of those lanes. */
static inline size_t point_bits_take_lanes(PointBits *bits) {
    const size_t lanes = (size_t)__builtin_ctz(*bits) / LANE_COUNT;
    *bits &= ~(((1U << LANE_COUNT) - 1) << (lanes * LANE_COUNT));
    return lanes;
}

#endif
