/* Finds when a captured foot is on the floor, and moves it so that it then stands quite still. */
#ifndef KINRENDER_IMPORT_RETARGET_FOOT_LOCK_H
#define KINRENDER_IMPORT_RETARGET_FOOT_LOCK_H

#include "base/affine.h"

#include <stddef.h>

enum {
    SOLE_HEEL,
    SOLE_TOE,
    SOLE_POINTS
};

typedef struct {
    Vec3 points[SOLE_POINTS]; /* as captured */
    bool is_down[SOLE_POINTS];
    Vec3 shifts[SOLE_POINTS];
    double toe_share; /* from 0 where the foot is placed by its heel, to 1 by its toe */
} SoleSample;

typedef struct {
    SoleSample *samples;
    size_t count;
    double interval_s, leg_length;
} SoleTrack;

/* In leg lengths a second, over a few samples about that one. */
double sole_speed(const SoleTrack *track, size_t sample, int point);

/* Given each sample's points over a floor at 0, and the rest zeroed, fills the rest. */
void foot_lock(const SoleTrack *track);

/* The rigid change that takes a captured foot to its place. */
Affine sole_correction(const SoleSample *sample);

#endif
