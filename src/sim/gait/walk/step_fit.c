#include "sim/gait/walk/step_fit.h"

enum {
    SAMPLES = 80,
    MARGIN_SAMPLES = 1,
    WORST_MISS = 10, /* samples */
    HASTES = 12
};

/* Shares of the leg's length: between samples of the ground, and the least kink that is an edge. */
static const double SPACING = 0.04;
static const double LEAST_KINK = 0.02;

static const double SIGHT_STRIDES = 1.6;
static const double HASTE_STEP = 0.04;
static const double LEAST_HASTE = 0.92;

/* In squared samples of miss, for doubling the pace. */
static const double HASTE_COST = 100;

/* Marks the samples at which a heel would put its sole near an edge. False for none. */
static bool find_edges(const Rig *rig, const Footing *footing, const RootState *body,
                       bool is_barred[SAMPLES]) {
    const double spacing = SPACING * rig->leg_length;
    const Vec2 ahead = heading_direction(body->heading);
    const int sole = (int)lesser(rig->limbs[0].sole_length / spacing, SAMPLES);
    double heights[SAMPLES];
    bool has_edge = false;
    for (int i = 0; i < SAMPLES; i++) {
        heights[i] = footing_height(footing, vec2_add_scaled(body->position, ahead, i * spacing));
        if (i < 2 ||
            fabs(heights[i] - 2 * heights[i - 1] + heights[i - 2]) < LEAST_KINK * rig->leg_length) {
            continue;
        }
        has_edge = true;
        for (int heel = i - 1 + MARGIN_SAMPLES; heel >= 0 && heel >= i - 1 - sole - MARGIN_SAMPLES;
             heel--) {
            is_barred[heel] = true;
        }
    }
    return has_edge;
}

/* By how many samples a heel must move from there. */
static int miss_at(const bool is_barred[SAMPLES], int heel) {
    int miss = 0;
    while (miss < WORST_MISS && heel - miss >= 0 && heel + miss < SAMPLES &&
           is_barred[heel - miss] && is_barred[heel + miss]) {
        miss++;
    }
    return miss;
}

static double cost_of_prints(const Styles *styles, const RootState *body, double stride_m,
                             const bool is_barred[SAMPLES]) {
    const Rig *rig = styles->rig;
    const double home =
        body->gait.stance * (0.5 - ROLL_SHIFT * style_roll_share(&styles->items[0]));
    double cost = 0;
    for (const Limb *limb = rig->limbs; limb < rig->limbs + rig->limb_count; limb++) {
        const double next = limb->phase + home - body->strides;
        for (int later = 0; next - floor(next) + later < SIGHT_STRIDES; later++) {
            const double away = (next - floor(next) + later) * stride_m + limb->home.x;
            const double heel = clamp(away / (SPACING * rig->leg_length) + 0.5, 0, SAMPLES);
            const int miss = miss_at(is_barred, (int)heel);
            cost += miss * miss;
        }
    }
    return cost;
}

/* On a flight of short treads no place is better than another. */
static bool has_room(const bool is_barred[SAMPLES]) {
    int run = 0;
    for (int i = 0; i < SAMPLES && run <= 2 * WORST_MISS; i++) {
        run = is_barred[i] ? run + 1 : 0;
    }
    return run <= 2 * WORST_MISS;
}

double step_fit_haste(const Styles *styles, const Footing *footing, const RootState *body,
                      double stride_m) {
    bool is_barred[SAMPLES] = {false};
    if (!footing->solids_near || !find_edges(styles->rig, footing, body, is_barred) ||
        !has_room(is_barred)) {
        return 1;
    }
    double best = 1;
    double least = INFINITY;
    for (int i = 0; i < HASTES; i++) {
        const double haste = LEAST_HASTE + i * HASTE_STEP;
        const double cost = cost_of_prints(styles, body, stride_m / haste, is_barred) +
                            HASTE_COST * (haste - 1) * (haste - 1);
        best = cost < least ? haste : best;
        least = lesser(cost, least);
    }
    return best;
}
