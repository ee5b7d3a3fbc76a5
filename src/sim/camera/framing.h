/* Automatic framing: takes in every pose in turn, and keeps only how far the action reaches
 * towards each side of the view. */
#ifndef KINRENDER_SIM_CAMERA_FRAMING_H
#define KINRENDER_SIM_CAMERA_FRAMING_H

#include "sim/rig/pose.h"
#include "sim/survey_result.h"

enum {
    FRAMING_SIDES = 6, /* right, left, top, bottom, far, near */
    FRAMING_RANGES = 40
};

typedef struct {
    double reach[FRAMING_SIDES];
} ViewExtents;

typedef struct {
    int32_t shot;               /* set by the caller: the one that it frames */
    double least_elevation_deg; /* likewise */
    double elevation_deg;
    double skyline[FRAMING_RANGES]; /* the ground's steepest rise from the focus to each range */
    bool has_view;
    bool has_moved; /* the focus has left where it was first */
    Vec3 first_focus;
    Vec3 right, up, ahead;
    Vec2 slope; /* of the view's sides: the half-width and half-height at a depth of 1 */
    Vec3 normals[FRAMING_SIDES];
    ViewExtents still;      /* of everything, in world space */
    ViewExtents travelling; /* of the actors attended to, about the focus */
} Framer;

/* Before the first pose, it takes the place of the automatic direction. */
void framer_look_along(Framer *framer, const Camera *camera);

/* A zeroed Framer has seen nothing. */
void framer_take(Framer *framer, const Scene *scene, const Pose *pose, Vec3 focus);
Framing framer_finish(const Framer *framer, const Scene *scene);

/* The elevation from which no hill between would hide the action. If that is more than the
 * framer's own, the shot should be framed again from there. */
double framer_clear_elevation(const Framer *framer, const Framing *framing);

#endif
