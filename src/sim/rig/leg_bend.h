/* Moves the foot of a posed leg a little way, keeping the side that its knee is on. */
#ifndef KINRENDER_SIM_RIG_LEG_BEND_H
#define KINRENDER_SIM_RIG_LEG_BEND_H

#include "sim/rig/pose.h"

/* `leg` is its hip, knee and ankle; any joints between them go along. The ankle gets the foot's
 * frame. False when that is out of reach. */
bool leg_bend(const Scene *scene, Affine *joints, const int32_t leg[3], const Affine *foot);

#endif
