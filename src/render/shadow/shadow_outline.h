/* A shape's outline as the sun sees it. */
#ifndef KINRENDER_RENDER_SHADOW_SHADOW_OUTLINE_H
#define KINRENDER_RENDER_SHADOW_SHADOW_OUTLINE_H

#include "draw/polygon3.h"
#include "geom/solid.h"

/* Fills the ring with points of the shape, counter-clockwise from the sun, that outline the part of
 * it inside `above` to within a tolerance in metres. What is buried casts no shadow. */
void shadow_outline(const PlacedSolid *placed, Vec3 light, HalfSpace above, double tolerance,
                    Polygon3 *ring);

/* Carries a ring along the sun's rays to a plane that the sun is above. */
void shadow_drop_on_plane(Polygon3 *ring, Vec3 light, HalfSpace plane);

/* Whether the sun's rays through a convex face all pass to one side of a solid. Seen from the sun,
 * the face runs anticlockwise. */
bool shadow_misses_face(const PlacedSolid *placed, Vec3 light, const Vec3 *corners, size_t count);

#endif
