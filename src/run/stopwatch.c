#include "run/stopwatch.h"

#include <stddef.h>
#include <time.h>

static double read_clock(clockid_t which) {
    struct timespec now = {0};
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double clock_now_s(void) {
    return read_clock(CLOCK_MONOTONIC);
}

void stopwatch_start(Stopwatch *stopwatch) {
    if (stopwatch != NULL) {
        stopwatch->mark.cpu_s = read_clock(CLOCK_THREAD_CPUTIME_ID);
        stopwatch->mark.wall_s = clock_now_s();
    }
}

void stopwatch_lap(Stopwatch *stopwatch, Stage stage) {
    if (stopwatch != NULL) {
        const Elapsed start = stopwatch->mark;
        stopwatch_start(stopwatch);
        stopwatch->stages[stage].cpu_s += stopwatch->mark.cpu_s - start.cpu_s;
        stopwatch->stages[stage].wall_s += stopwatch->mark.wall_s - start.wall_s;
    }
}

void stopwatch_add(Stopwatch *total, const Stopwatch *part) {
    for (int stage = 0; total != NULL && part != NULL && stage < STAGE_COUNT; stage++) {
        total->stages[stage].cpu_s += part->stages[stage].cpu_s;
        total->stages[stage].wall_s += part->stages[stage].wall_s;
    }
}
