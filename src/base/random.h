/* Random numbers and noise as pure functions of a stream's key and their arguments. Scenes rely
 * on these values, so they never change between releases. */
#ifndef KINRENDER_BASE_RANDOM_H
#define KINRENDER_BASE_RANDOM_H

#include <stdint.h>

/* The key of the stream that a seed and a name choose. */
uint64_t random_stream(uint64_t seed, const char *name);

/* A further, independent stream under a key. */
uint64_t random_substream(uint64_t stream, uint64_t number);

/* In [0, 1). */
double random_at(uint64_t stream, double index);

/* Smooth, in [-1, 1], with features about one unit apart. */
double random_noise(uint64_t stream, double a, double b);

#endif
