/* One actor doing one thing, in place: a job of its own, from which keys or sprites are made. */
#ifndef KINRENDER_RUN_PACK_PACK_ACTION_H
#define KINRENDER_RUN_PACK_PACK_ACTION_H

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
} PackAction;

typedef struct {
    const Job *job; /* of the whole scene, which must outlive the action */
    int32_t actor;
    double endless_s; /* how long to make what has no end; 0 to find where it repeats */
} PackSetting;

/* The result needs pack_action_free, also after an error. */
bool pack_action_make(PackSetting setting, Skill skill, PackAction *out, Diagnostics *diags);

void pack_action_free(PackAction *action);

#endif
