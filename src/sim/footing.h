/* The surface that a gait walks on: where a foot can stand, and how a swing clears what is between.
 */
#ifndef KINRENDER_SIM_FOOTING_H
#define KINRENDER_SIM_FOOTING_H

#include "sim/world.h"

/* A walker that stays in place, or stands at an exact height, is solved on a level plane at 0, and
 * carried to its place afterwards. */
const Ground *footing_ground(const World *world, int32_t actor);

/* Its progress over that ground: along +x from the origin, for one that stays in place. */
Bearing footing_bearing(const Rig *rig, const Bearing *bearing);

static inline double footing_height(const Ground *ground, Vec2 point) {
    return ground_height(ground, point.x, point.y);
}

/* The least shift, of up to `reach`, that puts a sole on one tile with a margin all round. */
Vec2 footing_shift(const Ground *ground, Vec2 heel, Vec2 toe, double margin, double reach);

/* The highest ground within a margin of a point. On smooth ground, just its height. */
double footing_crest(const Ground *ground, Vec2 point, double margin);

enum {
    ARC_SPANS = 20
};

/* Extra height over a swing, smooth, and 0 at both ends. */
typedef struct {
    double controls[ARC_SPANS + 2];
} Arc;

/* The lowest such arc over the heights needed at ARC_SPANS + 1 even moments of the swing. */
Arc arc_over(const double *needed);
double arc_at(const Arc *arc, double progress);

/* Rises from 0 to 1 and falls again, with no jump in speed at either end. */
static inline double swing_bump(double progress) {
    const double parabola = greater(4 * progress * (1 - progress), 0);
    return parabola * sqrt(parabola);
}

#endif
