/* Fits a biped's next steps to the logs, kerbs and stairs ahead of it, as a person shortens a few
 * steps to come well at an edge. A print that had to move far instead would drag the body down. */
#ifndef KINRENDER_SIM_GAIT_WALK_STEP_FIT_H
#define KINRENDER_SIM_GAIT_WALK_STEP_FIT_H

#include "sim/gait/footing.h"
#include "sim/gait/walk/styles.h"

/* The share of its pace at which a walker that goes straight on, with strides of that length at its
 * full pace, puts its feet furthest from any edge. 1 where there is none. */
double step_fit_haste(const Styles *styles, const Footing *footing, const RootState *body,
                      double stride_m);

#endif
