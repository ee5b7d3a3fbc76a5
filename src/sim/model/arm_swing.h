/* The arms of a two-legged character that walks by a gait. A rig rests with its arms spread, and
 * has no text to swing them, so they are lowered here and swung against the legs. */
#ifndef KINRENDER_SIM_MODEL_ARM_SWING_H
#define KINRENDER_SIM_MODEL_ARM_SWING_H

#include "sim/rig/limb.h"

typedef struct {
    int32_t shoulder, elbow, wrist;
    const Limb *leg; /* on the same side */
    double side;     /* 1 on the side of +z, else -1 */
} SwungArm;

typedef struct {
    SwungArm arms[2];
    int32_t count; /* 0 for any other actor, and where no arms are found */
} ArmSwing;

/* Finds the arms by where the joints lie at rest, whatever their names. */
ArmSwing arm_swing_find(const Scene *scene, int32_t actor, const Limb *legs, const Pose *rest);

/* Once the legs are placed. An arm is let go as far as plays pose it. */
void arm_swing_apply(const ArmSwing *swing, const Scene *scene, const LocalPose *local, Pose *pose);

#endif
