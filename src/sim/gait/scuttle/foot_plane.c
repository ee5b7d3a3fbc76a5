#include "sim/gait/scuttle/foot_plane.h"

static const double STEEPEST_TILT = 0.9;

void foot_plane_add(FootPlane *plane, Vec3 foot, double count) {
    plane->mean = vec3_add_scaled(plane->mean, foot, 1 / count);
    plane->by_forward = vec3_add_scaled(plane->by_forward, foot, foot.x / count);
    plane->by_right = vec3_add_scaled(plane->by_right, foot, foot.z / count);
}

BodyPose foot_plane_fit(const FootPlane *plane, double span, Vec2 *slope) {
    const Vec3 mean = plane->mean;
    Vec3 by_forward = vec3_add_scaled(plane->by_forward, mean, -mean.x);
    Vec3 by_right = vec3_add_scaled(plane->by_right, mean, -mean.z);
    /* Feet in a line leave the tilt across it open, and this little extra spread sets it to 0. */
    const double spread = 1e-3 * span * span;
    by_forward.x += spread;
    by_right.z += spread;
    const double determinant = by_forward.x * by_right.z - by_forward.z * by_right.x;
    slope->x = clamp((by_forward.y * by_right.z - by_right.y * by_forward.z) / determinant,
                     -STEEPEST_TILT, STEEPEST_TILT);
    slope->y = clamp((by_right.y * by_forward.x - by_forward.y * by_right.x) / determinant,
                     -STEEPEST_TILT, STEEPEST_TILT);
    return (BodyPose){
        .level = mean.y - vec2_dot(*slope, map_point(mean)),
        .pitch = slope->x == 0 ? 0 : exact_atan2(slope->x, 1),
        .roll = slope->y == 0 ? 0 : exact_atan2(-slope->y, sqrt(1 + slope->x * slope->x))};
}
