/* The scene in motion: state that is stepped at the fixed timestep, and posed at any time. */
#ifndef KINRENDER_SIM_SIM_H
#define KINRENDER_SIM_SIM_H

#include "sim/rig/pose.h"

/* Where an automatic camera stands. */
typedef struct {
    Vec3 eye, target; /* relative to the followed point when it travels */
    bool travels;
} Framing;

/* What only the whole duration can tell. */
typedef struct {
    double fps;           /* the scene's own, or the rate that makes a loop close */
    int64_t warmup_steps; /* that bring a loop into its stride */
    Framing framing;
    Vec3 light;
} Survey;

static inline double survey_time(const Survey *survey, int64_t frame) {
    return (double)frame / survey->fps;
}

/* Steps and poses every frame without drawing. It gives all the warnings and the first error that
 * the motion will meet, so a Sim made from its Survey meets none. */
bool survey_run(const Scene *scene, Survey *survey, Diagnostics *diags);

typedef struct Sim Sim;

/* The scene and the shot must outlive it. NULL after an error. */
Sim *sim_create(const Scene *scene, const Survey *survey, Diagnostics *diags);
void sim_destroy(Sim *sim);

/* Steps on to that time, which may not lie before the last, and poses the scene. The pose does not
 * depend on which other times were asked for. */
bool sim_pose(Sim *sim, double time_s, Pose *pose, Diagnostics *diags);

#endif
