#include "sim/gait/footing.h"

enum {
    SHIFT_TRIES = 12
};

static const double STEEPEST_SLOPE = 0.6;

static const double BRIDGE_COST = 3;
static const double EDGE_COST = 12;

static const Ground LEVEL = {.kind = GROUND_FLOOR};

const Ground *footing_ground(const World *world, int32_t actor) {
    return world->rigs[actor].is_carried ? &LEVEL : &world->scene->ground;
}

RootState footing_root_state(const Rig *rig, const RootState *root_state) {
    RootState result = *root_state;
    if (rig->stays) {
        result.position = (Vec2){root_state->travel, 0};
        result.heading = 0;
    }
    return result;
}

double footing_slope(const Ground *ground, Vec2 point, Vec2 way, double span) {
    const double rise = footing_height(ground, vec2_add_scaled(point, way, span / 2)) -
                        footing_height(ground, vec2_add_scaled(point, way, -span / 2));
    return clamp(rise / span, -STEEPEST_SLOPE, STEEPEST_SLOPE);
}

static Vec2 corner_of(Vec2 point, double margin, int corner) {
    return vec2_add(point,
                    (Vec2){corner % 2 == 0 ? margin : -margin, corner < 2 ? margin : -margin});
}

/* How far the ground within a margin of a point strays from its level. */
static double roughness(const Ground *ground, Vec2 point, double margin) {
    const double level = footing_height(ground, point);
    double worst = 0;
    for (int corner = 0; corner < 4; corner++) {
        worst =
            greater(worst, fabs(footing_height(ground, corner_of(point, margin, corner)) - level));
    }
    return worst;
}

/* 0 for a sole that lies well within one level. One that bridges two tiles is worse than one that
 * is near an edge, and worst is an end that could slip off its tile. */
static double unevenness(const Ground *ground, Vec2 heel, Vec2 toe, double margin) {
    const double level = footing_height(ground, heel);
    const double bridged = greater(fabs(footing_height(ground, toe) - level),
                                   fabs(footing_height(ground, vec2_mix(heel, toe, 0.5)) - level));
    const double near_edge = roughness(ground, heel, margin) + roughness(ground, toe, margin);
    if (near_edge == 0) {
        return BRIDGE_COST * bridged;
    }
    const double on_edge = roughness(ground, heel, margin / 2) + roughness(ground, toe, margin / 2);
    return near_edge + BRIDGE_COST * bridged + EDGE_COST * on_edge;
}

Vec2 footing_shift(const Ground *ground, Vec2 heel, Vec2 toe, double margin, double reach) {
    static const Vec2 WAYS[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    Vec2 best = {0, 0};
    if (ground->kind != GROUND_TILES) {
        return best;
    }
    margin = lesser(margin, lesser(ground->cell_x, ground->cell_z) / 6);
    double least = unevenness(ground, heel, toe, margin);
    for (int attempt = 1; attempt <= SHIFT_TRIES && least > 0; attempt++) {
        for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
            const Vec2 shift = vec2_scale(WAYS[way], reach * attempt / SHIFT_TRIES);
            const double found =
                unevenness(ground, vec2_add(heel, shift), vec2_add(toe, shift), margin);
            if (found < least) {
                least = found;
                best = shift;
            }
        }
    }
    return best;
}

double footing_crest(const Ground *ground, Vec2 point, double margin) {
    double highest = footing_height(ground, point);
    for (int corner = 0; ground->kind == GROUND_TILES && corner < 4; corner++) {
        highest = greater(highest, footing_height(ground, corner_of(point, margin, corner)));
    }
    return highest;
}
