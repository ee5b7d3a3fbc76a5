/* A number that is not finite stops the run, and is named with its joint and time. */
#ifndef KINRENDER_SIM_FINITE_H
#define KINRENDER_SIM_FINITE_H

#include "sim/rig/pose.h"

typedef struct {
    int32_t actor; /* NONE when all is finite */
    int32_t joint; /* NONE for a shape in the actor's own frame */
    bool is_shape;
} NotFinite;

/* The first such joint of an actor that is posed, or else its first such shape. */
NotFinite pose_find_not_finite(const Scene *scene, const Pose *pose, int32_t index);

/* Returns false. */
bool not_finite_report(const Scene *scene, NotFinite found, double time_s, Diagnostics *diags);

#endif
