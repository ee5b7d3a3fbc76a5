/* The recent places of the tips of every skeleton, for the trails overlay. */
#ifndef KINRENDER_SIM_TRAILS_H
#define KINRENDER_SIM_TRAILS_H

#include "sim/rig/world.h"

typedef struct {
    Trail *trails;
    size_t count;     /* 0 without that overlay */
    int64_t interval; /* steps between samples */
} Trails;

/* They live in the world's arena. False when memory runs out. */
bool trails_init(Trails *trails, World *world);

static inline bool trails_are_due(const Trails *trails, int64_t step) {
    return trails->count > 0 && step % trails->interval == 0;
}

void trails_sample(Trails *trails, const Scene *scene, const Pose *pose);

/* Gives a pose its trails, each led on to where its joint is now. False when memory runs out. */
bool trails_show(const Trails *trails, const Scene *scene, Pose *pose);

#endif
