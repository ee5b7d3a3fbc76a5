/* What `export` and `sheet` share for --actions: one actor, doing each of the named actions. */
#ifndef KINRENDER_CLI_PACK_H
#define KINRENDER_CLI_PACK_H

#include "cli/command.h"
#include "run/pack/pack_action.h"

typedef struct {
    Job job; /* of the whole scene, which is not surveyed */
    int32_t actor;
    PackAction *members;
    size_t count;
    Arena names;
} Pack;

/* It needs pack_close, also after an error. */
bool pack_open(Invocation *call, Pack *pack);
void pack_close(Pack *pack);

#endif
