/* Any bytes as a .npy of joint positions that serves as a scene. */
#include "support/trial.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    trial_run("input.npy", bytes, length);
    return 0;
}
