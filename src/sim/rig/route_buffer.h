/* The recent steps of every actor's route and of every clock. Routes are stepped ahead of the
 * picture, so that a walker knows where it will be when it chooses a footprint. */
#ifndef KINRENDER_SIM_RIG_ROUTE_BUFFER_H
#define KINRENDER_SIM_RIG_ROUTE_BUFFER_H

#include "sim/rig/world.h"

enum {
    ROUTE_BUFFER_SPARE_ROWS = 3 /* so that a prefetch stays within the buffer */
};

typedef struct {
    RootState *root_states; /* a row of all the actors for each kept step */
    double *clocks;         /* likewise */
    size_t actor_count, clock_count;
    int64_t length; /* steps kept */
    int64_t head;   /* the newest step */
} RouteBuffer;

/* A scene's steps fit in 32 bits, which divide far faster than 64. */
static inline size_t route_buffer_row(const RouteBuffer *route_buffer, int64_t step) {
    return (uint32_t)(step < 0 ? 0 : step) % (uint32_t)route_buffer->length;
}

static inline RootState *route_buffer_root_states(const RouteBuffer *route_buffer, int64_t step) {
    return route_buffer->root_states +
           route_buffer_row(route_buffer, step) * route_buffer->actor_count;
}

static inline const RootState *route_buffer_root_state(const RouteBuffer *route_buffer,
                                                       int32_t actor, int64_t step) {
    return route_buffer_root_states(route_buffer, step) + actor;
}

/* Gaits step in the actors' order, each reading about the same rows, so a crowd's next miss in the
 * cache lies just beyond this state. */
static inline void route_buffer_prefetch(const RootState *state) {
#ifdef __GNUC__
    const size_t line_bytes = 64;
    for (size_t offset = 0; offset < sizeof *state; offset += line_bytes) {
        __builtin_prefetch((const char *)(state + 2) + offset);
    }
#else
    (void)state;
#endif
}

static inline double *route_buffer_clocks(const RouteBuffer *route_buffer, int64_t step) {
    return route_buffer->clocks + route_buffer_row(route_buffer, step) * route_buffer->clock_count;
}

/* Sets a span of the clocks to a moment that lies a share of the way from step - 1 to step. */
static inline void route_buffer_set_clocks(const RouteBuffer *route_buffer, Evaluator *values,
                                           Span clocks, int64_t step, double share) {
    const double *before = route_buffer_clocks(route_buffer, step - 1);
    const double *after = route_buffer_clocks(route_buffer, step);
    for (int32_t i = clocks.first; i < clocks.first + clocks.count; i++) {
        evaluator_set(values, INPUT_FIRST_CLOCK + i, mix(before[i], after[i], share));
    }
}

static inline Span route_buffer_all_clocks(const RouteBuffer *route_buffer) {
    return (Span){0, (int32_t)route_buffer->clock_count};
}

/* Takes the evaluator to a step, with the clocks that an actor can read: its own, and those of the
 * top level, which is the first actor if it has any. */
static inline void route_buffer_set_step(const RouteBuffer *route_buffer, World *world,
                                         int32_t actor, int64_t step) {
    const Actor *actors = world->scene->actors.items;
    world_set_time(world, world_time(world, step));
    route_buffer_set_clocks(route_buffer, world->values, actors[0].clocks, step, 1);
    route_buffer_set_clocks(route_buffer, world->values, actors[actor].clocks, step, 1);
}

#endif
