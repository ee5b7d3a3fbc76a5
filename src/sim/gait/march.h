/* The `march` gait: the legs are posed by their own transforms. They push the body along, and it
 * is set as high as keeps a sole just touching the ground. */
#ifndef KINRENDER_SIM_GAIT_MARCH_H
#define KINRENDER_SIM_GAIT_MARCH_H

#include "sim/rig/world.h"

typedef struct March March;

/* Both read the evaluator, whose inputs the caller has set to the actor's at that time. It lives in
 * the world's arena; NULL when memory runs out. */
March *march_create(World *world, int32_t actor);

/* The metres that the stance leg has pushed the body since the last call; never backwards. */
double march_push(March *march, World *world, double time_s);

/* Moves the posed body up or down onto the ground, raised by `deck`, and flags the contacts. */
void march_settle(const Scene *scene, const Rig *rig, const Ground *ground, double deck,
                  Pose *pose);

#endif
