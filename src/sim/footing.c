#include "sim/footing.h"

enum {
    SHIFT_TRIES = 12,
    ARC_TIGHTENINGS = 12
};

static const Ground LEVEL = {.kind = GROUND_FLOOR};

const Ground *footing_ground(const World *world, int32_t actor) {
    const bool is_carried =
        world->rigs[actor].stays || world->scene->actors.items[actor].at_exact_height;
    return is_carried ? &LEVEL : &world->scene->ground;
}

Bearing footing_bearing(const Rig *rig, const Bearing *bearing) {
    Bearing result = *bearing;
    if (rig->stays) {
        result.position = (Vec2){bearing->travel, 0};
        result.heading = 0;
    }
    return result;
}

/* How far the ground within a margin of the sole strays from the heel's level. */
static double unevenness(const Ground *ground, Vec2 heel, Vec2 toe, double margin) {
    const double level = footing_height(ground, heel);
    double worst = 0;
    for (int corner = 0; corner < 8; corner++) {
        const Vec2 offset = {(corner & 1) != 0 ? margin : -margin,
                             (corner & 2) != 0 ? margin : -margin};
        const Vec2 probe = vec2_add((corner & 4) != 0 ? toe : heel, offset);
        worst = greater(worst, fabs(footing_height(ground, probe) - level));
    }
    return worst;
}

Vec2 footing_shift(const Ground *ground, Vec2 heel, Vec2 toe, double margin, double reach) {
    static const Vec2 WAYS[] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    Vec2 best = {0, 0};
    if (ground->kind != GROUND_TILES) {
        return best;
    }
    margin = lesser(margin, lesser(ground->cell_x, ground->cell_z) / 8);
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
        const Vec2 offset = {(corner & 1) != 0 ? margin : -margin,
                             (corner & 2) != 0 ? margin : -margin};
        highest = greater(highest, footing_height(ground, vec2_add(point, offset)));
    }
    return highest;
}

/* The arc is a quadratic B-spline, whose control k weighs most at (k - 1/2) / ARC_SPANS. It never
 * dips under the least of the controls that shape it, so each takes the greatest need within its
 * reach. The two at either end stay 0, and hollows between the rest are drawn tight like a rope. */
Arc arc_over(const double *needed) {
    Arc arc = {{0}};
    for (int k = 2; k < ARC_SPANS; k++) {
        for (int moment = k - 2; moment <= k + 1; moment++) {
            arc.controls[k] = greater(arc.controls[k], needed[moment]);
        }
    }
    for (int pass = 0; pass < ARC_TIGHTENINGS; pass++) {
        const Arc slack = arc;
        for (int k = 2; k < ARC_SPANS; k++) {
            arc.controls[k] =
                greater(slack.controls[k], (slack.controls[k - 1] + slack.controls[k + 1]) / 2);
        }
    }
    return arc;
}

double arc_at(const Arc *arc, double progress) {
    const double along = progress > 0 ? lesser(progress, 1) * ARC_SPANS : 0;
    const int span = along < ARC_SPANS ? (int)along : ARC_SPANS - 1;
    const double share = along - span;
    const double *control = arc->controls + span;
    return control[1] + (control[0] - control[1]) * (1 - share) * (1 - share) / 2 +
           (control[2] - control[1]) * share * share / 2;
}
