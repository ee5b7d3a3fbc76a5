#include "sim/rig/pose.h"

#include <stdlib.h>
#include <string.h>

/* They start as the scene's. */
static bool pose_looks_create(const Scene *scene, Pose *pose) {
    pose->looks = calloc(scene->shapes.count + 1, sizeof *pose->looks);
    pose->opacities = calloc(scene->actors.count + 1, sizeof *pose->opacities);
    pose->captions = calloc(scene->captions.count + 1, sizeof *pose->captions);
    if (pose->looks == NULL || pose->opacities == NULL || pose->captions == NULL) {
        return false;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        pose->looks[i] = (ShapeLook){scene->shapes.items[i].color, 1};
    }
    for (size_t i = 0; i < scene->actors.count; i++) {
        pose->opacities[i] = 1;
    }
    return true;
}

void pose_copy_looks(const Scene *scene, const Pose *from, Pose *to) {
    memcpy(to->looks, from->looks, scene->shapes.count * sizeof *to->looks);
    memcpy(to->opacities, from->opacities, scene->actors.count * sizeof *to->opacities);
    memcpy(to->captions, from->captions, scene->captions.count * sizeof *to->captions);
    to->colors = from->colors;
}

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
    pose->morph_weights = calloc(scene->morph_count + 1, sizeof *pose->morph_weights);
    if (!pose_looks_create(scene, pose) || pose->morph_weights == NULL || pose->exists == NULL ||
        pose->actors == NULL || pose->joints == NULL || pose->contacts == NULL ||
        pose->shapes == NULL || pose->points == NULL) {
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
    free(pose->looks);
    free(pose->opacities);
    free(pose->captions);
    free(pose->morph_weights);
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
