/* What the survey needs of a Sim beyond posing it. */
#ifndef KINRENDER_SIM_REHEARSAL_H
#define KINRENDER_SIM_REHEARSAL_H

#include "sim/sim.h"

/* As sim_create, but warnings go to `diags`, and the shot need only hold its rate and warm-up. */
Sim *sim_create_rehearsal(const Scene *scene, const Survey *survey, Diagnostics *diags);

/* Takes one step, and returns the count of strides that the loop's actor has made. */
double sim_next_strides(Sim *sim);

/* What a travelling automatic camera is placed from, in the latest pose. */
Vec3 sim_focus(const Sim *sim);

#endif
