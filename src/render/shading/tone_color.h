/* The colour of a shape in shade and in light. */
#ifndef KINRENDER_RENDER_SHADING_TONE_COLOR_H
#define KINRENDER_RENDER_SHADING_TONE_COLOR_H

#include "base/color.h"

/* The level is -1 in shade, 0 for the colour itself and 1 in full light. Shade is cooler and more
 * saturated, and light is warmer. */
Color toon_color(Color color, double level);

#endif
