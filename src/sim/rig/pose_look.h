/* The colours and opacities of one frame. The renderer reads these, and not the scene's. */
#ifndef KINRENDER_SIM_RIG_POSE_LOOK_H
#define KINRENDER_SIM_RIG_POSE_LOOK_H

#include "base/color.h"
#include "base/vec.h"

typedef struct {
    Color color;   /* with the actor's tint, and the shape's opacity in its alpha */
    float opacity; /* the shape's own, which also thins its shadow */
} ShapeLook;

typedef struct {
    Color color;
    double opacity; /* with its fades and its weight; 0 while it is not shown */
    Vec3 point;     /* of a label that follows a marker or a point */
} CaptionLook;

typedef struct {
    Color top, bottom, ground; /* each only where the scene gives one */
    Color outline;
} SceneColors;

#endif
