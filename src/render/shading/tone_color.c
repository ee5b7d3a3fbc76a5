#include "render/shading/tone_color.h"

#include "base/vec.h"

static float brightened(float channel, float gain, float lift) {
    return (float)lesser(channel * gain + lift, 1);
}

Color toon_color(Color color, double level) {
    if (level >= 0) {
        const Color lit = {brightened(color.red, 1.06F, 0.062F),
                           brightened(color.green, 1.07F, 0.062F),
                           brightened(color.blue, 1.05F, 0.062F), color.alpha};
        return color_mix(color, lit, level);
    }
    /* Each channel loses more the further it is below the strongest, which deepens the hue. The
     * greyer the colour, the more it takes of the sky's blue. */
    const float strongest =
        (float)greater(greater(color.red, color.green), greater(color.blue, 0.01));
    const float greyness = (float)lesser(lesser(color.red, color.green), color.blue) / strongest;
    const float gain = 0.56F + 0.07F * strongest;
    const Color shaded = {
        color.red * (gain + (0.23F - 0.08F * greyness) * color.red / strongest),
        color.green * (gain + 0.17F * color.green / strongest),
        color.blue * (gain + (0.19F + 0.03F * greyness) * color.blue / strongest) + 0.02F,
        color.alpha};
    return color_mix(color, shaded, -level);
}
