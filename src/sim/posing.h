/* Poses every actor's joints: first each figure by itself, then the solvers in the order written,
 * and last the heads. An actor that holds another is solved before the rest, and carries it.
 *
 * Springs, holds and solvers near a flip remember the past. They are stepped on poses of their own
 * at the fixed timestep, so a frame does not depend on which others are asked for. */
#ifndef KINRENDER_SIM_POSING_H
#define KINRENDER_SIM_POSING_H

#include "sim/figure.h"

typedef struct Posing Posing;

/* It borrows all three, and lives in the world's arena. `rest` is the pose that the world was
 * measured in. NULL when memory runs out. */
Posing *posing_create(World *world, const Traffic *traffic, Figure *figures, const Pose *rest);

/* Whether posing_step has any work in that scene. */
bool posing_remembers(const Scene *scene);

/* Called for every step in turn, from 0, once the routes and gaits have made it. */
void posing_step(Posing *posing, int64_t step);

/* Sets the time, and each actor's presence, frame, joints and contacts. */
void posing_run(Posing *posing, Instant instant, Pose *pose);

#endif
