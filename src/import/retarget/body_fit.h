/* Fits a performance to another body's size, with its feet locked to the floor. */
#ifndef KINRENDER_IMPORT_RETARGET_BODY_FIT_H
#define KINRENDER_IMPORT_RETARGET_BODY_FIT_H

#include "import/retarget/foot_lock.h"
#include "import/retarget/performance.h"

typedef struct {
    BodyFrames frames;
    Vec3 soles[PERSON_LEGS][SOLE_POINTS];
} RestingBody;

/* Every part keeps its axes but those of the legs, and the pelvis and the legs get the places that
 * they have on that body. The soles live in the arena. False when memory runs out. */
bool body_fit(const Performance *performance, const RestingBody *rest, Arena *arena,
              SoleTrack soles[PERSON_LEGS]);

/* The rigid change that takes a part from its rest to a pose. */
Affine part_change(const Affine *rest, const Affine *posed);

/* A weighted mean over `radius` samples on each side. Past each end the series goes on turned about
 * its last value, so a steady rate is kept to the end. `scratch` holds as many. */
void smooth_series(double *values, double *scratch, size_t count, size_t radius);

#endif
