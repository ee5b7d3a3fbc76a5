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
    const Affine start = translates(request->scene, transforms)
                             ? affine_identity()
                             : affine_translation(request->place);
    evaluator_set(request->values, INPUT_ACTION_TIME, request->time_s);
    return transforms_from(request->scene, request->values, transforms, &start);
}
