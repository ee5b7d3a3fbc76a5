/* What an actor is told to do and when: a `go` or a `face`. */
#ifndef KINRENDER_SCENE_CUE_H
#define KINRENDER_SCENE_CUE_H

#include "scene/actor.h"

typedef enum {
    CUE_GO,
    CUE_FACE
} CueKind;

typedef struct {
    CueKind kind;
    Place place;
    double from_s;  /* minus infinity where it waits for the `go` before it */
    double to_s;    /* infinite where it is not given */
    double order_s; /* an actor's cues are taken in the order of these, and then as written */
    Span points;    /* go: of the scene's waypoints, at least one */
    Value speed;    /* go: the block's, or else the actor's */
    bool has_own_speed;
    Target target; /* face */
} Cue;

#endif
