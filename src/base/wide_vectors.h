/* Loops of plain arithmetic on short arrays, which the compiler turns into vector instructions, may
 * be compiled a second time for AVX2, and chosen at run time. Each lane does just what the scalar
 * code says, with no fused operations, so the bits are the same. */
#ifndef KINRENDER_BASE_WIDE_VECTORS_H
#define KINRENDER_BASE_WIDE_VECTORS_H

#include <stdbool.h>

/* Stands before a loop over lanes, which clang would unroll before it thinks of vectors. */
#ifdef __clang__
#define EACH_LANE _Pragma("clang loop unroll(disable)")
#else
#define EACH_LANE
#endif

/* For a long function that a WIDE_VECTORS one calls through another, which clang would not copy. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* WIDE_VECTORS marks a function that is to hold its own copy of all that it calls in its file. */
#if defined(__x86_64__)
#define WIDE_VECTORS __attribute__((target("avx2"), flatten))

static inline bool has_wide_vectors(void) {
    return __builtin_cpu_supports("avx2");
}
#else
#define WIDE_VECTORS

static inline bool has_wide_vectors(void) {
    return false;
}
#endif

#endif
