/* Named animations, and the `play`s that blend them over an actor's own pose. */
#ifndef KINRENDER_SCENE_ANIMATION_H
#define KINRENDER_SCENE_ANIMATION_H

#include "base/array.h"
#include "base/vec.h"
#include "scene/timing.h"

/* Each kind has a sampler in sim/rig/sources/. */
typedef enum {
    ANIMATION_ACTION,     /* its data is a Span of the scene's transforms for each track */
    ANIMATION_CHARACTER,  /* its data is a KeyAnimation */
    ANIMATION_RETARGETED, /* its data is a Retargeted */
} AnimationKind;

/* A track gives one joint its local frame over time. What it points to lives in the scene's arena,
 * and actors with the same joints may share it. */
typedef struct {
    AnimationKind kind;
    const char *name;
    double duration_s; /* infinite for one with no end */
    bool loops;
    const int32_t *joints; /* of each track, counted from the actor's first; none stands twice */
    int32_t track_count;
    const void *data;
} Animation;

/* An actor's plays blend in their order, each over the result of those before it. */
typedef struct {
    int32_t animation;
    Place place;
    Timing timing;
    double rate;    /* above 0 */
    double start_s; /* how far into the animation it begins */
    bool loops;
} Play;

/* The scene's time at which a play of an actor that appears then shows its `start`. */
static inline double play_begin_s(const Play *play, double appear_s) {
    return isfinite(play->timing.from_s) ? play->timing.from_s : appear_s;
}

/* The time within its animation. One that does not loop holds its last pose. */
static inline double play_time_s(const Play *play, const Animation *animation, double appear_s,
                                 double time_s) {
    const double played_s = greater(time_s - play_begin_s(play, appear_s), 0);
    const double within_s = play->start_s + play->rate * played_s;
    return play->loops && animation->duration_s > 0 ? fmod(within_s, animation->duration_s)
                                                    : lesser(within_s, animation->duration_s);
}

#endif
