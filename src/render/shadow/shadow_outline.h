/* A shape's outline as the sun sees it. */
#ifndef KINRENDER_RENDER_SHADOW_SHADOW_OUTLINE_H
#define KINRENDER_RENDER_SHADOW_SHADOW_OUTLINE_H

#include "draw/polygon3.h"
#include "geom/solid.h"

/* What is wanted of a caster, and who takes it. The rings are in world space. Seen from the sun,
 * their winding numbers sum to more than 0 in the shadow of the part inside `above`, and to 0
 * elsewhere. The visitor may change the ring. */
typedef struct {
    Vec3 light;
    HalfSpace above;
    double tolerance;  /* in metres */
    RingPoints window; /* if it has points, the outline need be right only over their hull */
    Polygon3 *ring;
    void (*visit)(void *context, Polygon3 *ring);
    void *context;
} RingRequest;

/* One ring of points of the shape, anticlockwise from the sun. What is buried casts no shadow. */
void shadow_outline(const PlacedSolid *placed, const RingRequest *request);

/* Carries a ring along the sun's rays to a plane that the sun is above. */
void shadow_drop_on_plane(Polygon3 *ring, Vec3 light, HalfSpace plane);

/* Whether the sun's rays through a convex face all pass to one side of a solid. Seen from the sun,
 * the face runs anticlockwise. */
bool shadow_misses_face(const PlacedSolid *placed, Vec3 light, const Vec3 *corners, size_t count);

#endif
