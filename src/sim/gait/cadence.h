/* The beat of a walk: how long a stride takes, and when the legs come to rest. */
#ifndef KINRENDER_SIM_GAIT_CADENCE_H
#define KINRENDER_SIM_GAIT_CADENCE_H

#include "sim/rig/spring.h"
#include "sim/rig/world.h"

typedef struct {
    double usual_time, usual_speed; /* a stride takes that long at that speed */
    double slowest_time;
    double longest_stride;
    double top_speed, top_turn;
    double rest_phase; /* it stops, and starts, just before the first leg lifts */
} StrideTiming;

typedef struct {
    StrideTiming timing;
    Spring stride_time;
    double stop_at; /* the count of strides at which the feet will have settled */
} Cadence;

StrideTiming stride_timing_measure(const Gait *gait, const Rig *rig);

Cadence cadence_start(StrideTiming timing);

/* The count of strides one step later. `urge` is the speed that the legs should keep time for,
 * or 0 when the body is at rest; `slope`, not below 0, shortens the stride. */
double cadence_step(Cadence *cadence, double strides, double urge, double slope, double timestep_s);

#endif
