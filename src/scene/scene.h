/* A checked, constant scene as flat arrays. It owns all that it points to. Each actor's joints,
 * shapes, legs and clocks lie together, in the order of the actors. */
#ifndef KINRENDER_SCENE_SCENE_H
#define KINRENDER_SCENE_SCENE_H

#include "geom/ground.h"
#include "kin/curve.h"
#include "scene/actor.h"
#include "scene/animation.h"
#include "scene/camera_setup.h"
#include "scene/caption.h"
#include "scene/cue.h"
#include "scene/solver.h"

typedef enum {
    TRANSFORM_TRANSLATE,
    TRANSFORM_ROTATE_X,
    TRANSFORM_ROTATE_Y,
    TRANSFORM_ROTATE_Z,
    TRANSFORM_SCALE,
} TransformKind;

typedef struct {
    TransformKind kind;
    Value values[3]; /* a rotation has only the first, in degrees */
} Transform;

/* Joints are in depth-first order, attached ones too, so a joint's descendants follow it. */
typedef struct {
    const char *name;
    Place place;
    int32_t actor;
    int32_t parent; /* NONE for a root */
    int32_t descendant_count;
    int32_t clip_joint;           /* the joint of the actor's clip that moves it, or NONE */
    const struct RobotLink *link; /* of a robot, whose joint moves it; or NULL */
    const Affine *fitted; /* a character's joint has this local frame instead of transforms */
    Span transforms;
} Joint;

typedef struct {
    Solid solid;
    const Mesh *mesh;    /* for SOLID_MESH, else NULL */
    int32_t first_morph; /* of a character's mesh, among a pose's morph weights */
    Place place;
    int32_t actor;
    int32_t joint;        /* NONE for one in the actor's own frame */
    const Affine *fitted; /* a clip's shape has this local frame instead of transforms */
    Span transforms, points;
    Color color;
    bool has_color;                        /* the scene gives it one, which replaces a mesh's own */
    const Value *color_channels, *opacity; /* each may be NULL; see look.h */
    bool wire;
    bool glows;      /* it has its exact colour, and casts no shadow */
    bool is_solid;   /* feet stand on it and routes go round it; it never moves */
    double softness; /* the share by which its tones are drawn towards its own colour */
    double width_px; /* of lines, in the rendered image */
} Shape;

typedef struct {
    Value at[3];
} ShapePoint;

typedef struct {
    const char *name;
    Place place;
    Value position[3];
} Marker;

/* A value that starts at 0 and grows by its rate each second. */
typedef struct {
    Value rate;
} Clock;

typedef struct {
    const char *name;
    Curve curve;
} NamedCurve;

typedef struct {
    bool is_sky; /* the default; top and bottom are then unused */
    Color top, bottom;
} Background;

/* What takes shadows, in the order of the word's options. */
typedef enum {
    SHADOWS_GROUND, /* and `solid` shapes */
    SHADOWS_ALL,
    SHADOWS_NONE
} ShadowMode;

typedef struct {
    int width, height;
    double fps;          /* unused with a loop, whose rate the survey finds */
    int64_t frame_count; /* at least 1 */
    int32_t loop_actor;  /* one with a gait, or NONE */
    double timestep_s;
    uint64_t seed;
    Background background;
    bool flat_shading;
    ShadowMode shadows;
    bool has_light;
    Vec3 light; /* a unit vector towards the sun, where the scene gives one */
    Vec2 arena_size;
    Overlays overlays;
    SceneLook look;
    CameraSetup camera; /* the opening shot */
    ARRAY(CameraSetup) later_shots;
    Ground ground;
    bool has_ground_color;
    Color ground_color;

    ARRAY(Actor) actors;
    ARRAY(Joint) joints;
    ARRAY(Shape) shapes;
    ARRAY(Transform) transforms;
    ARRAY(ShapePoint) points;
    ARRAY(Vec2) waypoints; /* x and z */
    ARRAY(Vec3) flight_points;
    ARRAY(Cue) cues;
    ARRAY(Leg) legs;
    ARRAY(Clock) clocks;
    ARRAY(Animation) animations;
    ARRAY(Play) plays;
    ARRAY(Gaze) gazes;
    ARRAY(Hold) holds;
    ARRAY(Spine) spines;
    ARRAY(Marker) markers;
    ARRAY(Solver) solvers;    /* in the order written */
    ARRAY(NamedCurve) curves; /* the user's own */
    ARRAY(Caption) captions;
    size_t morph_count;
    ExprPool *expressions;
    Arena arena;
} Scene;

static inline size_t scene_shot_count(const Scene *scene) {
    return 1 + scene->later_shots.count;
}

static inline const CameraSetup *scene_shot(const Scene *scene, int32_t shot) {
    return shot == 0 ? &scene->camera : &scene->later_shots.items[shot - 1];
}

/* The actor of that name, or NONE. */
int32_t scene_find_actor(const Scene *scene, const char *name);

/* Accepts NULL. */
void scene_destroy(Scene *scene);

#endif
