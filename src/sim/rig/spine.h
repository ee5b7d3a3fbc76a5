/* `trail`: a spine whose joints follow the track of its body. It is stepped along with the routes,
 * ahead of the picture, so that a gait knows where a hip on it will be. */
#ifndef KINRENDER_SIM_RIG_SPINE_H
#define KINRENDER_SIM_RIG_SPINE_H

#include "sim/rig/pose.h"
#include "sim/rig/root_state.h"

typedef struct Spines Spines;

/* It keeps that many steps, and lives in the arena. `rest` has every actor at the origin, facing
 * +x. NULL when memory runs out. */
Spines *spines_create(Arena *arena, const Scene *scene, const Pose *rest, int64_t kept_steps);

/* Where a spine's body is at the end of a step. */
typedef struct {
    int64_t step;
    const RootState *root_state;
    Vec3 point;           /* the body joint, but on a ground at the height of that */
    const Ground *ground; /* that the spine lies on at first, or NULL */
} SpineLead;

/* The body joint's place in the rest pose. */
Vec3 spine_rest_lead(const Spines *spines, size_t spine);

/* For each of the scene's spines, called for every step in turn, from 0. */
void spine_step(Spines *spines, size_t spine, const SpineLead *lead);

/* If a root joint leads a spine, bends that along its track. The tree has been posed in `frame`, at
 * a share of the way from the step before. */
void spine_bend(const Spines *spines, int32_t root, const Affine *frame, int64_t step, double share,
                Affine *joints);

/* An actor's state at a kept step as the part of it that holds a joint sees it: with the position
 * and the heading from which the joint's offset at rest leads to its place on the track, and the
 * level there. For a joint that hangs from no spine, it is `actor` itself. */
RootState spine_root_state(const Spines *spines, int32_t joint, int64_t step,
                           const RootState *actor);

#endif
