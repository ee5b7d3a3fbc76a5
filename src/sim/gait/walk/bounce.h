/* How a running body rises, falls and rocks on its legs. */
#ifndef KINRENDER_SIM_GAIT_WALK_BOUNCE_H
#define KINRENDER_SIM_GAIT_WALK_BOUNCE_H

#include "sim/gait/walk/styles.h"

typedef struct {
    double rise;  /* over its mean height */
    double pitch; /* radians, nose up */
} Bounce;

Bounce bounce_of(const Styles *styles, const RootState *body);

#endif
