/* How a gait holds the body over the ground that it walks on. */
#ifndef KINRENDER_SIM_GAIT_BODY_POSE_H
#define KINRENDER_SIM_GAIT_BODY_POSE_H

#include "sim/rig/world.h"

typedef struct {
    double level;       /* of the ground under it, smoothed: the height of the actor's own frame */
    double height;      /* of the frame that the body joint stands in */
    double pitch, roll; /* radians about the body joint: nose up, and right side down */
} Carriage;

static inline Carriage carriage_mix(const Carriage *from, const Carriage *to, double share) {
    return (Carriage){mix(from->level, to->level, share), mix(from->height, to->height, share),
                      mix(from->pitch, to->pitch, share), mix(from->roll, to->roll, share)};
}

/* The frame that the body joint stands in. */
Affine carriage_frame(const Carriage *carriage, const Rig *rig, const Bearing *bearing);

#endif
