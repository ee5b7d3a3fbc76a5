/* A number that is not finite stops the run, and is named with its joint and time. */
#ifndef KINRENDER_SIM_FINITE_H
#define KINRENDER_SIM_FINITE_H

#include "sim/rig/pose.h"

/* False, with an error, if any joint or shape has such a number. */
bool pose_check_finite(const Scene *scene, const Pose *pose, Diagnostics *diags);

#endif
