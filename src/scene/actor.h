/* An actor as the scene describes it: where it is, where it goes, and how its legs move. Indices
 * and spans refer to the Scene's arrays; NONE stands for no index. Lengths in
 * Steering are in the actor's own frame, so they grow with its scale. */
#ifndef KINRENDER_SCENE_ACTOR_H
#define KINRENDER_SCENE_ACTOR_H

#include "base/array.h"
#include "import/clip/clip.h"
#include "scene/gait.h"
#include "scene/look.h"

enum {
    NONE = -1
};

typedef enum {
    TARGET_NONE,
    TARGET_WORLD_POINT, /* at */
    TARGET_OWN_POINT,   /* at, in the frame of the actor that holds the target */
    TARGET_MARKER,      /* index */
    TARGET_ACTOR,       /* index */
    TARGET_JOINT,       /* index */
} TargetKind;

typedef struct {
    TargetKind kind;
    int32_t index;
    Value at[3];
} Target;

typedef struct {
    int32_t tag;   /* a number for the name that it carries, or NONE */
    int32_t hunts; /* the tag that it hunts, or NONE */
    double notice; /* the probability of turning to each quarry as it appears */
    bool leads, catches, wanders;
    double scare_radius, flee_radius, apart_radius; /* 0 for none */
    double dash_distance, dash_time;                /* 0 for smooth travel */
} Steering;

typedef struct {
    const char *name, *kind;
    Place place;
    Span joints, shapes, legs, clocks;
    Span animations, plays, gazes;
    uint64_t stream; /* of random numbers */

    Value at[3];
    Value heading_deg, speed;
    Value scale; /* above 0; constant for an actor with legs */
    double appear_s;
    ActorLook look;
    Span path;   /* of the scene's waypoints: none, or at least two */
    Span flight; /* of the scene's flight_points: none, or at least two */
    Span cues;
    Target chase;

    int32_t gaze_joint; /* what look_at turns, or NONE */
    double gaze_limit_deg;
    double stay_height;
    Gait gait;
    Steering steering;
    const Clip *clip; /* for mocap, else NULL */
    double clip_rate, clip_start_s;

    const struct Character *character; /* for a model that is one, else NULL */
    const struct RobotModel *robot;    /* for a model that is one, else NULL */
    const int32_t *node_joints;        /* the joint of each node or link, from its first */
    int32_t first_morph;               /* of its own, among a pose's morph weights */

    bool at_exact_height; /* else it stands on the ground, and at[1] is unused */
    bool path_is_closed;  /* or its flight */
    bool stays; /* it walks in place, on a level surface stay_height above its own origin */
    bool has_root_motion; /* it plays a retargeted clip, whose travel replaces its own */
} Actor;

#endif
