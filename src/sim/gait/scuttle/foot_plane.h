/* The plane y = level + slope . (forward, right) that fits a body's feet best, by least squares. */
#ifndef KINRENDER_SIM_GAIT_SCUTTLE_FOOT_PLANE_H
#define KINRENDER_SIM_GAIT_SCUTTLE_FOOT_PLANE_H

#include "sim/gait/body_pose.h"

/* Means over the feet: of each one's place, and of that times its x and its z. It starts zeroed. */
typedef struct {
    Vec3 mean, by_forward, by_right;
} FootPlane;

/* One of `count` feet, at (forward, height, right). */
void foot_plane_add(FootPlane *plane, Vec3 foot, double count);

/* The level and tilt of a body that lies along it. `span` is how far out the feet stand. */
BodyPose foot_plane_fit(const FootPlane *plane, double span, Vec2 *slope);

#endif
