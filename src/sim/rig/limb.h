/* Two bones that bend at a hinge, and a leg: such a pair with a foot, measured at rest. */
#ifndef KINRENDER_SIM_RIG_LIMB_H
#define KINRENDER_SIM_RIG_LIMB_H

#include "sim/rig/forward_kinematics.h"

/* Offsets and directions are in the actor's frame at heading 0, in metres of the world. */
typedef struct {
    int32_t hip, knee, end, heel, toe;
    double phase;
    double upper, lower; /* the bones' lengths */
    Vec3 hip_rest;
    Vec3 direction;     /* from the hip to the end */
    Vec3 bend;          /* where the knee points */
    bool bend_is_fixed; /* else it swings along with the leg */
    Vec3 hinge_in_hip, hinge_in_knee;
    Vec2 home;            /* under the heel */
    Affine foot_rest;     /* the end's axes, with the sole level */
    Vec3 to_heel, to_toe; /* from the end, with the sole level */
    Vec3 along;           /* a level unit vector from heel to toe */
    double sole_length;
    double slack; /* the last of its reach, over which it can ease out */
} Limb;

/* Where a gait wants a foot. */
typedef struct {
    Affine frame;   /* its rotation from rest, and the place of the leg's end */
    double heading; /* that the knee should face */
    bool heel_is_down, toe_is_down;
    bool eases_out; /* the leg gives up gradually on a far foot, and never snaps straight */
} Foot;

/* Where the middle of three points sticks out, as a unit vector; the fallback for a straight line.
 */
Vec3 limb_bend(Vec3 root, Vec3 middle, Vec3 end, Vec3 fallback);

Limb limb_measure(const Scene *scene, const Leg *leg, const Affine *joints_at_rest);

/* Bends the leg to the foot, and flags its contacts. False, with no contact, when out of reach. */
bool limb_place(const Scene *scene, const Limb *limb, const Foot *foot, Pose *pose);

#endif
