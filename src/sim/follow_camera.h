/* The camera's motion: a smooth point that travels with the action, and the view from it. */
#ifndef KINRENDER_SIM_FOLLOW_CAMERA_H
#define KINRENDER_SIM_FOLLOW_CAMERA_H

#include "sim/figure.h"
#include "sim/sim.h"

typedef struct {
    bool is_needed;
    Spring once[3], twice[3];
    Vec3 before, after; /* the point at the latest two steps */
} Dolly;

/* Whether an automatic camera travels with this actor, and keeps it in view when it does. */
bool dolly_attends(const Scene *scene, int32_t actor);

Dolly dolly_start(const Scene *scene);

/* How many steps of the routes it must know at the start. */
int64_t dolly_foresight(const Dolly *dolly, const World *world);

/* Called for every step in turn, from 0. */
void dolly_step(Dolly *dolly, World *world, const Timeline *timeline, int64_t step);

/* What a travelling automatic camera is placed from: the scene's target, or else the point. The
 * evaluator stands at the instant, for this and the next. */
Vec3 dolly_focus(const Dolly *dolly, World *world, Instant instant);

/* False, with an error, when the lens makes no picture at this time. */
bool dolly_camera(const Dolly *dolly, World *world, const Framing *framing, Instant instant,
                  Camera *camera, Diagnostics *diags);

#endif
