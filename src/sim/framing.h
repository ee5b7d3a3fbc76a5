/* Automatic framing: takes in every pose in turn, and keeps only how far the action reaches
 * towards each side of the view. */
#ifndef KINRENDER_SIM_FRAMING_H
#define KINRENDER_SIM_FRAMING_H

#include "sim/sim.h"

enum {
    FRAMING_SIDES = 6
}; /* right, left, top, bottom, far, near */

typedef struct {
    double reach[FRAMING_SIDES];
} Envelope;

typedef struct {
    bool has_view;
    bool has_moved; /* the focus has left where it was first */
    Vec3 first_focus;
    Vec3 right, up, ahead;
    Vec2 slope; /* of the view's sides: the half-width and half-height at a depth of 1 */
    Vec3 normals[FRAMING_SIDES];
    Envelope still;      /* of everything, in world space */
    Envelope travelling; /* of the actors attended to, about the focus */
} Framer;

/* A zeroed Framer has seen nothing. */
void framer_take(Framer *framer, const Scene *scene, const Pose *pose, Vec3 focus);
Framing framer_finish(const Framer *framer, const Scene *scene);

#endif
