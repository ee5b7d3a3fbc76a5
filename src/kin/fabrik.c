/* FABRIK drags a chain by its end to the target, then by its start back to the root, and repeats.
 * Alone it stalls on a straight chain, crawls near full reach, and crowds the bend into the last
 * links. So it works between two other steps:
 *
 * 1. A first guess. Each link has a tilt: its angle from the posed chord, as a vector across that
 *    chord. Shrinking all tilts lengthens the chord, up to full reach. Adding a smooth wave of
 *    tilt, the one most like the pose's own, shortens it. One number thus sets the chord's length
 *    to the target's distance, and the shortest rotation then lays it on the target.
 * 2. FABRIK's passes take up what the guess leaves, which is little but for a tightly coiled chain.
 * 3. A last pass from the root keeps each joint where the links beyond it can span the rest of the
 *    way. That ends on the target exactly. */
#include "kin/fabrik.h"

#include "base/affine.h"
#include "base/elementary.h"
#include "kin/two_link.h"

enum {
    WAVE_COUNT = 3,
    MAX_CURL_STEPS = 16,
    MAX_REFINEMENTS = 40,
    MAX_PASSES = 24
};

static const double TOLERANCE = 1e-10; /* of the chain's length */
static const double CURL_STEP_RAD = 0.2;
static const double STRAIGHT_RAD = 1e-4; /* a pose with less bend has no side of its own */

typedef struct {
    Vec3 *points;
    const double *lengths;
    size_t link_count;
    double reach;
    Vec3 axis;              /* of the posed chord */
    Vec3 waves[WAVE_COUNT]; /* how much of each wave a curl of 1 rad adds */
} FabrikChain;

/* A bend from -1 to 0 goes from straight to the pose. Above 0 it is a curl in radians. */
typedef struct {
    double bend;
    double excess; /* of the chord over the wanted distance */
} Trial;

static Vec3 tilt_of(Vec3 link, Vec3 axis) {
    const Vec3 across = vec3_across(link, axis);
    const double out = vec3_length(across);
    const double along = vec3_dot(link, axis);
    if (!(out > TOLERANCE * fabs(along))) {
        return vec3_scale(vec3_perpendicular(axis), along < 0 ? PI : 0);
    }
    return vec3_scale(across, exact_atan2(out, along) / out);
}

static Vec3 tilted(Vec3 axis, Vec3 tilt) {
    const double angle_rad = vec3_length(tilt);
    const SinCos angle = exact_sincos(angle_rad);
    return angle_rad > 0 ? vec3_add_scaled(vec3_scale(axis, angle.cos), tilt, angle.sin / angle_rad)
                         : axis;
}

/* The Legendre polynomials with a mean square of 1 along the chain: a C, an S and a W. */
static void waves_at(double share, double heights[WAVE_COUNT]) {
    const double x = 1 - 2 * share;
    heights[0] = sqrt(3) * x;
    heights[1] = sqrt(5) * (1.5 * x * x - 0.5);
    heights[2] = sqrt(7) * (2.5 * x * x - 1.5) * x;
}

static void find_waves(FabrikChain *chain) {
    double travelled = 0;
    for (size_t i = 0; i < chain->link_count; i++) {
        const double length = chain->lengths[i];
        const Vec3 tilt = tilt_of(vec3_sub(chain->points[i + 1], chain->points[i]), chain->axis);
        double heights[WAVE_COUNT];
        waves_at((travelled + 0.5 * length) / chain->reach, heights);
        for (int k = 0; k < WAVE_COUNT; k++) {
            chain->waves[k] =
                vec3_add_scaled(chain->waves[k], tilt, heights[k] * length / chain->reach);
        }
        travelled += length;
    }
    double square = 0;
    for (int k = 0; k < WAVE_COUNT; k++) {
        square += vec3_dot(chain->waves[k], chain->waves[k]);
    }
    const bool is_straight = sqrt(square) < STRAIGHT_RAD;
    for (int k = 0; k < WAVE_COUNT; k++) {
        chain->waves[k] = vec3_scale(chain->waves[k], is_straight ? 0 : 1 / sqrt(square));
    }
    if (is_straight) {
        chain->waves[0] = vec3_perpendicular(chain->axis);
    }
}

/* The chord of the chain at a bend. Unless `bent` is NULL it gains the points after the root, as
 * offsets from it; they may overwrite the posed ones. */
static Vec3 bent_chord(const FabrikChain *chain, double bend, Vec3 *bent) {
    Vec3 chord = {0, 0, 0};
    Vec3 posed = chain->points[0];
    double travelled = 0;
    for (size_t i = 0; i < chain->link_count; i++) {
        const double length = chain->lengths[i];
        Vec3 tilt = tilt_of(vec3_sub(chain->points[i + 1], posed), chain->axis);
        posed = chain->points[i + 1];
        if (bend < 0) {
            tilt = vec3_scale(tilt, 1 + bend);
        } else {
            double heights[WAVE_COUNT];
            waves_at((travelled + 0.5 * length) / chain->reach, heights);
            for (int k = 0; k < WAVE_COUNT; k++) {
                tilt = vec3_add_scaled(tilt, chain->waves[k], bend * heights[k]);
            }
        }
        chord = vec3_add_scaled(chord, tilted(chain->axis, tilt), length);
        travelled += length;
        if (bent != NULL) {
            bent[i + 1] = chord;
        }
    }
    return chord;
}

static Trial try_bend(const FabrikChain *chain, double bend, double distance) {
    return (Trial){bend, vec3_length(bent_chord(chain, bend, NULL)) - distance};
}

/* False position between trials on either side, halving a stale end so that both close in. */
static double refine_bend(const FabrikChain *chain, Trial older, Trial newer, double distance) {
    for (int i = 0; i < MAX_REFINEMENTS && fabs(newer.excess) > TOLERANCE * chain->reach; i++) {
        const double share = newer.excess / (newer.excess - older.excess);
        const Trial next = try_bend(chain, mix(newer.bend, older.bend, share), distance);
        if ((next.excess < 0) != (newer.excess < 0)) {
            older = newer;
        } else {
            older.excess *= 0.5;
        }
        newer = next;
    }
    return newer.bend;
}

/* The least bend that gives the distance. Curling stops short of the shortest chord, near which a
 * small move of the target would ask for a great change of bend. */
static double find_bend(const FabrikChain *chain, double distance) {
    Trial last = try_bend(chain, 0, distance);
    if (last.excess <= TOLERANCE * chain->reach) {
        return refine_bend(chain, (Trial){-1, chain->reach - distance}, last, distance);
    }
    Trial next = try_bend(chain, CURL_STEP_RAD, distance);
    for (int step = 2; step <= MAX_CURL_STEPS; step++) {
        const Trial ahead = try_bend(chain, step * CURL_STEP_RAD, distance);
        if (ahead.excess >= next.excess) {
            break;
        }
        if (next.excess <= 0) {
            return refine_bend(chain, last, next, distance);
        }
        last = next;
        next = ahead;
    }
    return last.bend;
}

static void guess(FabrikChain *chain, Vec3 direction, double distance) {
    find_waves(chain);
    const Vec3 chord = bent_chord(chain, find_bend(chain, distance), chain->points);
    const Affine level = affine_rotation_between(vec3_unit_or(chord, chain->axis), chain->axis);
    const Affine swing = affine_rotation_between(chain->axis, direction);
    Affine place = affine_multiply(&swing, &level);
    place.origin = chain->points[0];
    for (size_t i = 1; i <= chain->link_count; i++) {
        chain->points[i] = affine_point(&place, chain->points[i]);
    }
}

static Vec3 dragged(const FabrikChain *chain, Vec3 point, Vec3 leader, double length) {
    return vec3_add_scaled(leader, vec3_unit_or(vec3_sub(point, leader), chain->axis), length);
}

static void reach_both_ways(const FabrikChain *chain, Vec3 target) {
    Vec3 *points = chain->points;
    points[chain->link_count] = target;
    for (size_t i = chain->link_count - 1; i > 0; i--) {
        points[i] = dragged(chain, points[i], points[i + 1], chain->lengths[i]);
    }
    for (size_t i = 0; i < chain->link_count; i++) {
        points[i + 1] = dragged(chain, points[i + 1], points[i], chain->lengths[i]);
    }
}

static double longest_of(const double *lengths, size_t count) {
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        longest = greater(longest, lengths[i]);
    }
    return longest;
}

/* Links span any distance from their sum down to what the others leave of the longest. */
static void close_exactly(const FabrikChain *chain, Vec3 target) {
    Vec3 *points = chain->points;
    double beyond = chain->reach;
    double longest = chain->reach; /* an upper bound, tightened only when it matters */
    for (size_t i = 0; i < chain->link_count; i++) {
        const double length = chain->lengths[i];
        beyond = i + 1 < chain->link_count ? greater(beyond - length, 0) : 0;
        if (2 * longest > beyond) {
            longest = longest_of(chain->lengths + i + 1, chain->link_count - i - 1);
        }
        points[i + 1] = dragged(chain, points[i + 1], points[i], length);
        const double left = vec3_distance(points[i + 1], target);
        const double spanned = clamp(left, 2 * longest - beyond, beyond);
        if (fabs(spanned - left) > TOLERANCE * chain->reach) {
            const Vec3 middle =
                two_link_solve(points[i], target, points[i + 1], length, spanned).middle;
            points[i + 1] = middle;
        }
    }
}

bool fabrik_solve(Vec3 *points, const double *lengths, size_t link_count, Vec3 target) {
    FabrikChain chain = {.points = points, .lengths = lengths, .link_count = link_count};
    for (size_t i = 0; i < link_count; i++) {
        chain.reach += lengths[i];
    }
    const Vec3 root = points[0];
    chain.axis = vec3_unit_or(vec3_sub(points[link_count], root), (Vec3){1, 0, 0});
    const Vec3 direction = vec3_unit_or(vec3_sub(target, root), chain.axis);
    const double wanted = vec3_distance(target, root);
    const double distance =
        clamp(wanted, 2 * longest_of(lengths, link_count) - chain.reach, chain.reach);
    const double tolerance = TOLERANCE * chain.reach;

    if (distance < chain.reach) {
        const Vec3 goal = vec3_add_scaled(root, direction, distance);
        guess(&chain, direction, distance);
        for (int i = 0; i < MAX_PASSES && vec3_distance(points[link_count], goal) > tolerance;
             i++) {
            reach_both_ways(&chain, goal);
        }
        close_exactly(&chain, goal);
    } else {
        for (size_t i = 0; i < link_count; i++) {
            points[i + 1] = vec3_add_scaled(points[i], direction, lengths[i]);
        }
    }
    return fabs(wanted - distance) <= tolerance;
}
