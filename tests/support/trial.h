/* For fuzzers: takes any bytes as a scene file through loading, stepping, a tiny frame and each
 * export. It aborts where a promise is broken. */
#ifndef KINRENDER_TESTS_SUPPORT_TRIAL_H
#define KINRENDER_TESTS_SUPPORT_TRIAL_H

#include <stddef.h>
#include <stdint.h>

/* The name's extension says whether it is a clip. The scene is cut down to a few steps. */
void trial_run(const char *name, const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

#endif
