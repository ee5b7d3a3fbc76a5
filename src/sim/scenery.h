/* The scene's `solid` shapes: placed once to make the surface, and held to staying there. */
#ifndef KINRENDER_SIM_SCENERY_H
#define KINRENDER_SIM_SCENERY_H

#include "geom/surface.h"
#include "sim/rig/pose.h"

/* The pose holds each actor's shapes at rest about the origin, and is used up. The surface lives in
 * the arena. False when memory runs out. */
bool scenery_build(Surface *surface, Arena *arena, const Scene *scene, Evaluator *values,
                   Pose *rest);

/* An actor with a solid shape stands on the ground alone, or it would stand on itself. */
bool actor_is_scenery(const Scene *scene, const Actor *actor);

typedef struct {
    int32_t shape;
    Affine frame;
} FixedShape;

/* Where the solid shapes were first seen. A zeroed one has seen nothing; its owner frees `items`.
 */
typedef struct {
    ARRAY(FixedShape) shapes;
    bool has_started;
} SceneryWatch;

/* Takes each pose in turn. False, with an error, for a solid shape that moves. */
bool scenery_check(SceneryWatch *watch, const Scene *scene, const Pose *pose, Diagnostics *diags);

#endif
