/* The air: the colour behind everything, and how much of it covers what lies at a depth. */
#ifndef KINRENDER_RENDER_GROUND_HAZE_H
#define KINRENDER_RENDER_GROUND_HAZE_H

#include "geom/camera.h"
#include "scene/scene.h"

typedef struct {
    Color color;  /* the background's, at the horizon */
    double start; /* the depth up to which the air is clear */
    double scale; /* the size of the view in metres, in which the haze's depths are measured */
    double most;  /* its share at the horizon; 0 with flat shading */
    double edge;  /* its share at the far edge of a mesh */
} Haze;

Haze haze_of(const Scene *scene, const Camera *camera);

/* From 0 to `most`. */
double haze_share(const Haze *haze, double depth);

/* The background where a row of the image crosses the middle. */
Color haze_background(const Scene *scene, const Camera *camera, double row_px);

#endif
