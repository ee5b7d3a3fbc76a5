/* The outline of the ground that has been passed so far, going outwards from the camera. The ground
 * is one sheet, so it hides all that lies between the outline's foot and its top.
 *
 * It is kept in the image of a level camera, where each column is one direction on the map. */
#ifndef KINRENDER_RENDER_GROUND_SKYLINE_H
#define KINRENDER_RENDER_GROUND_SKYLINE_H

#include "geom/camera.h"

enum {
    SKYLINE_COLUMNS = 1024
};

typedef struct {
    Vec3 eye, right, ahead; /* the last two are level, and `right` is scaled to give columns */
    float margin;
    bool has_foot;
    float tops[SKYLINE_COLUMNS], feet[SKYLINE_COLUMNS];
} Skyline;

/* The column is negative for a point that the skyline does not span. */
typedef struct {
    float column, height;
} SkylinePoint;

typedef enum {
    SKYLINE_ANY_SIDE,   /* either side of a cell may show */
    SKYLINE_UPPER_SIDE, /* its underside is hidden */
    SKYLINE_NO_SIDE
} SkylineSight;

/* For a perspective camera. One that stands over the ground cannot look under it: it has no foot.
 */
void skyline_start(Skyline *skyline, const Camera *camera, bool has_foot);

SkylinePoint skyline_point(const Skyline *skyline, Vec3 point_world);

/* Adds a cell with these corners, in order around it, and tells what may show of it. */
SkylineSight skyline_pass(Skyline *skyline, const SkylinePoint corners[4]);

#endif
