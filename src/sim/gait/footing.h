/* The surface that a gait walks on: where a foot can stand, and what it must clear. */
#ifndef KINRENDER_SIM_GAIT_FOOTING_H
#define KINRENDER_SIM_GAIT_FOOTING_H

#include "sim/rig/world.h"

/* A walker that stays in place, or stands at an exact height, is solved on a level plane at 0, and
 * carried to its place afterwards. */
const Ground *footing_ground(const World *world, int32_t actor);

/* Its progress over that ground: along +x from the origin, for one that stays in place. */
RootState footing_root_state(const Rig *rig, const RootState *root_state);

static inline bool footing_is_uneven(const Ground *ground) {
    return ground->kind == GROUND_MESH || ground->kind == GROUND_TILES;
}

static inline double footing_height(const Ground *ground, Vec2 point) {
    return ground_height(ground, point.x, point.y);
}

/* A leg's home under a body that stands there and faces `ahead`. */
static inline Vec2 footing_home(const Limb *limb, const RootState *body, Vec2 ahead) {
    return vec2_add(body->position, map_turned(ahead, limb->home));
}

/* The rise for each metre along a unit vector, over a span about the point, and no steeper than
 * legs can walk. */
double footing_slope(const Ground *ground, Vec2 point, Vec2 way, double span);

/* The least shift, of up to `reach`, that puts a sole on one tile with a margin all round. */
Vec2 footing_shift(const Ground *ground, Vec2 heel, Vec2 toe, double margin, double reach);

/* The highest ground within a margin of a point. On smooth ground, just its height. */
double footing_crest(const Ground *ground, Vec2 point, double margin);

#endif
