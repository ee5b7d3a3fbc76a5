/* The room that a body needs among solid shapes. */
#ifndef KINRENDER_SIM_NAVIGATION_CLEARANCE_H
#define KINRENDER_SIM_NAVIGATION_CLEARANCE_H

#include "sim/rig/world.h"

typedef struct {
    double radius;      /* the least that it squeezes through with */
    double easy_radius; /* that it keeps where there is room */
    double height;
    double step_up; /* a lower edge is stepped on, up or down, and a higher one is an obstacle */
} Clearance;

Clearance clearance_of(const Rig *rig);

/* Whether a body of that radius can stand at a point of the surface: nothing that is too high to
 * step on reaches into it. */
bool clearance_fits(const Clearance *clearance, const Surface *surface, Vec3 point_world,
                    double radius);

/* Whether its feet would be beside a drop from a solid. */
bool clearance_is_at_ledge(const Clearance *clearance, const Surface *surface, Vec3 point_world);

/* Where a short move from a point of the surface ends. False if it would run a body of that radius
 * into an obstacle or off a ledge. */
bool clearance_move(const Clearance *clearance, const Surface *surface, Vec3 from, Vec2 to,
                    double radius, Vec3 *reached);

#endif
