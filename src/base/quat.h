/* Rotations as unit quaternions, for blending them and for the file formats that store them. */
#ifndef KINRENDER_BASE_QUAT_H
#define KINRENDER_BASE_QUAT_H

#include "base/affine.h"

#include <stdint.h>

typedef struct {
    double x, y, z, w;
} Quat;

static inline double quat_dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* The same rotation, with the sign that lies nearer to another. */
static inline Quat quat_near(Quat q, Quat other) {
    return quat_dot(q, other) < 0 ? (Quat){-q.x, -q.y, -q.z, -q.w} : q;
}

/* The frame's axes must be those of a rotation. */
Quat quat_from_frame(const Affine *frame);
Affine quat_to_frame(Quat q, Vec3 origin);

/* At an even rate, the short way round. */
Quat quat_slerp(Quat from, Quat to, double share);

/* A frame as a scale, then a rotation, then a shift. Shear is lost; a mirror negates scale.z. */
typedef struct {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
} FrameParts;

FrameParts quat_split_frame(const Affine *frame);
Affine quat_join_frame(const FrameParts *parts);

/* Different axes, numbered from 0 for x, in the order in which turns about them multiply. */
typedef struct {
    uint8_t axes[3];
    uint8_t count;
} TurnOrder;

/* Appends an axis, unless it is there already. */
void turn_order_add(TurnOrder *order, int axis);

/* The angles about x, y and z that give a rotation when applied in that order, which is completed
 * from z, x, y. Of the many such triples it is the nearest to a given one, so that a series of them
 * has no jumps. */
Vec3 quat_to_angles_deg(Quat q, TurnOrder order, Vec3 near_deg);

#endif
