/* The chain's span falls as its factor k grows, at first as k^2. So the solver looks for k^2, in
 * which the span is nearly a straight line, by false position within a bracket. The Illinois rule
 * halves the error at an end that stays, which keeps both ends closing in. */
#include "kin/fold.h"

#include "base/elementary.h"

#include <stddef.h>

enum {
    MOST_TRIES = 40
};

static const double SHARPEST_FOLD = 2.95; /* radians */
static const double NEAR_ENOUGH = 1e-11;  /* of the chain's length */

double fold_sharpest(const FoldingChain *chain) {
    double sharpest = 0;
    for (int32_t i = 1; i < chain->links; i++) {
        sharpest = greater(sharpest, fabs(chain->folds[i]));
    }
    return sharpest;
}

/* The end in the chain's plane, with the first bone along x. Unless it is NULL, `points` gets every
 * bone's end in its x and y. */
static Vec2 lay_out(const FoldingChain *chain, double factor, Vec3 *points) {
    Vec2 end = {0, 0};
    double angle = 0;
    for (int32_t i = 0; i < chain->links; i++) {
        angle += factor * chain->folds[i];
        const SinCos way = i == 0 ? (SinCos){.cos = 1} : exact_sincos(angle);
        end = vec2_add_scaled(end, (Vec2){way.cos, way.sin}, chain->bones[i]);
        if (points != NULL) {
            points[i + 1] = (Vec3){end.x, end.y, 0};
        }
    }
    return end;
}

double fold_span(const FoldingChain *chain, double factor) {
    return vec2_length(lay_out(chain, factor, NULL));
}

/* No bone may turn back on any other, or the span would grow again. */
static double greatest_factor(const FoldingChain *chain) {
    double angle = 0;
    double least = 0;
    double most = 0;
    for (int32_t i = 1; i < chain->links; i++) {
        angle += chain->folds[i];
        least = lesser(least, angle);
        most = greater(most, angle);
    }
    return SHARPEST_FOLD / (most - least);
}

static double factor_for(const FoldingChain *chain, double span) {
    const double tightest = greatest_factor(chain);
    const double length = fold_span(chain, 0);
    double squares[2] = {0, tightest * tightest};
    double errors[2] = {length - span, fold_span(chain, tightest) - span};
    if (!(errors[0] > 0) || !(errors[1] < 0)) {
        return errors[0] > 0 ? tightest : 0;
    }
    double factor = 0;
    int moved = -1;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
        const double square = mix(squares[0], squares[1], errors[0] / (errors[0] - errors[1]));
        factor = sqrt(square);
        const double error = fold_span(chain, factor) - span;
        if (fabs(error) < NEAR_ENOUGH * length) {
            break;
        }
        const int end = error < 0;
        errors[1 - end] /= end == moved ? 2 : 1;
        squares[end] = square;
        errors[end] = error;
        moved = end;
    }
    return factor;
}

void fold_solve(const FoldingChain *chain, Vec3 target, Vec3 pole, Vec3 *points) {
    const Vec3 root = points[0];
    const Vec3 to_target = vec3_sub(target, root);
    const Vec3 axis = vec3_unit_or(to_target, (Vec3){0, -1, 0});
    const Vec3 side =
        vec3_unit_or(vec3_across(vec3_sub(pole, root), axis), vec3_perpendicular(axis));
    const Vec2 end = lay_out(chain, factor_for(chain, vec3_length(to_target)), points);
    const Vec2 line = vec2_unit_or(end, (Vec2){1, 0});
    for (int32_t i = 1; i <= chain->links; i++) {
        const Vec2 flat = {points[i].x, points[i].y};
        points[i] = vec3_add_scaled(vec3_add_scaled(root, axis, vec2_dot(line, flat)), side,
                                    vec2_cross(line, flat));
    }
}
