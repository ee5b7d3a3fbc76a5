/* What `export` and `sheet` share for --actions: one actor, and its performance of each name. */
#ifndef KINRENDER_CLI_PACK_H
#define KINRENDER_CLI_PACK_H

#include "cli/command.h"
#include "run/pack/performance.h"

typedef struct {
    Job job; /* of the whole scene, which is not surveyed */
    int32_t actor;
    Performance *performances;
    size_t count;
    Arena names;
} Pack;

/* It needs pack_close, also after an error. */
bool pack_open(Invocation *call, Pack *pack);
void pack_close(Pack *pack);

#endif
