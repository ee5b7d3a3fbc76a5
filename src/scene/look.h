/* What of the picture may change with time: colours and opacities.
 *
 * A colour that changes has `channels`: its red, green, blue and alpha as four values, each within
 * 0 to 1. They are NULL for a constant one. The plain Color beside them is what they give at the
 * start. */
#ifndef KINRENDER_SCENE_LOOK_H
#define KINRENDER_SCENE_LOOK_H

#include "base/color.h"
#include "lang/expr.h"

enum {
    COLOR_CHANNELS = 4
};

/* Zeroed, it leaves the actor as its shapes are. */
typedef struct {
    const Value *opacity; /* from 0 to 1, or NULL */
    bool has_tint;        /* its shapes have already taken the colour */
    Color tint;
    const Value *tint_channels;
} ActorLook;

typedef struct {
    const Value *top_channels, *bottom_channels; /* of the background */
    const Value *ground_channels;
    double outline_px; /* round each actor, in the rendered image; 0 for none */
    Color outline_color;
    const Value *outline_channels;
} SceneLook;

typedef struct {
    bool skeleton, trails, contacts, targets, axes, names;
} Overlays;

static inline Color color_get(Evaluator *values, Color constant, const Value *channels) {
    if (channels == NULL) {
        return constant;
    }
    Color color;
    color.red = (float)value_get(values, channels[0]);
    color.green = (float)value_get(values, channels[1]);
    color.blue = (float)value_get(values, channels[2]);
    color.alpha = (float)value_get(values, channels[3]);
    return color;
}

static inline double opacity_get(Evaluator *values, const Value *opacity) {
    return opacity != NULL ? value_get(values, *opacity) : 1;
}

#endif
