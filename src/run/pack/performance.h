/* One actor doing one thing, in place: a job of its own, from which keys or sprites are made. */
#ifndef KINRENDER_RUN_PACK_PERFORMANCE_H
#define KINRENDER_RUN_PACK_PERFORMANCE_H

#include "run/job.h"
#include "run/pack/repertoire.h"

/* It points into itself, so it stays where it is made. The job selects a cycle's frames without the
 * repeat of the first, and any other's up to its very end. */
typedef struct {
    const char *name;
    Scene scene;
    Job job;
    bool is_cycle;
    double speed; /* at which the actor would travel */
    Vec3 drift;   /* m/s: how fast the animation's own joints travel */
    Jump jump;
} Performance;

typedef struct {
    const Job *job; /* of the whole scene, which must outlive the performance */
    int32_t actor;
    double endless_s; /* how long to make what has no end; 0 to find where it repeats */
} PerformanceSetting;

/* The result needs performance_free, also after an error. */
bool performance_make(PerformanceSetting setting, Skill skill, Performance *out,
                      Diagnostics *diags);

void performance_free(Performance *performance);

#endif
