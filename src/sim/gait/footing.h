/* The surface that a gait walks on: where a foot can stand, and what it must clear. */
#ifndef KINRENDER_SIM_GAIT_FOOTING_H
#define KINRENDER_SIM_GAIT_FOOTING_H

#include "sim/rig/world.h"

/* The surface as one walker finds it from one place. A solid counts if it can be climbed from there
 * in steps of `step_up`; any other is passed under or through. */
typedef struct {
    const Surface *surface;
    double step_up;
    Vec3 from;
    double range;     /* from there, of most of what the gait asks */
    bool solids_near; /* within that range */
} Footing;

/* Not yet seen from any place. A walker that stays in place, or stands at an exact height, is
 * solved on a level plane at 0, and carried to its place afterwards. */
Footing footing_of(const World *world, int32_t actor);

/* The same, seen from a point of the surface, or from where a body stands. */
Footing footing_from(const Footing *footing, Vec3 point_world);

static inline Footing footing_at(const Footing *footing, const RootState *body) {
    return footing_from(footing, map_lifted(body->position, body->level));
}

/* Its progress over that surface: along +x from the origin, for one that stays in place. */
static inline RootState footing_root_state(const Rig *rig, const RootState *root_state) {
    RootState result = *root_state;
    if (rig->stays) {
        result.position = (Vec2){root_state->travel, 0};
        result.heading = 0;
    }
    return result;
}

/* Anywhere in the scene. */
static inline bool footing_is_uneven(const Footing *footing) {
    return ground_is_uneven(footing->surface->ground) || surface_has_solids(footing->surface);
}

/* Whether its height may jump near here. */
static inline bool footing_has_edges(const Footing *footing) {
    return footing->surface->ground->kind == GROUND_TILES || footing->solids_near;
}

/* Whether it may slope near here. */
static inline bool footing_is_curved(const Footing *footing) {
    return footing->surface->ground->kind == GROUND_MESH || footing->solids_near;
}

double footing_height(const Footing *footing, Vec2 point);

/* A leg's home under a body that stands there and faces `ahead`. */
static inline Vec2 footing_home(const Limb *limb, const RootState *body, Vec2 ahead) {
    return vec2_add(body->position, map_turned(ahead, limb->home));
}

/* The rise for each metre along a unit vector, over a span about the point, and no steeper than
 * legs can walk. */
double footing_slope(const Footing *footing, Vec2 point, Vec2 way, double span);

/* The least shift, of up to `reach`, that puts a sole on one tile or face with a margin all round.
 */
Vec2 footing_shift(const Footing *footing, Vec2 heel, Vec2 toe, double margin, double reach);

/* Whether there is only the level floor within a margin of a point, and it lies below that height.
 */
bool footing_is_floor_under(const Footing *footing, Vec2 point, double margin, double height);

/* The highest surface within a margin of a point. Where there are no edges, just its height. */
double footing_crest(const Footing *footing, Vec2 point, double margin);

#endif
