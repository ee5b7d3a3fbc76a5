#include "sim/navigation/traffic.h"

#include "sim/rig/constraints.h"

#include <string.h>

/* A target that is this nearly straight above or below gives no direction to face. */
static const double OVERHEAD_M = 0.05;

static bool can_change(const Actor *actor) {
    return actor->has_root_motion || actor_has_speed(actor) || actor->gait.kind != GAIT_NONE ||
           actor->clocks.count > 0 || actor_is_steered(actor) || !values_are_constant(actor->at) ||
           !value_is_constant(actor->heading_deg);
}

static void warn_of_speed(World *world, int32_t index) {
    const Actor *actor = &world->scene->actors.items[index];
    const bool has_way = actor->path.count > 0 || actor->flight.count > 0 ||
                         (actor->chase.kind != TARGET_NONE && actor->steering.dash_time <= 0);
    if (has_way && !gait_is_keyed(&actor->gait) && !actor_has_speed(actor)) {
        world_warn(world, index, WARN_IDLE, actor->appear_s, "has somewhere to go but no speed",
                   "give it a `speed`");
    }
    const Steering *steering = &actor->steering;
    const bool has_own_speed =
        !value_is_constant(actor->speed) ||
        (actor->speed.constant != 0 &&
         actor->speed.constant != steering->dash_distance / steering->dash_time);
    if (steering->dash_time > 0 && actor->path.count == 0 && has_own_speed) {
        world_warn(world, index, WARN_SPEED, actor->appear_s,
                   "moves in dashes and ignores its speed",
                   "change the distance or the time of a dash instead");
    }
}

static bool start_itinerary(Itinerary **itinerary, World *world, int32_t actor) {
    if (world->scene->actors.items[actor].cues.count == 0 || world->rigs[actor].stays) {
        return true;
    }
    *itinerary = arena_alloc(&world->arena, 1, sizeof **itinerary);
    return *itinerary != NULL && itinerary_init(*itinerary, world, actor);
}

bool traffic_init(Traffic *traffic, World *world, int64_t span) {
    const Scene *scene = world->scene;
    const size_t count = scene->actors.count;
    Arena *arena = &world->arena;
    RouteBuffer *route_buffer = &traffic->route_buffer;
    *traffic = (Traffic){.route_buffer = {.actor_count = count,
                                          .clock_count = scene->clocks.count,
                                          .length = span + 2}};
    route_buffer->root_states = arena_alloc(
        arena, (size_t)route_buffer->length + ROUTE_BUFFER_SPARE_ROWS, count * sizeof(RootState));
    route_buffer->clocks =
        arena_alloc(arena, (size_t)route_buffer->length, scene->clocks.count * sizeof(double));
    traffic->moving = arena_alloc(arena, count, sizeof *traffic->moving);
    traffic->movers = arena_alloc(arena, count, sizeof *traffic->movers);
    traffic->memories = arena_alloc(arena, count, sizeof *traffic->memories);
    traffic->itineraries = arena_alloc(arena, count, sizeof(Itinerary *));
    traffic->desired_velocities = arena_alloc(arena, count, sizeof *traffic->desired_velocities);
    if (route_buffer->root_states == NULL || route_buffer->clocks == NULL ||
        traffic->moving == NULL || traffic->movers == NULL || traffic->memories == NULL ||
        traffic->itineraries == NULL || traffic->desired_velocities == NULL ||
        !perception_init(&traffic->perception, world) ||
        !avoidance_init(&traffic->avoidance, world, &traffic->perception)) {
        return false;
    }
    for (int32_t i = 0; i < (int32_t)count; i++) {
        world_set_time(world, scene->actors.items[i].appear_s);
        if (!mover_init(&traffic->movers[traffic->moving_count], world, i,
                        &route_buffer->root_states[i]) ||
            !start_itinerary(&traffic->itineraries[traffic->moving_count], world, i)) {
            return false;
        }
        if (can_change(&scene->actors.items[i])) {
            traffic->moving[traffic->moving_count++] = i;
        }
        warn_of_speed(world, i);
    }
    for (int64_t step = 1; step < route_buffer->length; step++) {
        memcpy(route_buffer_root_states(route_buffer, step), route_buffer->root_states,
               count * sizeof(RootState));
    }
    return true;
}

void traffic_free(Traffic *traffic) {
    pathfinder_free(&traffic->pathfinder);
}

/* Where the ground alone bears it, its height is a plain function of its place. */
static double height_of(World *world, const Actor *actor, const RootState *root_state) {
    if (actor->at_exact_height && actor->flight.count == 0) {
        return value_get(world->values, actor->at[1]);
    }
    return actor->flight.count > 0 || surface_has_solids(&world->surface)
               ? root_state->height
               : ground_height(&world->scene->ground, root_state->position.x,
                               root_state->position.y);
}

Affine traffic_frame(World *world, int32_t index, const RootState *root_state) {
    const Actor *actor = &world->scene->actors.items[index];
    const Vec3 origin = map_lifted(root_state->position, height_of(world, actor, root_state));
    const Affine level =
        heading_frame(origin, root_state->heading, value_get(world->values, actor->scale));
    if (actor->flight.count == 0) {
        return level;
    }
    const Affine pitching = affine_rotation((Vec3){0, 0, 1}, root_state->pitch);
    const Affine banking = affine_rotation((Vec3){1, 0, 0}, root_state->bank);
    const Affine pitched = affine_multiply(&level, &pitching);
    return affine_multiply(&pitched, &banking);
}

Vec3 traffic_whereabouts(World *world, int32_t index, const RootState *root_state, double time_s) {
    const Actor *actor = &world->scene->actors.items[index];
    const Affine frame = traffic_frame(world, index, root_state);
    if (actor->clip == NULL && (actor->robot == NULL || actor->legs.count > 0)) {
        return frame.origin;
    }
    const int32_t own_hub = actor->clip != NULL ? (int32_t)actor->clip->hub : 0;
    const Vec2 hub = map_point(
        affine_point(&frame, fk_joint(world->fk, actor->joints.first + own_hub, time_s).origin));
    return map_lifted(hub, actor->at_exact_height
                               ? frame.origin.y
                               : surface_height_reached(&world->surface, frame.origin, hub,
                                                        rig_step_up(&world->rigs[index])));
}

/* Routes run ahead of the poses, so a joint is taken where its own transforms put it. */
static bool locate_on_actor(const SteeringContext *context, const Target *target, Vec3 *found) {
    World *world = context->world;
    const int32_t owner = constraints_owner(world->scene, target);
    const RootState *root_state = &context->root_states[owner];
    if (!perception_is_present(context->perception, world->scene, owner, context->time_s)) {
        return false;
    }
    if (target->kind == TARGET_ACTOR) {
        *found = traffic_whereabouts(world, owner, root_state, context->time_s);
        return true;
    }
    world_enter(world, owner, root_state);
    const Affine frame = traffic_frame(world, owner, root_state);
    *found = affine_point(&frame, fk_joint(world->fk, target->index, context->time_s).origin);
    return true;
}

/* False for no target, or one that is absent. */
static bool locate(const SteeringContext *context, int32_t holder, const Target *target,
                   Vec3 *found) {
    World *world = context->world;
    switch (target->kind) {
    case TARGET_NONE:
        break;
    case TARGET_MARKER:
        *found = values_vec3(world->values, world->scene->markers.items[target->index].position);
        return true;
    case TARGET_WORLD_POINT:
        *found = values_vec3(world->values, target->at);
        return true;
    case TARGET_OWN_POINT: {
        const Affine frame = traffic_frame(world, holder, &context->root_states[holder]);
        *found = affine_point(&frame, values_vec3(world->values, target->at));
        return true;
    }
    case TARGET_ACTOR:
    case TARGET_JOINT:
        return locate_on_actor(context, target, found);
    }
    return false;
}

/* While a loop warms up, only its actor moves. */
static bool is_stepping(const Traffic *traffic, const World *world, int32_t actor, double time_s) {
    return actor == world->scene->loop_actor ||
           perception_is_present(&traffic->perception, world->scene, actor, time_s);
}

/* A loop's actor keeps the speed and tempo of time 0, or its stride would not repeat. */
static void set_time_for(World *world, int32_t actor, double time_s) {
    if (world->warmup_steps > 0) {
        world_set_time(world, actor == world->scene->loop_actor ? 0 : time_s);
    }
}

/* The midpoint rule: rates are read in the middle of the step. */
static void read_rates(Traffic *traffic, World *world, const RootState *from, double time_s) {
    const RouteBuffer *route_buffer = &traffic->route_buffer;
    const double *before = route_buffer_clocks(route_buffer, route_buffer->head);
    double *after = route_buffer_clocks(route_buffer, route_buffer->head + 1);
    const double midway_s = time_s + world->timestep_s / 2;
    memcpy(after, before, route_buffer->clock_count * sizeof *after);
    world_set_time(world, midway_s);
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t index = traffic->moving[i];
        const Actor *actor = &world->scene->actors.items[index];
        if (!is_stepping(traffic, world, index, time_s)) {
            continue;
        }
        set_time_for(world, index, midway_s);
        for (int32_t c = actor->clocks.first; c < actor->clocks.first + actor->clocks.count; c++) {
            const Value rate = world->scene->clocks.items[c].rate;
            if (!value_is_constant(rate)) {
                world_enter(world, index, &from[index]);
            }
            after[c] += value_get(world->values, rate) * world->timestep_s;
        }
        /* A march has no speed of its own; any at all lets it follow a target. */
        traffic->desired_velocities[i] = (DesiredVelocity){
            .speed = gait_is_keyed(&actor->gait) ? 1 : value_get(world->values, actor->speed)};
        traffic->desired_velocities[i].heading =
            radians(value_get(world->values, actor->heading_deg));
    }
}

static void follow_cues(Itinerary *itinerary, const SteeringContext *context, Mover *mover,
                        DesiredVelocity *desired) {
    const RootState *state = &context->root_states[mover->actor];
    itinerary_step(itinerary,
                   &(Traveller){context->world, context->pathfinder, mover, state, context->time_s},
                   desired);
    Vec3 target;
    if (itinerary->facing != NULL &&
        locate(context, mover->actor, &itinerary->facing->target, &target)) {
        const Vec2 sight = vec2_sub(map_point(target), state->position);
        if (vec2_length(sight) > OVERHEAD_M * context->world->rigs[mover->actor].scale) {
            desired->direction = vec2_unit_or(sight, sight);
        }
    }
}

static void make_desired_velocities(Traffic *traffic, World *world, const RootState *from,
                                    double time_s) {
    const SteeringContext context = {world, &traffic->perception, &traffic->pathfinder, from,
                                     time_s};
    world_set_time(world, time_s);
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t index = traffic->moving[i];
        Mover *mover = &traffic->movers[i];
        DesiredVelocity *desired = &traffic->desired_velocities[i];
        if (!is_stepping(traffic, world, index, time_s)) {
            continue;
        }
        if (traffic->itineraries[i] != NULL) {
            follow_cues(traffic->itineraries[i], &context, mover, desired);
        }
        if (!desired->is_directed) {
            Vec3 target;
            const bool has_target =
                locate(&context, index, &world->scene->actors.items[index].chase, &target);
            *desired = steering_desired(&traffic->memories[i], &context, mover, desired,
                                        has_target ? &target : NULL);
        }
        avoidance_apply(&traffic->avoidance, world, &traffic->perception, from, mover, desired);
    }
}

void traffic_step(Traffic *traffic, World *world) {
    RouteBuffer *route_buffer = &traffic->route_buffer;
    const RootState *from = route_buffer_root_states(route_buffer, route_buffer->head);
    RootState *to = route_buffer_root_states(route_buffer, route_buffer->head + 1);
    const double start_s = world_time(world, route_buffer->head);
    const double end_s = world_time(world, route_buffer->head + 1);

    perception_look(&traffic->perception, world, from, start_s);
    route_buffer_set_clocks(route_buffer, world->values, route_buffer_all_clocks(route_buffer),
                            route_buffer->head, 1);
    avoidance_look(&traffic->avoidance, world, &traffic->perception, from, start_s);
    read_rates(traffic, world, from, start_s);
    make_desired_velocities(traffic, world, from, start_s);

    route_buffer->head++;
    world_set_time(world, end_s);
    route_buffer_set_clocks(route_buffer, world->values, route_buffer_all_clocks(route_buffer),
                            route_buffer->head, 1);
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t index = traffic->moving[i];
        to[index] = from[index];
        if (is_stepping(traffic, world, index, start_s)) {
            set_time_for(world, index, end_s);
            if (gait_is_keyed(&world->scene->actors.items[index].gait)) {
                world_enter(world, index, &from[index]);
            }
            to[index] = mover_step(&traffic->movers[i], world, &from[index],
                                   &traffic->desired_velocities[i], end_s);
            if (traffic->avoidance.passers != NULL) {
                traffic->avoidance.passers[index].course = traffic->movers[i].course;
            }
        }
    }
}
