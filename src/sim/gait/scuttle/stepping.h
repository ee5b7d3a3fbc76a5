/* The size and time of a scuttler's steps, the groups that its legs step in, and the speeds that
 * these allow. */
#ifndef KINRENDER_SIM_GAIT_SCUTTLE_STEPPING_H
#define KINRENDER_SIM_GAIT_SCUTTLE_STEPPING_H

#include "sim/gait/gait_ops.h"

/* A share of the leg's length. */
static const double LONGEST_HALF_STANCE = 0.2;

typedef struct {
    double distance, height, time_s, quickest_s;
} Stepping;

Stepping stepping_of(const Gait *gait, const Rig *rig);

/* The rank of a phase among the legs' different phases; for an infinite one, their count. */
int32_t stepping_group(const Rig *rig, double phase);

/* How many turns of other groups a foot stands through, and at least 1. */
double stepping_turns_waited(int32_t group_count);

/* How far the outermost foot's home is from the middle. */
double stepping_span(const Rig *rig);

GaitLimits stepping_limits(const World *world, int32_t actor);

#endif
