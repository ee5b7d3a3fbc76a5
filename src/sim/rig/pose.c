#include "sim/rig/pose.h"

#include <stdlib.h>

Pose *pose_create(const Scene *scene) {
    Pose *pose = calloc(1, sizeof *pose);
    if (pose == NULL) {
        return NULL;
    }
    pose->exists = calloc(scene->actors.count + 1, sizeof *pose->exists);
    pose->actors = calloc(scene->actors.count + 1, sizeof *pose->actors);
    pose->joints = calloc(scene->joints.count + 1, sizeof *pose->joints);
    pose->contacts = calloc(scene->joints.count + 1, sizeof *pose->contacts);
    pose->shapes = calloc(scene->shapes.count + 1, sizeof *pose->shapes);
    pose->points = calloc(scene->points.count + 1, sizeof *pose->points);
    if (pose->exists == NULL || pose->actors == NULL || pose->joints == NULL ||
        pose->contacts == NULL || pose->shapes == NULL || pose->points == NULL) {
        pose_destroy(pose);
        return NULL;
    }
    return pose;
}

void pose_destroy(Pose *pose) {
    if (pose == NULL) {
        return;
    }
    free(pose->exists);
    free(pose->actors);
    free(pose->joints);
    free(pose->contacts);
    free(pose->shapes);
    free(pose->points);
    free(pose->targets.items);
    free(pose->trails.items);
    free(pose);
}

void pose_move_actor(const Scene *scene, Pose *pose, int32_t actor, const Affine *change) {
    const Span joints = scene->actors.items[actor].joints;
    const Span shapes = scene->actors.items[actor].shapes;
    pose->actors[actor] = affine_multiply(change, &pose->actors[actor]);
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        pose->joints[i] = affine_multiply(change, &pose->joints[i]);
    }
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const Span points = scene->shapes.items[i].points;
        pose->shapes[i] = affine_multiply(change, &pose->shapes[i]);
        for (int32_t p = points.first; p < points.first + points.count; p++) {
            pose->points[p] = affine_point(change, pose->points[p]);
        }
    }
    for (size_t i = 0; i < pose->trails.count; i++) {
        Trail *trail = &pose->trails.items[i];
        for (int32_t p = 0; scene->joints.items[trail->joint].actor == actor && p < trail->count;
             p++) {
            trail->points[p] = affine_point(change, trail->points[p]);
        }
    }
}
