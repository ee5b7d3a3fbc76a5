/* Seeded samples for property tests, and assertions on how near two things are. */
#ifndef KINRENDER_TESTS_SUPPORT_SAMPLING_H
#define KINRENDER_TESTS_SUPPORT_SAMPLING_H

#include "base/affine.h"
#include "base/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#define assert_at_most(value, limit) check_at_most((value), (limit), #value, __LINE__)
#define assert_within(got, want, slack)                                                            \
    check_at_most(fabs((double)(got) - (want)), (slack), "the error of " #got, __LINE__)

typedef struct {
    uint64_t stream;
    double drawn;
} Sampler;

static inline void check_at_most(double value, double limit, const char *what, int line) {
    if (!(value <= limit)) {
        fail_msg("line %d: %s is %.17g, over %.17g", line, what, value, limit);
    }
}

static inline double sample_between(Sampler *sampler, double low, double high) {
    sampler->drawn++;
    return mix(low, high, random_at(sampler->stream, sampler->drawn));
}

static inline Vec3 sample_point(Sampler *sampler, double extent) {
    const double x = sample_between(sampler, -extent, extent);
    const double y = sample_between(sampler, -extent, extent);
    return (Vec3){x, y, sample_between(sampler, -extent, extent)};
}

static inline Vec3 sample_direction(Sampler *sampler) {
    return vec3_unit_or(sample_point(sampler, 1), (Vec3){1, 0, 0});
}

static inline Affine sample_rotation(Sampler *sampler) {
    const Vec3 axis = sample_direction(sampler);
    return affine_rotation(axis, sample_between(sampler, -PI, PI));
}

static inline double frame_distance(Affine a, Affine b) {
    return vec3_distance(a.x, b.x) + vec3_distance(a.y, b.y) + vec3_distance(a.z, b.z) +
           vec3_distance(a.origin, b.origin);
}

#endif
