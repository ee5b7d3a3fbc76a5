#include "render/ground/color_ramp.h"

/* The difference between neighbouring bands, in levels of a pixel. */
static const double BAND_LEVELS = 2;

/* On rough ground bands would be under so many pixels wide, where wider steps do not show. */
static const double ROUGH_BAND_PX = 0.6;
static const double ROUGH_BAND_LEVELS = 7;

/* A long ramp, such as from black ground to a white sky, takes wider steps instead. */
static const double MOST_BANDS = 80;

static double band_levels(const FrameContext *context, double roughness) {
    const double cell = lesser(context->ground->cell_x, context->ground->cell_z);
    const double bend = lesser(roughness / cell, 1);
    const double cell_px = cell * camera_px_per_m(&context->camera, context->haze.scale);
    const double levels_per_px = bend * levels_between(context->shaded, context->lit) / cell_px;
    return isfinite(roughness) && levels_per_px > 0
               ? clamp(ROUGH_BAND_PX * levels_per_px, BAND_LEVELS, ROUGH_BAND_LEVELS)
               : BAND_LEVELS;
}

/* The haze stands at the end that it is nearer to, so that hazing only ever lowers contrast. */
ColorRamp color_ramp_of(const FrameContext *context, double roughness) {
    Color haze = context->haze.most > 0 && context->haze.color.alpha == 1 ? context->haze.color
                                                                          : context->lit;
    haze.alpha = context->level.alpha;
    const bool is_dark = levels_between(haze, context->shaded) < levels_between(haze, context->lit);
    ColorRamp ramp =
        is_dark ? (ColorRamp){.colors = {haze, context->shaded, context->level, context->lit}}
                : (ColorRamp){.colors = {context->shaded, context->level, context->lit, haze}};
    double total = 0;
    for (int stop = 1; stop < RAMP_STOPS; stop++) {
        total += levels_between(ramp.colors[stop - 1], ramp.colors[stop]);
    }
    /* Each stop is in the middle of a band, so level ground and full haze have exact colours. */
    const double step = greater(band_levels(context, roughness), total / MOST_BANDS);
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

Color color_ramp_color(const ColorRamp *ramp, double place) {
    for (int stop = 1; stop < RAMP_STOPS; stop++) {
        if (place < ramp->places[stop]) {
            const double width = ramp->places[stop] - ramp->places[stop - 1];
            return color_mix(ramp->colors[stop - 1], ramp->colors[stop],
                             (place - ramp->places[stop - 1]) / width);
        }
    }
    return ramp->colors[RAMP_STOPS - 1];
}
