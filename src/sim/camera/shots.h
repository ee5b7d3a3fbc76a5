/* The camera over time: each `camera` block is a shot, and a later one cuts or moves in over those
 * before it. */
#ifndef KINRENDER_SIM_CAMERA_SHOTS_H
#define KINRENDER_SIM_CAMERA_SHOTS_H

#include "sim/camera/tracker.h"
#include "sim/survey_result.h"

typedef struct {
    const CameraSetup *setup;
    int32_t index;          /* as the scene and the survey count them */
    double from_s, until_s; /* it cannot be seen outside these */
    bool travels, tracks_subject;
    Tracker followed, subject;

    /* In the latest pose: */
    double weight; /* 0 where it does not show */
    Vec3 focus;    /* what a travelling automatic camera is placed from */
    Camera camera; /* its own view */
} Shot;

typedef struct Shots {
    Shot *items; /* in the order of their `from` */
    size_t count;
} Shots;

/* They live in the world's arena. False when memory runs out. */
bool shots_init(Shots *shots, World *world);

/* How many steps of the routes they must know beyond the present one. */
int64_t shots_foresight(const Shots *shots, const World *world);

/* Whether any follows a joint, and whether the next call needs a pose of that step for it. */
bool shots_watch_joints(const Shots *shots);
bool shots_want_pose(const Shots *shots, const World *world, int64_t step);

/* Called for every step in turn, from 0. */
void shots_step(Shots *shots, World *world, const RouteBuffer *route_buffer, int64_t step,
                const Pose *pose);

/* The view at a share of the way through the latest step, where the evaluator stands. False, with
 * an error, when the lens makes no picture at this time. */
bool shots_view(Shots *shots, World *world, const Survey *survey, double share, double time_s,
                Camera *camera, Diagnostics *diags);

#endif
