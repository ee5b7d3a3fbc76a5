/* The recent steps of every actor's route and of every clock. Routes are stepped ahead of the
 * picture, so that a walker knows where it will be when it chooses a footprint. */
#ifndef KINRENDER_SIM_RIG_ROUTE_BUFFER_H
#define KINRENDER_SIM_RIG_ROUTE_BUFFER_H

#include "sim/rig/world.h"

typedef struct {
    RootState *root_states; /* a ring for each actor, since a gait reads along its own route */
    double *clocks;         /* a row of all of them for each kept step */
    size_t clock_count;
    int64_t length; /* steps kept */
    int64_t head;   /* the newest step */
} RouteBuffer;

/* A scene's steps fit in 32 bits, which divide far faster than 64. */
static inline size_t route_buffer_slot(const RouteBuffer *route_buffer, int64_t step) {
    return (uint32_t)(step < 0 ? 0 : step) % (uint32_t)route_buffer->length;
}

static inline RootState *route_buffer_root_state(const RouteBuffer *route_buffer, int32_t actor,
                                                 int64_t step) {
    return route_buffer->root_states + (size_t)actor * (size_t)route_buffer->length +
           route_buffer_slot(route_buffer, step);
}

static inline double *route_buffer_clocks(const RouteBuffer *route_buffer, int64_t step) {
    return route_buffer->clocks + route_buffer_slot(route_buffer, step) * route_buffer->clock_count;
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
