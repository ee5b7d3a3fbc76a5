/* The middle joint lies on two spheres: of radius `upper` about the root, and of radius `lower`
 * about the end, a distance d away. With `along` measured from the root towards the end,
 *
 *     along^2 + out^2 = upper^2        (d - along)^2 + out^2 = lower^2
 *
 * and their difference gives along = (d + (upper^2 - lower^2) / d) / 2. That leaves a circle of
 * radius `out`, on which the point nearest the pole is taken. */
#include "kin/two_link.h"

/* Shares of a length below which a difference is only rounding. */
static const double NEGLIGIBLE = 1e-12;
static const double REACH_SLACK = 1e-9;

static Vec3 side_towards(Vec3 to_pole, Vec3 axis) {
    const Vec3 across = vec3_across(to_pole, axis);
    if (!(vec3_length(across) > NEGLIGIBLE * vec3_length(to_pole))) {
        return vec3_perpendicular(axis);
    }
    /* A pole close to the axis leaves rounding along it, which a second projection removes. */
    return vec3_unit_or(vec3_across(across, axis), vec3_perpendicular(axis));
}

TwoLinkPose two_link_solve(Vec3 root, Vec3 target, Vec3 pole, double upper, double lower) {
    const Vec3 to_target = vec3_sub(target, root);
    const Vec3 to_pole = vec3_sub(pole, root);
    const double reach = upper + lower;
    const double wanted = vec3_length(to_target);
    const double distance = clamp(wanted, fabs(upper - lower), reach);

    const Vec3 axis = wanted > NEGLIGIBLE * reach
                          ? vec3_scale(to_target, 1 / wanted)
                          : vec3_perpendicular(vec3_unit_or(to_pole, (Vec3){1, 0, 0}));
    const double excess = distance > 0 ? (upper - lower) / distance * reach : 0;
    const double along = clamp(0.5 * (distance + excess), -upper, upper);
    const double out = distance < reach ? sqrt((upper - along) * (upper + along)) : 0;

    const Vec3 foot = vec3_add_scaled(root, axis, along);
    return (TwoLinkPose){.middle = vec3_add_scaled(foot, side_towards(to_pole, axis), out),
                         .end = vec3_add_scaled(root, axis, distance),
                         .reached = fabs(wanted - distance) <= REACH_SLACK * reach};
}
