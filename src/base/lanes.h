/* Arithmetic on two doubles at once, in the vectors that every 64-bit processor has. Each function
 * gives each lane the very bits that its namesake in vec.h or affine.h gives. There are no
 * branches, so the processor also overlaps one turn of a loop with the next. */
#ifndef KINRENDER_BASE_LANES_H
#define KINRENDER_BASE_LANES_H

#include "base/affine.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    LANE_COUNT = 2
};

typedef double Lanes __attribute__((vector_size(LANE_COUNT * sizeof(double))));

/* What a comparison gives: in each lane, all bits or none. */
typedef __typeof__((Lanes){0} < (Lanes){0}) LaneMask;

typedef struct {
    Lanes x, y;
} Vec2Lanes;

typedef struct {
    Lanes x, y, z;
} Vec3Lanes;

static inline Lanes lanes_of(double value) {
    return (Lanes){value, value};
}

static inline Lanes lanes_choose(LaneMask mask, Lanes where_set, Lanes elsewhere) {
    return (Lanes)((mask & (LaneMask)where_set) | (~mask & (LaneMask)elsewhere));
}

static inline Lanes lanes_abs(Lanes value) {
    return (Lanes)((LaneMask)value & ~(LaneMask)lanes_of(-0.0));
}

#ifdef __SSE2__
static inline uint32_t lanes_bits(LaneMask mask) {
    return (uint32_t)_mm_movemask_pd((Lanes)mask);
}
static inline Lanes lanes_sqrt(Lanes value) {
    return _mm_sqrt_pd(value);
}
static inline Lanes lanes_lesser(Lanes a, Lanes b) {
    return _mm_min_pd(b, a);
}
static inline Lanes lanes_greater(Lanes a, Lanes b) {
    return _mm_max_pd(b, a);
}
#else
static inline uint32_t lanes_bits(LaneMask mask) {
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2));
}
static inline Lanes lanes_sqrt(Lanes value) {
    return (Lanes){sqrt(value[0]), sqrt(value[1])};
}
static inline Lanes lanes_lesser(Lanes a, Lanes b) {
    return lanes_choose(b < a, b, a);
}
static inline Lanes lanes_greater(Lanes a, Lanes b) {
    return lanes_choose(b > a, b, a);
}
#endif

static inline Lanes lanes_clamp(Lanes value, double low, double high) {
    return lanes_lesser(lanes_greater(value, lanes_of(low)), lanes_of(high));
}

static inline Vec3Lanes lanes3_of(Vec3 v) {
    return (Vec3Lanes){lanes_of(v.x), lanes_of(v.y), lanes_of(v.z)};
}
static inline Vec3 lanes3_at(const Vec3Lanes *v, size_t lane) {
    return (Vec3){v->x[lane], v->y[lane], v->z[lane]};
}
static inline Vec3Lanes lanes3_add(Vec3Lanes a, Vec3Lanes b) {
    return (Vec3Lanes){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vec3Lanes lanes3_scale(Vec3Lanes v, Lanes factor) {
    return (Vec3Lanes){v.x * factor, v.y * factor, v.z * factor};
}
static inline Vec3Lanes lanes3_add_scaled(Vec3Lanes a, Vec3Lanes b, Lanes factor) {
    return lanes3_add(a, lanes3_scale(b, factor));
}
static inline Lanes lanes3_dot(Vec3Lanes a, Vec3Lanes b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Lanes lanes3_length(Vec3Lanes v) {
    return lanes_sqrt(lanes3_dot(v, v));
}

static inline Vec3Lanes lanes_affine_point(const Affine *frame, Vec3Lanes local) {
    const Vec3Lanes along_x = lanes3_scale(lanes3_of(frame->x), local.x);
    const Vec3Lanes in_plane = lanes3_add_scaled(along_x, lanes3_of(frame->y), local.y);
    return lanes3_add(lanes3_add_scaled(in_plane, lanes3_of(frame->z), local.z),
                      lanes3_of(frame->origin));
}

static inline Vec3Lanes lanes_affine_transposed_vector(const Affine *frame, Vec3Lanes v) {
    return (Vec3Lanes){lanes3_dot(lanes3_of(frame->x), v), lanes3_dot(lanes3_of(frame->y), v),
                       lanes3_dot(lanes3_of(frame->z), v)};
}

#endif
