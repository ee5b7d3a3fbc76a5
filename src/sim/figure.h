/* One actor's body: its gait stepped along its route, and its joints posed between two steps. */
#ifndef KINRENDER_SIM_FIGURE_H
#define KINRENDER_SIM_FIGURE_H

#include "sim/gait/scuttle.h"
#include "sim/gait/walk.h"
#include "sim/navigation/traffic.h"

typedef struct {
    Walk *walk;
    Scuttle *scuttle;
    BodyPose before, after; /* at the latest two steps */
    double strides_before, strides_after;
    RootState shown; /* in the latest pose */
} Figure;

/* A moment within the latest step. */
typedef struct {
    int64_t step;
    double share; /* of the way from the step before */
    double time_s;
} Instant;

/* How many steps of its route its gait must know beyond the present one. */
int64_t figure_foresight(const World *world, int32_t actor);

/* Its gait lives in the world's arena. False when memory runs out. */
bool figure_init(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t actor);

/* Called for every step in turn, from 0, for an actor with legs. */
void figure_step(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t actor,
                 int64_t step);

/* Sets the actor's frame, joints and contacts. The evaluator stands at the instant. */
void figure_pose(Figure *figure, World *world, const RouteBuffer *route_buffer, int32_t index,
                 Instant instant, Pose *pose);

#endif
