/* Keeps a robot whose log has no root on the ground, as its limbs move. */
#ifndef KINRENDER_SIM_MODEL_GROUNDING_H
#define KINRENDER_SIM_MODEL_GROUNDING_H

#include "sim/rig/pose.h"

/* Raises or lowers the joints of such an actor until its lowest shape is level with its origin. It
 * leaves any other actor alone. */
void robot_keep_grounded(const Scene *scene, int32_t actor, Pose *pose);

#endif
