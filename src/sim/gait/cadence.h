/* The beat of a walk: how long a stride takes, and when the legs come to rest. */
#ifndef KINRENDER_SIM_GAIT_CADENCE_H
#define KINRENDER_SIM_GAIT_CADENCE_H

#include "sim/gait/gait_ops.h"

typedef struct {
    double usual_time, usual_speed; /* a stride takes that long at that speed */
    double slowest_time;
    double longest_stride;
    double top_speed, top_turn;
    double rest_phase; /* it stops, and starts, just before the first leg lifts */
} StrideTiming;

StrideTiming stride_timing_measure(const Gait *gait, const Rig *rig);

/* A walk's pacing, as GaitOps describes it. */
void *cadence_start(World *world, int32_t actor, RootState *start);
void cadence_count_strides(void *pacing, World *world, const RouteStep *step);

#endif
