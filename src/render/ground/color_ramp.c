#include "render/ground/color_ramp.h"

/* The difference between neighbouring bands, in levels of a pixel. */
static const double BAND_LEVELS = 2;

/* On rough ground bands would be under so many pixels wide, where wider steps do not show. */
static const double ROUGH_BAND_PX = 0.6;
static const double ROUGH_BAND_LEVELS = 7;

/* A long ramp, such as from black ground to a white sky, takes wider steps instead. */
static const double MOST_BANDS = 80;

static double band_levels(const Stage *stage, double roughness) {
    const double cell = lesser(stage->ground->cell_x, stage->ground->cell_z);
    const double bend = lesser(roughness / cell, 1);
    const double cell_px = cell * camera_px_per_m(&stage->camera, stage->haze.scale);
    const double levels_per_px = bend * levels_between(stage->shaded, stage->lit) / cell_px;
    return isfinite(roughness) && levels_per_px > 0
               ? clamp(ROUGH_BAND_PX * levels_per_px, BAND_LEVELS, ROUGH_BAND_LEVELS)
               : BAND_LEVELS;
}

/* The haze stands at the end that it is nearer to, so that hazing only ever lowers contrast. */
Ramp ramp_of(const Stage *stage, double roughness) {
    Color haze =
        stage->haze.most > 0 && stage->haze.color.alpha == 1 ? stage->haze.color : stage->lit;
    haze.alpha = stage->level.alpha;
    const bool is_dark = levels_between(haze, stage->shaded) < levels_between(haze, stage->lit);
    Ramp ramp = is_dark ? (Ramp){.colors = {haze, stage->shaded, stage->level, stage->lit}}
                        : (Ramp){.colors = {stage->shaded, stage->level, stage->lit, haze}};
    double total = 0;
    for (int stop = 1; stop < RAMP_STOPS; stop++) {
        total += levels_between(ramp.colors[stop - 1], ramp.colors[stop]);
    }
    /* Each stop is in the middle of a band, so level ground and full haze have exact colours. */
    const double step = greater(band_levels(stage, roughness), total / MOST_BANDS);
    ramp.places[0] = 0.5;
    for (int stop = 1; stop < RAMP_STOPS; stop++) {
        const double levels = levels_between(ramp.colors[stop - 1], ramp.colors[stop]);
        ramp.places[stop] = ramp.places[stop - 1] + ceil(levels / step);
    }
    ramp.shaded = ramp.places[is_dark];
    ramp.level = ramp.places[is_dark + 1];
    ramp.lit = ramp.places[is_dark + 2];
    ramp.haze = ramp.places[is_dark ? 0 : RAMP_STOPS - 1];
    return ramp;
}

Color ramp_color(const Ramp *ramp, double place) {
    for (int stop = 1; stop < RAMP_STOPS; stop++) {
        if (place < ramp->places[stop]) {
            const double width = ramp->places[stop] - ramp->places[stop - 1];
            return color_mix(ramp->colors[stop - 1], ramp->colors[stop],
                             (place - ramp->places[stop - 1]) / width);
        }
    }
    return ramp->colors[RAMP_STOPS - 1];
}
