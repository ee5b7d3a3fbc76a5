/* What a first pass over the whole duration finds, for every later one to use. */
#ifndef KINRENDER_SIM_SURVEY_RESULT_H
#define KINRENDER_SIM_SURVEY_RESULT_H

#include "base/vec.h"
#include "scene/camera_setup.h"

#include <stdint.h>

/* Where an automatic camera stands. */
typedef struct {
    Vec3 eye, target; /* relative to the followed point when it travels */
    bool travels;
} Framing;

/* What only the whole duration can tell. */
typedef struct {
    double fps;           /* the scene's own, or the rate that makes a loop close */
    int64_t warmup_steps; /* that bring a loop into its stride */
    int64_t frame_stride; /* it looked at one frame in so many */
    Framing framings[MAX_SHOTS];
    Vec3 light;
} Survey;

static inline double survey_time(const Survey *survey, int64_t frame) {
    return (double)frame / survey->fps;
}

#endif
