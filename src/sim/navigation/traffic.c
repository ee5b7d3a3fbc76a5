#include "sim/navigation/traffic.h"

#include "sim/rig/constraints.h"

#include <string.h>

static bool can_change(const Actor *actor) {
    return actor_has_speed(actor) || actor->gait.kind != GAIT_NONE || actor->clocks.count > 0 ||
           actor_is_steered(actor) || !values_are_constant(actor->at) ||
           !value_is_constant(actor->heading_deg);
}

static void warn_of_speed(World *world, int32_t index) {
    const Actor *actor = &world->scene->actors.items[index];
    const bool has_way = actor->path.count > 0 ||
                         (actor->chase.kind != TARGET_NONE && actor->steering.dash_time <= 0);
    if (has_way && actor->gait.kind != GAIT_MARCH && !actor_has_speed(actor)) {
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

bool traffic_init(Traffic *traffic, World *world, int64_t lead) {
    const Scene *scene = world->scene;
    const size_t count = scene->actors.count;
    Arena *arena = &world->arena;
    Timeline *timeline = &traffic->timeline;
    *traffic = (Traffic){
        .timeline = {.actor_count = count, .clock_count = scene->clocks.count, .length = lead + 2}};
    timeline->bearings = arena_alloc(arena, (size_t)timeline->length, count * sizeof(Bearing));
    timeline->clocks =
        arena_alloc(arena, (size_t)timeline->length, scene->clocks.count * sizeof(double));
    traffic->moving = arena_alloc(arena, count, sizeof *traffic->moving);
    traffic->movers = arena_alloc(arena, count, sizeof *traffic->movers);
    traffic->minds = arena_alloc(arena, count, sizeof *traffic->minds);
    traffic->wishes = arena_alloc(arena, count, sizeof *traffic->wishes);
    if (timeline->bearings == NULL || timeline->clocks == NULL || traffic->moving == NULL ||
        traffic->movers == NULL || traffic->minds == NULL || traffic->wishes == NULL ||
        !herd_init(&traffic->herd, world)) {
        return false;
    }
    for (int32_t i = 0; i < (int32_t)count; i++) {
        world_set_time(world, scene->actors.items[i].appear_s);
        if (!mover_init(&traffic->movers[traffic->moving_count], world, i,
                        &timeline->bearings[i])) {
            return false;
        }
        if (can_change(&scene->actors.items[i])) {
            traffic->moving[traffic->moving_count++] = i;
        }
        warn_of_speed(world, i);
    }
    for (int64_t step = 1; step < timeline->length; step++) {
        memcpy(timeline_bearings(timeline, step), timeline->bearings, count * sizeof(Bearing));
    }
    return true;
}

Affine traffic_frame(World *world, int32_t index, const Bearing *bearing) {
    const Actor *actor = &world->scene->actors.items[index];
    const double height =
        actor->at_exact_height
            ? value_get(world->values, actor->at[1])
            : ground_height(&world->scene->ground, bearing->position.x, bearing->position.y);
    return heading_frame(map_lifted(bearing->position, height), bearing->heading,
                         value_get(world->values, actor->scale));
}

Vec3 traffic_whereabouts(World *world, int32_t index, const Bearing *bearing, double time_s) {
    const Actor *actor = &world->scene->actors.items[index];
    const Affine frame = traffic_frame(world, index, bearing);
    if (actor->clip == NULL) {
        return frame.origin;
    }
    const Vec3 hub =
        affine_point(&frame, skeleton_joint(world->skeleton,
                                            actor->joints.first + (int32_t)actor->clip->hub, time_s)
                                 .origin);
    return (Vec3){hub.x,
                  actor->at_exact_height ? frame.origin.y
                                         : ground_height(&world->scene->ground, hub.x, hub.z),
                  hub.z};
}

/* Routes run ahead of the poses, so a joint is taken where its own transforms put it. */
static bool locate_chased(const Outlook *outlook, int32_t chaser, Vec2 *found) {
    World *world = outlook->world;
    const Scene *scene = world->scene;
    const Target *target = &scene->actors.items[chaser].chase;
    if (target->kind == TARGET_NONE) {
        return false;
    }
    if (target->kind == TARGET_MARKER) {
        *found =
            map_point(values_vec3(world->values, scene->markers.items[target->index].position));
        return true;
    }
    if (target->kind == TARGET_WORLD_POINT) {
        *found = map_point(values_vec3(world->values, target->at));
        return true;
    }
    if (target->kind == TARGET_OWN_POINT) {
        const Affine frame = traffic_frame(world, chaser, &outlook->bearings[chaser]);
        *found = map_point(affine_point(&frame, values_vec3(world->values, target->at)));
        return true;
    }
    const int32_t owner = reach_owner(scene, target);
    const Bearing *bearing = &outlook->bearings[owner];
    if (!herd_is_present(outlook->herd, scene, owner, outlook->time_s)) {
        return false;
    }
    if (target->kind == TARGET_ACTOR) {
        *found = map_point(traffic_whereabouts(world, owner, bearing, outlook->time_s));
        return true;
    }
    world_enter(world, owner, bearing);
    const Affine frame = traffic_frame(world, owner, bearing);
    *found = map_point(affine_point(
        &frame, skeleton_joint(world->skeleton, target->index, outlook->time_s).origin));
    return true;
}

/* While a loop warms up, only its actor moves. */
static bool is_stepping(const Traffic *traffic, const World *world, int32_t actor, double time_s) {
    return actor == world->scene->loop_actor ||
           herd_is_present(&traffic->herd, world->scene, actor, time_s);
}

/* A loop's actor keeps the speed and tempo of time 0, or its stride would not repeat. */
static void set_time_for(World *world, int32_t actor, double time_s) {
    if (world->warmup_steps > 0) {
        world_set_time(world, actor == world->scene->loop_actor ? 0 : time_s);
    }
}

/* The midpoint rule: rates are read in the middle of the step. */
static void read_rates(Traffic *traffic, World *world, const Bearing *from, double time_s) {
    const Timeline *timeline = &traffic->timeline;
    const double *before = timeline_clocks(timeline, timeline->head);
    double *after = timeline_clocks(timeline, timeline->head + 1);
    const double midway_s = time_s + world->timestep_s / 2;
    memcpy(after, before, timeline->clock_count * sizeof *after);
    world_set_time(world, midway_s);
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t index = traffic->moving[i];
        const Actor *actor = &world->scene->actors.items[index];
        if (!is_stepping(traffic, world, index, time_s)) {
            continue;
        }
        set_time_for(world, index, midway_s);
        if (actor->clocks.count > 0) {
            world_enter(world, index, &from[index]);
        }
        for (int32_t c = actor->clocks.first; c < actor->clocks.first + actor->clocks.count; c++) {
            after[c] +=
                value_get(world->values, world->scene->clocks.items[c].rate) * world->timestep_s;
        }
        /* A march has no speed of its own; any at all lets it follow a target. */
        traffic->wishes[i] = (Wish){
            .speed = actor->gait.kind == GAIT_MARCH ? 1 : value_get(world->values, actor->speed)};
        traffic->wishes[i].heading = radians(value_get(world->values, actor->heading_deg));
    }
}

static void make_wishes(Traffic *traffic, World *world, const Bearing *from, double time_s) {
    const Outlook outlook = {world, &traffic->herd, from, time_s};
    world_set_time(world, time_s);
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t index = traffic->moving[i];
        if (is_stepping(traffic, world, index, time_s)) {
            Vec2 target;
            const bool has_target = locate_chased(&outlook, index, &target);
            traffic->wishes[i] = steering_wish(&traffic->minds[i], &outlook, index,
                                               &traffic->wishes[i], has_target ? &target : NULL);
        }
    }
}

void traffic_step(Traffic *traffic, World *world) {
    Timeline *timeline = &traffic->timeline;
    const Bearing *from = timeline_bearings(timeline, timeline->head);
    Bearing *to = timeline_bearings(timeline, timeline->head + 1);
    const double start_s = world_time(world, timeline->head);
    const double end_s = world_time(world, timeline->head + 1);

    herd_look(&traffic->herd, world, from, start_s);
    timeline_set_clocks(timeline, world->values, timeline_all_clocks(timeline), timeline->head, 1);
    read_rates(traffic, world, from, start_s);
    make_wishes(traffic, world, from, start_s);

    timeline->head++;
    world_set_time(world, end_s);
    timeline_set_clocks(timeline, world->values, timeline_all_clocks(timeline), timeline->head, 1);
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t index = traffic->moving[i];
        to[index] = from[index];
        if (is_stepping(traffic, world, index, start_s)) {
            set_time_for(world, index, end_s);
            if (traffic->movers[i].march != NULL) {
                world_enter(world, index, &from[index]);
            }
            to[index] =
                mover_step(&traffic->movers[i], world, &from[index], &traffic->wishes[i], end_s);
        }
    }
}
