/* How a gait holds the body over the ground that it walks on. */
#ifndef KINRENDER_SIM_GAIT_BODY_POSE_H
#define KINRENDER_SIM_GAIT_BODY_POSE_H

#include "sim/rig/world.h"

typedef struct {
    double level;       /* of the ground under it, smoothed: the height of the actor's own frame */
    double height;      /* of the frame that the body joint stands in */
    double pitch, roll; /* radians about the body joint: nose up, and right side down */
} BodyPose;

static inline BodyPose body_pose_mix(const BodyPose *from, const BodyPose *to, double share) {
    return (BodyPose){mix(from->level, to->level, share), mix(from->height, to->height, share),
                      mix(from->pitch, to->pitch, share), mix(from->roll, to->roll, share)};
}

/* How far its rearmost and foremost hips are ahead of its middle. */
typedef struct {
    double rear, front;
} HipSpan;

HipSpan body_hip_span(const Rig *rig);

/* Whether it has legs at both ends, and so pitches with them. */
bool body_is_long(const Rig *rig);

/* The frame that the body joint stands in. */
Affine body_pose_frame(const BodyPose *body_pose, const Rig *rig, const RootState *root_state);

#endif
