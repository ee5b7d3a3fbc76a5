/* A model's ankle lies above its sole, which only its shapes show. */
#ifndef KINRENDER_SIM_MODEL_SOLE_H
#define KINRENDER_SIM_MODEL_SOLE_H

#include "sim/rig/limb.h"

/* Puts the heel and toe of a model's leg on the underside of its foot, as that stands in the pose
 * at rest. `bottom` is the height of the whole actor's lowest point. A robot's leg also gets its
 * true reach. It leaves other legs alone. */
void sole_fit_to_model(const Scene *scene, const Pose *rest, double bottom, Limb *limb);

#endif
