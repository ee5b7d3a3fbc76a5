/* Any bytes as a BVH clip that serves as a scene. */
#include "support/trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    trial_run("input.bvh", bytes, length);
    return 0;
}
