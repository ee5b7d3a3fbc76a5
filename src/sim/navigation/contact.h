/* Keeps a moving actor on the surface and out of obstacles, and warns where its own words forbid
 * that. */
#ifndef KINRENDER_SIM_NAVIGATION_CONTACT_H
#define KINRENDER_SIM_NAVIGATION_CONTACT_H

#include "sim/navigation/clearance.h"
#include "sim/rig/spring.h"

typedef struct {
    int32_t actor;
    Clearance clearance;
    bool is_grounded; /* there are solids, and they bear it and bar its way */
    bool flies;
    double level; /* after the last step */
    Spring hop;   /* of its frame over the surface, after an edge */
} SurfaceContact;

/* Also sets the level and height at which it starts. */
SurfaceContact contact_start(const World *world, int32_t actor, RootState *start);

/* Whether it could go straight on by that much. It is also true of one that is already too close.
 */
bool contact_way_is_clear(const SurfaceContact *contact, const World *world, const RootState *from,
                          Vec2 move);

/* Shortens a step that would run into an obstacle, so that it slides along it. */
void contact_slide(const SurfaceContact *contact, const World *world, const RootState *from,
                   RootState *to);

/* Sets the level and height after a step, and gives the warnings. */
void contact_settle(SurfaceContact *contact, World *world, const RootState *from, RootState *to,
                    double time_s);

#endif
