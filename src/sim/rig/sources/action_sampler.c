/* An action's tracks are its `pose` blocks, in which `t` is the action's own time. */
#include "sim/rig/sources/samplers.h"

#include "sim/rig/transforms.h"

static bool translates(const Scene *scene, Span transforms) {
    for (int32_t i = 0; i < transforms.count; i++) {
        if (scene->transforms.items[transforms.first + i].kind == TRANSFORM_TRANSLATE) {
            return true;
        }
    }
    return false;
}

Affine action_sample(const TrackRequest *request) {
    const Span *poses = request->animation->data;
    const Span transforms = poses[request->track];
    const bool keeps_place = request->axes != NULL || !translates(request->scene, transforms);
    Affine start = request->axes != NULL ? *request->axes : affine_identity();
    start.origin = keeps_place ? request->place : (Vec3){0, 0, 0};
    evaluator_set(request->values, INPUT_ACTION_TIME, request->time_s);
    return transforms_from(request->scene, request->values, transforms, &start);
}
