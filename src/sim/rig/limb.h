/* A leg: bones that bend about one hinge axis, and a foot. It is measured at rest, and then bent to
 * wherever a gait wants the foot. */
#ifndef KINRENDER_SIM_RIG_LIMB_H
#define KINRENDER_SIM_RIG_LIMB_H

#include "sim/rig/forward_kinematics.h"

/* Offsets and directions are in the actor's frame at heading 0, in metres of the world. */
typedef struct {
    int32_t hip, end, heel, toe;
    int32_t links;
    int32_t joints[MOST_LEG_LINKS + 1]; /* from the hip to the end */
    double phase;
    double bones[MOST_LEG_LINKS], length; /* of each, and of all */
    double folds[MOST_LEG_LINKS]; /* radians about the hinge at the top of each bone, as posed */
    double curl;                  /* added to the lowest fold in mid-swing */
    Vec3 hip_rest;
    Vec3 direction;              /* from the hip to the end */
    Vec3 bend;                   /* where the knee points */
    bool bend_is_fixed;          /* else it swings along with the leg */
    Vec3 hinges[MOST_LEG_LINKS]; /* the hinge axis, in the frame of each bone's top joint */
    Vec2 home;                   /* under the heel */
    Affine foot_rest;            /* the end's axes, with the sole level */
    Vec3 to_heel, to_toe;        /* from the end, with the sole level */
    Vec3 along;                  /* a level unit vector from heel to toe */
    double sole_length;
    bool has_sole;      /* else the foot turns with the bone above it */
    int32_t robot_body; /* what a robot's leg hangs from, or NONE */
    double slack;       /* the last of its reach, over which it can ease out */
    int32_t loose_foot; /* a character's foot that is not under its leg, or NONE */
    Affine loose_foot_in_end;
} Limb;

/* Where a gait wants a foot. */
typedef struct {
    Affine frame;   /* its rotation from rest, and the place of the leg's end */
    double heading; /* that the knee should face */
    bool heel_is_down, toe_is_down;
    double slack; /* over this last part of its reach the leg gives up on a far foot gradually */
    double swing; /* 0 on the ground, and 1 in the middle of a full step */
} Foot;

/* Where the middle of three points sticks out, as a unit vector; the fallback for a straight line.
 */
Vec3 limb_bend(Vec3 root, Vec3 middle, Vec3 end, Vec3 fallback);

Limb limb_measure(const Scene *scene, const Leg *leg, const Affine *joints_at_rest);

/* The level axis that the foot pitches about. */
static inline Vec3 limb_side(const Limb *limb) {
    return (Vec3){-limb->along.z, 0, limb->along.x};
}

/* From the hip to the end, when the leg's sharpest bend is that angle. */
double limb_reach(const Limb *limb, double bend);

/* Where a foot stands in a pose, as a gait would have asked for it. */
Foot limb_foot(const Limb *limb, double heading, const Pose *pose);

/* Bends the leg to the foot, and flags its contacts. False, with no contact, when out of reach. */
bool limb_place(const Scene *scene, const Limb *limb, const Foot *foot, Pose *pose);

#endif
