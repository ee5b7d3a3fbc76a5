/* In a rig made for an animator's own IK, a foot is a control apart from the leg, which only lies
 * where the leg ends. A gait has to carry it along. */
#ifndef KINRENDER_SIM_MODEL_LOOSE_FEET_H
#define KINRENDER_SIM_MODEL_LOOSE_FEET_H

#include "sim/rig/limb.h"

/* Sets the `loose_foot` of a character's leg, if its end holds nothing and it has one. */
void loose_foot_find(const Scene *scene, const Pose *rest, Limb *limb);

/* Once the legs are placed. */
void loose_feet_carry(const Scene *scene, const Limb *limbs, int32_t count, Pose *pose);

#endif
