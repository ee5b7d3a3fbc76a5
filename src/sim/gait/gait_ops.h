/* What each kind of gait provides. A gait has two halves. Its pacing runs with the route, ahead of
 * the picture: it limits the actor's motion and counts the strides. Its footwork follows, knows the
 * route to come, and says where the body and each foot go; bending a leg to its foot is left to
 * `limb`. All state lives in the world's arena. */
#ifndef KINRENDER_SIM_GAIT_GAIT_OPS_H
#define KINRENDER_SIM_GAIT_GAIT_OPS_H

#include "sim/gait/body_pose.h"
#include "sim/gait/route_view.h"

/* What a body can do. All are 0 for one that obeys its route at once. */
typedef struct {
    double top_speed;
    double top_turn;     /* radians a second */
    double top_sideways; /* m/s^2 in a turn; 0 for no limit */
    double speed_lag_s;  /* how late it follows a change of speed */
    double runs_above;   /* the speed from which it runs; 0 if it never does */
    bool turns_first;    /* it is too long to set off sideways along a route */
} GaitLimits;

/* One step of a route. */
typedef struct {
    const RootState *from;
    RootState *to;
    double coming_speed; /* that it is easing towards */
    double time_s;       /* at the end of the step */
} RouteStep;

/* Counted from the start of a step. */
typedef struct {
    double takeoff_in_s; /* infinite with no jump to come */
    double landing_in_s; /* 0 on the ground */
} JumpCountdown;

/* An operation that a gait does not need is NULL. */
typedef struct {
    /* Pacing. The evaluator stands at the time in question, with the actor's inputs. */
    GaitLimits (*limits)(const World *world, int32_t actor);
    /* Sets the first count of strides. NULL when memory runs out. */
    void *(*start_pacing)(World *world, int32_t actor, RootState *start);
    /* For a keyed gait: the metres that its legs have pushed the body since the last call. */
    double (*push)(void *pacing, World *world, double time_s);
    /* It may change the limits, as the gait changes. */
    void (*count_strides)(void *pacing, World *world, const RouteStep *step, JumpCountdown jump,
                          GaitLimits *limits);

    /* Footwork, for a gait that plants its feet. */
    /* How many steps of its route it must know beyond the present one. */
    int64_t (*foresight)(const World *world, int32_t actor);
    /* NULL when memory runs out. */
    void *(*start_footwork)(World *world, int32_t actor);
    /* Puts the feet down afresh for the route's first step: at the start, and after each jump. */
    void (*plant)(void *footwork, const World *world, const RouteView *route);
    /* Then called for every step in turn, from that one to the route's last. */
    BodyPose (*step)(void *footwork, World *world, const RouteView *route, int64_t step);
    /* The strides made by the end of the latest step, where the pacing does not count them. */
    double (*strides)(const void *footwork);
    /* A leg's foot at a moment within the latest step. */
    Foot (*foot)(const void *footwork, int32_t leg, const RootState *body, double time_s);

    /* For a keyed gait: moves the posed body onto its footing, and flags the contacts. */
    void (*settle)(const World *world, int32_t actor, Pose *pose);
    /* And the height over its footing's zero at which that leaves the actor's frame. */
    double (*settled_height)(World *world, int32_t actor, const RootState *body, double time_s);
} GaitOps;

/* How late most legged bodies follow a change of speed. */
static const double LEGGED_LAG_S = 0.4;

/* A runner takes longer to reach its greater speed. */
static const double RUNNING_LAG_S = 0.68;

#endif
