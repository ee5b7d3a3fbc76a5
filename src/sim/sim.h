/* The scene in motion: state that is stepped at the fixed timestep, and posed at any time. */
#ifndef KINRENDER_SIM_SIM_H
#define KINRENDER_SIM_SIM_H

#include "sim/rig/pose.h"
#include "sim/survey_result.h"

/* Steps and poses every frame without drawing. It gives all the warnings and the first error that
 * the motion will meet, so a Sim made from its Survey meets none. Above 1000 frames a second it
 * skips frames, and sim_pose checks those. */
bool survey_run(const Scene *scene, Survey *survey, Diagnostics *diags);

/* Whether only a survey can tell how a frame looks: with a loop, or an automatic camera. */
bool survey_is_needed(const Scene *scene);

/* For any other scene: a Survey that gives the same frames, from the first alone. It vouches for
 * none of them, so sim_pose checks each. */
bool survey_sketch(const Scene *scene, Survey *survey, Diagnostics *diags);

typedef struct Sim Sim;

/* The scene and the survey must outlive it. NULL after an error. */
Sim *sim_create(const Scene *scene, const Survey *survey, Diagnostics *diags);
void sim_destroy(Sim *sim);

/* Steps on to that time, which may not lie before the last, and poses the scene. The pose does not
 * depend on which other times were asked for. */
bool sim_pose(Sim *sim, double time_s, Pose *pose, Diagnostics *diags);

/* The rest is what the survey needs of a Sim. */

/* As sim_create, but warnings go to `diags`, and the survey need only hold its rate and warm-up. */
Sim *sim_create_rehearsal(const Scene *scene, const Survey *survey, Diagnostics *diags);

/* Takes one step, and returns the count of strides that the loop's actor has made. */
double sim_next_strides(Sim *sim);

/* As they stand in the latest pose. */
const struct Shots *sim_shots(const Sim *sim);

#endif
