/* Inverse kinematics for a chain of joints that each turn about or slide along one axis. */
#ifndef KINRENDER_KIN_AXIS_CHAIN_H
#define KINRENDER_KIN_AXIS_CHAIN_H

#include "base/affine.h"

#include <stddef.h>

enum {
    AXIS_CHAIN_MOST_JOINTS = 32
};

/* All is in one space, with the chain in the pose that it starts from. */
typedef struct {
    Vec3 point, axis; /* the axis is a unit vector */
    bool slides;
    size_t driver; /* it moves by `gear` times that driver's change, in radians or lengths */
    double gear;
} AxisJoint;

typedef struct {
    double change; /* from the starting pose: a first guess, and then the answer */
    double least, most;
    bool only_turns_end; /* as an ankle: it is not used to gain reach once the end is turned */
} AxisDriver;

typedef struct {
    AxisJoint joints[AXIS_CHAIN_MOST_JOINTS]; /* from the base */
    AxisDriver drivers[AXIS_CHAIN_MOST_JOINTS];
    size_t joint_count, driver_count;
    Affine end; /* with unit axes */
} AxisChain;

/* What turning or sliding a joint by that much does to all that it carries. */
Affine axis_joint_motion(const AxisJoint *joint, double amount);

/* Brings the end to the target, or as near as it can, and returns the miss. Unless `axes` is NULL,
 * it also turns the end to those, as far as that leaves it on the target. */
double axis_chain_solve(AxisChain *chain, Vec3 target, const Affine *axes);

#endif
