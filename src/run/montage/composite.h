/* The actors of several poses, as one scene and one pose that are only to be drawn. So they hide
 * each other and cast shadows as any actors do. The first layer gives the ground, the sky and the
 * camera. */
#ifndef KINRENDER_RUN_MONTAGE_COMPOSITE_H
#define KINRENDER_RUN_MONTAGE_COMPOSITE_H

#include "sim/rig/pose.h"

typedef struct {
    const Scene *scene;
    const Pose *pose;
    double opacity;
    bool joins_previous; /* it fades as one body with the layer before; each has one actor */
    bool has_tint;
    Color tint;
    const Pose *later; /* of the same scene, or NULL: shapes that stand there too are left out */
} CompositeLayer;

/* It borrows from the layers' scenes. A zeroed one is empty. */
typedef struct {
    Scene scene;
    Pose *pose;
} Composite;

/* The first call makes the scene. Any later one has the same scenes, and no `later` poses. False
 * when memory runs out. */
bool composite_set(Composite *composite, const CompositeLayer *layers, size_t count);

void composite_free(Composite *composite);

#endif
