#include "sim/gait/pacer.h"

#include "sim/gait/gait_table.h"

bool pacer_init(Pacer *pacer, World *world, int32_t actor, RootState *start) {
    *pacer = (Pacer){.ops = gait_ops_of(world, actor)};
    pacer->jumps = jump_plan_start(world, actor, start);
    if (pacer->ops->limits != NULL) {
        pacer->limits = pacer->ops->limits(world, actor);
    }
    if (pacer->ops->start_pacing == NULL) {
        return true;
    }
    pacer->state = pacer->ops->start_pacing(world, actor, start);
    return pacer->state != NULL;
}

double pacer_push(Pacer *pacer, World *world, double time_s) {
    return pacer->ops->push(pacer->state, world, time_s);
}

void pacer_step(Pacer *pacer, World *world, const RouteStep *step) {
    const JumpCountdown jump = jump_plan_step(&pacer->jumps, world, step);
    if (pacer->ops->count_strides != NULL) {
        pacer->ops->count_strides(pacer->state, world, step, jump, &pacer->limits);
    }
}
