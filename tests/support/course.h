/* Takes walkers over seeded random ground and routes, and holds them to a planted gait's promises.
 * GAIT_SEEDS=N in the environment tries more cases than the usual few. */
#ifndef KINRENDER_TESTS_SUPPORT_COURSE_H
#define KINRENDER_TESTS_SUPPORT_COURSE_H

#include "support/audit.h"
#include "support/sampling.h"

/* The most that a leg joint's velocity may change in 1/120 s of a walk. */
static const double POP_M_S = 4.8;

typedef struct {
    const char *kind;
    const char *file; /* that defines it, or NULL for a built-in */
    double slowest, fastest;
    double stair_m; /* the highest step between tiles */
    double tile_m;  /* the narrowest tile that it is promised to manage */
} Walker;

typedef void GroundWriter(Sampler *sampler, const Walker *walker, Buffer *text);
GroundWriter ground_flat, ground_slope, ground_waves, ground_tiles, ground_cobbles;

/* These two lie across the +x axis. */
GroundWriter ground_stairs, ground_logs;

/* Writes the inside of an actor's block. */
typedef void RouteWriter(Sampler *sampler, double speed, Buffer *text);
RouteWriter route_straight, route_across, route_corners, route_stop_and_go, route_backwards,
    route_on_the_spot, route_chasing;

typedef struct {
    double jolt_m_s; /* or the speed, if that is more */
    bool stays_down; /* some foot is always on the ground */
} Promises;

typedef struct {
    GroundWriter *write_ground;
    RouteWriter *const *routes; /* ending with NULL */
    Promises promises;
    const char *extra; /* more for the actor's block, or NULL */
} Course;

/* Lists every case that breaks a promise, and then fails the test. */
void course_try(const Course *course, const Walker *walkers, size_t walker_count);

#endif
