/* The space that a ball, a capsule or a box shades, as a signed distance: below 0 inside. Its zero
 * can be found by interpolation, with a small share of the samples that a plain yes or no needs. */
#ifndef KINRENDER_RENDER_SHADOW_SHADOW_VOLUME_H
#define KINRENDER_RENDER_SHADOW_SHADOW_VOLUME_H

#include "base/lanes.h"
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

/* For a volume that is known. It changes by no more than the metres that the point moves. */
double shadow_volume_distance(const ShadowVolume *volume, Vec3 point_sun);

/* Lowers each of a run of distances to that of its point, moved towards the sun by `lift`. */
void shadow_volume_lower_distances(const ShadowVolume *volume, double lift,
                                   const Vec3Lanes *points_sun, size_t count, Lanes *distances);

#endif
