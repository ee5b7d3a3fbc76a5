/* What every solver shares: the scene, its evaluator, each actor's measurements, and the clock.
 * Steps count from 0. A loop first warms up for some steps, during which the time stays 0. */
#ifndef KINRENDER_SIM_RIG_WORLD_H
#define KINRENDER_SIM_RIG_WORLD_H

#include "geom/surface.h"
#include "sim/model/arm_swing.h"
#include "sim/rig/limb.h"
#include "sim/rig/root_state.h"
#include "sim/rig/spine.h"

/* Times that differ by less are the same moment, reached by different roundings. */
#define SAME_TIME_S 1e-9

/* An actor as measured at rest, in metres of the world. */
typedef struct {
    double scale;
    double radius, bottom, top; /* of an upright cylinder about its shapes */
    double half_width;          /* from side to side */
    int32_t body;               /* the root that carries the legs, or NONE */
    Vec3 body_rest;
    const Limb *limbs;
    int32_t limb_count;
    double leg_length; /* the shortest leg's */
    double hip_height; /* the lowest hip's, over the soles */
    double sole_level; /* the lowest sole point's height */
    bool trails;       /* its body leads a `trail`, so each leg has its own place on the route */
    bool stays;        /* it walks in place */
    bool is_carried;   /* it stays, or stands at an exact height: not on the ground itself */
    double step_height;
    const Affine *gaze_axes; /* the actor's own, in the frame of a model's head at rest; or NULL */
    ArmSwing arm_swing;
} Rig;

/* The highest edge of a solid that it steps onto: half its leg, or with none a third of itself. */
static inline double rig_step_up(const Rig *rig) {
    return rig->limb_count > 0 ? rig->leg_length / 2 : greater(rig->top, 0.03) / 3;
}

typedef enum {
    WARN_NO_WAY,
    WARN_OBSTACLE,
    WARN_OFF_GROUND,
    WARN_LATE,
    WARN_SPEED,
    WARN_TURN,
    WARN_FOOTING,
    WARN_JUMP,
    WARN_REACH,
    WARN_POLE,
    WARN_IDLE
} Warning;

typedef struct {
    const Scene *scene;
    Evaluator *values;
    LocalPose *local;
    ForwardKinematics *fk;
    Spines *spines; /* set by whoever steps them */
    Rig *rigs;
    Surface surface;
    double timestep_s;
    int64_t warmup_steps;
    double end_s;          /* solvers look past it, but nothing that fails there is an error */
    Diagnostics *warnings; /* NULL to keep quiet */
    uint32_t *warned;      /* a bit for each Warning, for each actor */
    ExprFailure failure;   /* the earliest so far */
    bool has_failed;
    bool is_out_of_memory; /* a step could not be finished */
    Arena arena;           /* holds every solver's state */
} World;

/* Measures the actors, with the pose as working space. False when memory runs out. */
bool world_init(World *world, const Scene *scene, Pose *scratch);
void world_free(World *world);

static inline double world_time(const World *world, int64_t step) {
    return (double)(step - world->warmup_steps) * world->timestep_s;
}

/* The steps that cover a time. The cap only keeps a giant's or a sloth's plans within memory. */
static inline int64_t world_steps_in(const World *world, double seconds) {
    const double longest_s = 10;
    return (int64_t)ceil(lesser(lesser(greater(0, seconds), longest_s) / world->timestep_s, 1e5));
}

/* Sets `t`, after noting any value that has failed since it was last set. */
void world_set_time(World *world, double time_s);

/* Sets `cycle`, `pace` and `travel` to that actor's. A march's cycle is its own expression's. */
void world_enter(World *world, int32_t actor, const RootState *root_state);

/* Says "NAME does this at 1.5 s", once for each actor and kind. */
void world_warn(World *world, int32_t actor, Warning kind, double time_s, const char *does,
                const char *hint);

/* The same, at another place than the actor's. */
void world_warn_at(World *world, Place place, int32_t actor, Warning kind, double time_s,
                   const char *does, const char *hint);

/* Between these two, nothing warns and a value that fails is forgotten. */
typedef struct {
    Diagnostics *warnings;
    ExprFailure failure;
    bool has_failed;
} WorldQuiet;

WorldQuiet world_quiet_begin(World *world);
void world_quiet_end(World *world, const WorldQuiet *quiet);

/* Reports a value that was not finite, if there has been one up to that time. */
bool world_check(World *world, double time_s, Diagnostics *diags);

/* The joints that tell of an actor's size. A character's do not, since its file may also have nodes
 * for cameras, lights and controls. */
static inline Span actor_body_joints(const Actor *actor) {
    return actor->character != NULL && actor->shapes.count > 0 ? (Span){0, 0} : actor->joints;
}

#endif
