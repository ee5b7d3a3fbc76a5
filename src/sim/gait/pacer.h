/* The half of an actor's gait that its route asks: what the legs can do, and their beat. */
#ifndef KINRENDER_SIM_GAIT_PACER_H
#define KINRENDER_SIM_GAIT_PACER_H

#include "sim/gait/jump_plan.h"

typedef struct {
    const GaitOps *ops;
    void *state;
    GaitLimits limits; /* for a gait that plants its feet; they change as it starts to run */
    JumpPlan jumps;
} Pacer;

/* For any actor, with legs or without. Sets the first count of strides. The evaluator stands at
 * the time when the actor appears. False when memory runs out. */
bool pacer_init(Pacer *pacer, World *world, int32_t actor, RootState *start);

/* For a keyed gait: the metres that its legs have pushed the body since the last call. */
double pacer_push(Pacer *pacer, World *world, double time_s);

/* Completes a step of the route with the gait's own progress, and in a jump with its level. */
void pacer_step(Pacer *pacer, World *world, const RouteStep *step);

#endif
