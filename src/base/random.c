#include "base/random.h"

#include "base/vec.h"

#include <string.h>

/* The fractions of the golden ratio and of the square roots of 3 and 7, as odd 64-bit numbers. */
static const uint64_t STRIDE = 0x9e3779b97f4a7c15U;
static const uint64_t FIRST_FACTOR = 0xbb67ae8584caa73bU;
static const uint64_t SECOND_FACTOR = 0xa54ff53a5f1d36f1U;

/* A lattice point has a height and two slopes. A slope counts for at most half a cell, so heights
 * and slopes together stay within 1. */
static const double NOISE_HEIGHT = 0.7;
static const double NOISE_SLOPE = 0.3;

/* One to one. A product carries each bit upwards, and a shift brings it down again. */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 32U)) * FIRST_FACTOR;
    bits = (bits ^ (bits >> 29U)) * SECOND_FACTOR;
    bits = (bits ^ (bits >> 32U)) * FIRST_FACTOR;
    return bits ^ (bits >> 29U);
}

/* Adding 0 makes the two zeros one. */
static uint64_t bits_of(double number) {
    const double plain = number + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &plain, sizeof bits);
    return bits;
}

uint64_t random_substream(uint64_t stream, uint64_t number) {
    return scramble(stream + scramble(number + STRIDE));
}

uint64_t random_stream(uint64_t seed, const char *name) {
    uint64_t stream = random_substream(STRIDE, seed);
    for (; *name != '\0'; name++) {
        stream = random_substream(stream, (unsigned char)*name);
    }
    return stream;
}

double random_at(uint64_t stream, double index) {
    if (isnan(index)) {
        return index;
    }
    return (double)(random_substream(stream, bits_of(index)) >> 11U) * 0x1p-53;
}

/* The lowest 21 bits, as a number in [-1, 1). */
static double signed_share(uint64_t bits) {
    return (double)(bits & 0x1fffffU) * 0x1p-20 - 1;
}

/* The random plane through a lattice point, at an offset from it. */
static double plane_at(uint64_t column, double row, double along_a, double along_b) {
    const uint64_t bits = random_substream(column, bits_of(row));
    const double rise = signed_share(bits >> 21U) * along_a + signed_share(bits >> 42U) * along_b;
    return NOISE_HEIGHT * signed_share(bits) + NOISE_SLOPE * rise;
}

/* From 0 to 1, with no slope or curvature at either end. */
static double fade(double share) {
    return share * share * share * (10 + share * (6 * share - 15));
}

static double column_at(uint64_t stream, double column, double along_a, double b) {
    const uint64_t key = random_substream(stream, bits_of(column));
    const double row = floor(b);
    return mix(plane_at(key, row, along_a, b - row), plane_at(key, row + 1, along_a, b - row - 1),
               fade(b - row));
}

double random_noise(uint64_t stream, double a, double b) {
    const double column = floor(a);
    return mix(column_at(stream, column, a - column, b),
               column_at(stream, column + 1, a - column - 1, b), fade(a - column));
}
