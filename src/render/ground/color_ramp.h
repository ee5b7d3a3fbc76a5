/* The colours of a mesh, from shade through sunlight to haze, as one run of narrow bands. */
#ifndef KINRENDER_RENDER_GROUND_COLOR_RAMP_H
#define KINRENDER_RENDER_GROUND_COLOR_RAMP_H

#include "render/ground/frame_context.h"

enum {
    RAMP_STOPS = 4
};

/* Colours at places that are measured in bands. */
typedef struct {
    Color colors[RAMP_STOPS];
    double places[RAMP_STOPS];
    double shaded, level, lit, haze;
} ColorRamp;

/* The roughness is how far the mesh's heights stray from their neighbours' mean, in metres. */
ColorRamp color_ramp_of(const FrameContext *context, double roughness);

/* For a tone as frame_context_tone gives it, under a share of haze. Never negative. */
static inline double color_ramp_place(const ColorRamp *ramp, double tone, double haze) {
    const double clear = mix(ramp->level, tone < 0 ? ramp->shaded : ramp->lit, fabs(tone));
    const double place = mix(clear, ramp->haze, haze);
    return place > 0 ? place : ramp->level;
}

Color color_ramp_color(const ColorRamp *ramp, double place);

#endif
