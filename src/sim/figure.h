/* One actor's joints, posed between two steps by a row of stages: its plays are sampled and blended
 * (local_pose), forward kinematics takes them into the world, a trail bends its spine, and its gait
 * places the legs. The constraints follow, once every actor has come this far. */
#ifndef KINRENDER_SIM_FIGURE_H
#define KINRENDER_SIM_FIGURE_H

#include "sim/gait/locomotion.h"
#include "sim/navigation/traffic.h"

typedef struct {
    Locomotion locomotion;
    RootState shown; /* in the latest pose */
} Figure;

/* A moment within the latest step. */
typedef struct {
    int64_t step;
    double share; /* of the way from the step before */
    double time_s;
} Instant;

/* Sets the actor's frame, joints and contacts. The evaluator stands at the instant. */
void figure_pose(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t index,
                 Instant instant, Pose *pose);

/* Takes every trailing spine to the routes' newest step. Called for each such step, from 0. */
void figures_step_spines(World *world, const RouteBuffer *route_buffer);

#endif
