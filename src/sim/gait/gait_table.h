/* The operations of each kind of gait. */
#ifndef KINRENDER_SIM_GAIT_GAIT_TABLE_H
#define KINRENDER_SIM_GAIT_GAIT_TABLE_H

#include "sim/gait/gait_ops.h"

/* Each is defined in the file of its name. */
extern const GaitOps WALK_GAIT, SCUTTLE_GAIT, MARCH_GAIT;

static inline const GaitOps *gait_ops_of(const World *world, int32_t actor) {
    static const GaitOps NO_GAIT = {0};
    switch (world->scene->actors.items[actor].gait.kind) {
    case GAIT_WALK:
        return &WALK_GAIT;
    case GAIT_SCUTTLE:
        return &SCUTTLE_GAIT;
    case GAIT_MARCH:
        return &MARCH_GAIT;
    case GAIT_NONE:
        break;
    }
    return &NO_GAIT;
}

#endif
