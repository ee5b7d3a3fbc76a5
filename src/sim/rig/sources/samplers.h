/* What each kind of animation provides: one function, which gives a track's joint its frame in its
 * parent's at a time. Timing, looping and blending are done for it. */
#ifndef KINRENDER_SIM_RIG_SOURCES_SAMPLERS_H
#define KINRENDER_SIM_RIG_SOURCES_SAMPLERS_H

#include "scene/scene.h"

typedef struct {
    const Scene *scene;
    Evaluator *values; /* at the scene's time, and inside the actor */
    const Animation *animation;
    int32_t track;
    double time_s; /* from 0 to the animation's duration */
    bool loops;
    Vec3 place;         /* the joint's translation so far, for a track that has none of its own */
    const Affine *axes; /* what an action's turns start from: a model's joint at rest; or NULL */
} TrackRequest;

Affine action_sample(const TrackRequest *request);
Affine character_sample(const TrackRequest *request);
Affine retarget_sample(const TrackRequest *request);

static inline Affine track_sample(const TrackRequest *request) {
    switch (request->animation->kind) {
    case ANIMATION_ACTION:
        return action_sample(request);
    case ANIMATION_CHARACTER:
        return character_sample(request);
    case ANIMATION_RETARGETED:
        return retarget_sample(request);
    }
    return affine_translation(request->place);
}

#endif
