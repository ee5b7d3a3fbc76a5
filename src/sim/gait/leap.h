/* The pose's half of a jump: the body and the feet between take-off and landing. Both ends are the
 * gait's own poses, so any gait can jump. */
#ifndef KINRENDER_SIM_GAIT_LEAP_H
#define KINRENDER_SIM_GAIT_LEAP_H

#include "sim/gait/body_pose.h"

/* A foot at one end of the flight, in the frame that the body joint stands in. */
typedef struct {
    Foot foot;
    Vec3 velocity;
    double sole_world; /* the height of its lowest point */
} LeapFoot;

typedef struct {
    int64_t takeoff, landing; /* steps */
    double duration_s, launch_speed;
    double tilt; /* the nose goes up this far, and then down */
    BodyPose from, to;
    LeapFoot *leaving, *arriving; /* one for each leg */
} Leap;

/* `next` is the same foot a moment later, and `next_frame` the body's then. */
LeapFoot leap_foot_between(const Limb *limb, const Foot *foot, const Affine *frame,
                           const Foot *next, const Affine *next_frame, double heading,
                           double elapsed_s);

/* Both take the share of the flight that has passed. */
BodyPose leap_body_pose(const Leap *leap, double progress);
Foot leap_foot(const Leap *leap, const Rig *rig, int32_t leg, const Affine *frame, double heading,
               double progress);

/* How far mid-air raises the feet towards the body. */
double leap_tuck(const Leap *leap, const Rig *rig, double progress);

#endif
