/* The `scuttle` gait: feet stay where they are until the body has left them behind, and legs of
 * one phase step together, each group in its turn. The body rides and tilts on the feet. */
#ifndef KINRENDER_SIM_SCUTTLE_H
#define KINRENDER_SIM_SCUTTLE_H

#include "sim/carriage.h"

typedef struct Scuttle Scuttle;

/* The greatest speed of a foot's home that the legs can keep up with. */
double scuttle_top_speed(const Gait *gait, const Rig *rig);

/* How far the outermost foot's home is from the middle. */
double scuttle_span(const Rig *rig);

/* It lives in the world's arena, standing at that bearing. NULL when memory runs out. */
Scuttle *scuttle_create(World *world, int32_t actor, const Bearing *bearing);

/* Follows the body from one step's bearing to the next, and counts its strides into the latter. */
Carriage scuttle_step(Scuttle *scuttle, const Bearing *before, Bearing *after, double time_s,
                      double timestep_s);

/* A leg's foot at a moment within the latest step. */
Foot scuttle_foot(const Scuttle *scuttle, int32_t leg, const Bearing *bearing, double time_s);

#endif
