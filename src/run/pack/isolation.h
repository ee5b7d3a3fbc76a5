/* A scene in which one actor stands alone on level ground and has nothing to do. It borrows most of
 * the scene that it is made from, which must outlive it. */
#ifndef KINRENDER_RUN_PACK_ISOLATION_H
#define KINRENDER_RUN_PACK_ISOLATION_H

#include "scene/scene.h"

/* The actor keeps its index, and what keeps it alive: its springs, its solvers that need nothing of
 * the world, and the actions that it loops for ever. False when memory runs out. Either way the
 * result needs isolation_free. */
bool isolation_make(const Scene *scene, int32_t actor, Scene *out);

void isolation_free(Scene *isolated);

#endif
