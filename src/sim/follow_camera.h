/* The camera's motion: a smooth point that travels with the action, and the view from it. */
#ifndef KINRENDER_SIM_FOLLOW_CAMERA_H
#define KINRENDER_SIM_FOLLOW_CAMERA_H

#include "sim/figure.h"
#include "sim/survey_result.h"

typedef struct {
    bool is_needed;
    Spring once[3], twice[3];
    Vec3 before, after; /* the point at the latest two steps */
} FollowCamera;

/* Whether an automatic camera travels with this actor, and keeps it in view when it does. */
bool follow_camera_attends(const Scene *scene, int32_t actor);

FollowCamera follow_camera_start(const Scene *scene);

/* How many steps of the routes it must know at the start. */
int64_t follow_camera_foresight(const FollowCamera *follow_camera, const World *world);

/* Called for every step in turn, from 0. */
void follow_camera_step(FollowCamera *follow_camera, World *world, const RouteBuffer *route_buffer,
                        int64_t step);

/* What a travelling automatic camera is placed from: the scene's target, or else the point. The
 * evaluator stands at the instant, for this and the next. */
Vec3 follow_camera_focus(const FollowCamera *follow_camera, World *world, Instant instant);

/* False, with an error, when the lens makes no picture at this time. */
bool follow_camera_camera(const FollowCamera *follow_camera, World *world, const Framing *framing,
                          Instant instant, Camera *camera, Diagnostics *diags);

#endif
