/* The viewport. View space has x to the right, y up and z, the depth, ahead of the camera. */
#ifndef KINRENDER_GEOM_CAMERA_H
#define KINRENDER_GEOM_CAMERA_H

#include "geom/solid.h"

/* Geometry nearer than this is clipped. */
#define CAMERA_NEAR_M 0.01

typedef struct {
    Vec3 eye, right, up, ahead; /* in world space; the last three are unit vectors */
    double focal;               /* in image widths */
    double ortho_width;         /* metres across a parallel view; 0 for perspective */
    double subject_distance;    /* from the eye to what it looks at: haze starts beyond it */
    int width, height;
} Camera;

/* Sets the eye, the axes and the subject distance. Straight down has -z at the top. */
void camera_aim(Camera *camera, Vec3 eye, Vec3 target);

Vec3 camera_to_view(const Camera *camera, Vec3 point_world);

/* False for a point behind the near plane. */
bool camera_project(const Camera *camera, Vec3 point_world, Vec2 *point_px);

/* The ray through a point of the image, scaled so that its distance is the depth. */
Ray camera_ray(const Camera *camera, Vec2 point_px);

#endif
