/* The space that a ball, a capsule or a box shades, as a signed distance: below 0 inside. Its zero
 * can be found by interpolation, with a small share of the samples that a plain yes or no needs. */
#ifndef KINRENDER_RENDER_SHADOW_SHADOW_VOLUME_H
#define KINRENDER_RENDER_SHADOW_SHADOW_VOLUME_H

#include "draw/polygon3.h"
#include "geom/solid.h"

typedef enum {
    VOLUME_UNKNOWN, /* of a solid that has no such formula */
    VOLUME_OF_BALLS,
    VOLUME_OF_BOX
} VolumeKind;

/* A row of balls from the origin, in a space where they are round and the sun is along z. */
typedef struct {
    Affine from_sun;
    Vec3 axis; /* a unit vector */
    double length, radius, slope;

    /* For the row as the sun sees it, and for the row itself: how far the nearest ball lies ahead
     * of the nearest centre, for each unit of distance from the axis. */
    double flat_lead, lead;
    double per_flat_square; /* the inverse square of the axis's x and y, or 0 for one ball */
    double flat_start;      /* where that ball is */
} BallsVolume;

/* Three slabs round the outline, and the three faces towards the sun. */
typedef struct {
    Vec3 centre;
    Vec2 sides[3];
    double half_widths[3];
    HalfSpace faces[3];
} BoxVolume;

typedef struct {
    VolumeKind kind;
    union {
        BallsVolume balls;
        BoxVolume box;
    };
} ShadowVolume;

/* The frame leads to sun space, where z runs towards the sun. */
ShadowVolume shadow_volume_of(Solid solid, const Affine *to_sun, const Affine *from_sun);

/* If the ball that is nearest across the rays lies towards the sun, that is the distance. If not,
 * the nearest point of the ray is its start. */
static inline double balls_volume_distance(const BallsVolume *balls, Vec3 point_sun) {
    const Vec3 at = affine_point(&balls->from_sun, point_sun);
    const Vec3 axis = balls->axis;
    const double flat = (at.x * axis.x + at.y * axis.y) * balls->per_flat_square +
                        fabs(at.x * axis.y - at.y * axis.x) * balls->flat_lead + balls->flat_start;
    double along = clamp(flat, 0, balls->length);
    Vec3 offset = vec3_add_scaled(at, axis, -along);
    if (offset.z > 0) {
        along = vec3_dot(at, axis);
        if (balls->lead != 0) {
            along += balls->lead * vec3_length(vec3_add_scaled(at, axis, -along));
        }
        along = clamp(along, 0, balls->length);
        offset = vec3_add_scaled(at, axis, -along);
    } else {
        offset.z = 0;
    }
    return vec3_length(offset) - (balls->radius + balls->slope * along);
}

static inline double box_volume_distance(const BoxVolume *box, Vec3 point_sun) {
    const Vec2 at = {point_sun.x - box->centre.x, point_sun.y - box->centre.y};
    double distance = -INFINITY;
    for (int i = 0; i < 3; i++) {
        distance =
            greater(distance, greater(fabs(vec2_dot(at, box->sides[i])) - box->half_widths[i],
                                      half_space_height(box->faces[i], point_sun)));
    }
    return distance;
}

/* For a volume that is known. It changes by no more than the metres that the point moves. */
static inline double shadow_volume_distance(const ShadowVolume *volume, Vec3 point_sun) {
    return volume->kind == VOLUME_OF_BOX ? box_volume_distance(&volume->box, point_sun)
                                         : balls_volume_distance(&volume->balls, point_sun);
}

#endif
