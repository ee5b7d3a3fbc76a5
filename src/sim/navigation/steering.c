#include "sim/navigation/steering.h"

#include "base/random.h"

/* A chaser stops when the two would touch, but within these distances. */
static const double NEAREST_CHASE_M = 0.3;
static const double FURTHEST_CHASE_M = 0.8;

/* Speed for each metre still to go. Legs answer slowly, and would overshoot at the higher rate. */
static const double LEGGED_ARRIVAL = 1.1;
static const double LEGLESS_ARRIVAL = 2.2;
static const double SLOWEST_APPROACH = 0.1;

static const double SIGHT_LAG_S = 0.2;
static const double LONGEST_LEAD_S = 0.8;

static const double WALL_MARGIN_M = 0.9;
static const double WAYPOINT_REACHED_M = 0.6;
static const double PANIC = 4;     /* how much an alarm outweighs the way that it was going */
static const double FLIGHT = 0.35; /* the extra share of its speed that it finds */
static const double SHOVE = 3;     /* nudge speed for each metre of the berth kept */

enum {
    WANDER_STREAM = 1
};

static Vec2 watch(SteeringMemory *memory, const SteeringContext *context, int32_t quarry,
                  Vec2 seen) {
    const double timestep_s = context->world->timestep_s;
    if (!memory->has_sighting || memory->sighted != quarry) {
        memory->last_seen = seen;
        memory->drift_x = memory->drift_z = (Spring){0};
    }
    spring_step(&memory->drift_x, (seen.x - memory->last_seen.x) / timestep_s, SIGHT_LAG_S,
                timestep_s);
    spring_step(&memory->drift_z, (seen.y - memory->last_seen.y) / timestep_s, SIGHT_LAG_S,
                timestep_s);
    memory->has_sighting = true;
    memory->sighted = quarry;
    memory->last_seen = seen;
    return (Vec2){memory->drift_x.value, memory->drift_z.value};
}

static DesiredVelocity follow(SteeringMemory *memory, const SteeringContext *context, int32_t index,
                              double speed, Vec2 goal, int32_t quarry, double berth) {
    const Actor *actor = &context->world->scene->actors.items[index];
    const Vec2 sight = vec2_sub(goal, context->root_states[index].position);
    const double distance = vec2_length(sight);
    DesiredVelocity desired = {
        .is_steered = true, .has_goal = true, .direction = vec2_unit_or(sight, (Vec2){0, 0})};
    if (actor->steering.dash_time > 0) {
        return desired;
    }
    const Vec2 drift = watch(memory, context, quarry, goal);
    const double arrival = actor->legs.count > 0 ? LEGGED_ARRIVAL : LEGLESS_ARRIVAL;
    const double closing =
        arrival * (distance - berth) + greater(vec2_dot(drift, desired.direction), 0);
    desired.speed = closing > SLOWEST_APPROACH / 2
                        ? lesser(speed, greater(closing, SLOWEST_APPROACH))
                        : lesser(speed, 0);
    if (actor->steering.leads && speed > 0) {
        const double lead_s = clamp((distance - berth) / speed, 0, LONGEST_LEAD_S);
        desired.direction = vec2_unit_or(vec2_add_scaled(sight, drift, lead_s), desired.direction);
    }
    if (distance < berth / 2) {
        desired.direction = (Vec2){0, 0};
    }
    return desired;
}

static Vec2 inner_half(const Scene *scene) {
    const Vec2 half = vec2_scale(scene->arena_size, 0.5);
    return (Vec2){half.x - lesser(WALL_MARGIN_M, half.x / 2),
                  half.y - lesser(WALL_MARGIN_M, half.y / 2)};
}

/* A place from a quarter to three quarters of the way round from here, so that it gets about. */
static double further_on(double here, double half, double draw) {
    const double share = (clamp(here, -half, half) + half) / (2 * half) + 0.25 + draw / 2;
    return (2 * (share - floor(share)) - 1) * half;
}

static Vec2 wander(SteeringMemory *memory, const SteeringContext *context, int32_t actor,
                   double speed) {
    const Scene *scene = context->world->scene;
    const Vec2 here = context->root_states[actor].position;
    const Vec2 half = inner_half(scene);
    const double reached = lesser(WAYPOINT_REACHED_M, lesser(half.x, half.y) / 4);
    if (context->time_s >= memory->waypoint_until_s ||
        vec2_distance(here, memory->waypoint) < reached) {
        const uint64_t stream = random_substream(scene->actors.items[actor].stream, WANDER_STREAM);
        const double draw = 2 * (double)memory->waypoints++;
        memory->waypoint = (Vec2){further_on(here.x, half.x, random_at(stream, draw)),
                                  further_on(here.y, half.y, random_at(stream, draw + 1))};
        memory->waypoint_until_s =
            context->time_s + 2 +
            vec2_distance(here, memory->waypoint) / greater(fabs(speed), 0.05);
    }
    return vec2_unit_or(vec2_sub(memory->waypoint, here), (Vec2){0, 0});
}

/* One that is driven against a wall runs along it. */
static Vec2 within_walls(const Scene *scene, Vec2 here, Vec2 way) {
    const Vec2 half = inner_half(scene);
    const Vec2 margin = vec2_sub(vec2_scale(scene->arena_size, 0.5), half);
    const Vec2 beyond = {(here.x - clamp(here.x, -half.x, half.x)) / margin.x,
                         (here.y - clamp(here.y, -half.y, half.y)) / margin.y};
    return vec2_add_scaled(way, beyond, -1.5 * vec2_length(way));
}

static void flee(DesiredVelocity *desired, const SteeringContext *context, int32_t actor,
                 double speed, Vec2 alarm) {
    const Scene *scene = context->world->scene;
    const double fear = lesser(PANIC * vec2_length(alarm), 1);
    Vec2 way = vec2_add_scaled(desired->direction, alarm, PANIC);
    if (scene->actors.items[actor].steering.wanders) {
        way = within_walls(scene, context->root_states[actor].position, way);
    }
    desired->direction = vec2_unit_or(way, desired->direction);
    desired->speed = mix(desired->speed, speed * (1 + FLIGHT), fear);
    desired->is_steered = true;
    desired->has_goal = true;
}

static double chase_berth(const World *world, const Actor *actor, int32_t index) {
    const double other =
        actor->chase.kind == TARGET_ACTOR ? world->rigs[actor->chase.index].radius : 0;
    return clamp(world->rigs[index].radius + other, NEAREST_CHASE_M, FURTHEST_CHASE_M);
}

DesiredVelocity steering_desired(SteeringMemory *memory, const SteeringContext *context,
                                 int32_t index, const DesiredVelocity *own, const Vec2 *target) {
    const double speed = own->speed;
    const World *world = context->world;
    const Actor *actor = &world->scene->actors.items[index];
    const Steering *steering = &actor->steering;
    const int32_t quarry = context->perception->quarry[index];
    DesiredVelocity desired = *own;
    if (world->rigs[index].stays || actor->path.count > 0 || !actor_is_steered(actor)) {
        return desired;
    }
    if (target != NULL) {
        desired =
            follow(memory, context, index, speed, *target, NONE, chase_berth(world, actor, index));
    } else if (quarry != NONE) {
        const double berth =
            steering->catches ? 0 : 1.1 * (world->rigs[index].radius + world->rigs[quarry].radius);
        desired = follow(memory, context, index, speed, context->root_states[quarry].position,
                         quarry, berth);
    } else if (steering->wanders) {
        desired = (DesiredVelocity){.is_steered = true,
                                    .has_goal = true,
                                    .direction = wander(memory, context, index, speed),
                                    .speed = speed};
    } else if (actor->chase.kind != TARGET_NONE || steering->hunts != NONE ||
               steering->flee_radius > 0) {
        desired = (DesiredVelocity){.is_steered = true};
    } else if (steering->dash_time > 0) {
        desired = (DesiredVelocity){
            .is_steered = true, .has_goal = true, .direction = heading_direction(own->heading)};
    }
    const Vec2 alarm = perception_alarm(context->perception, world, context->root_states, index);
    if (alarm.x != 0 || alarm.y != 0) {
        flee(&desired, context, index, speed, alarm);
    }
    if (desired.has_goal || !desired.is_steered) {
        const Vec2 crowding =
            perception_crowding(context->perception, world, context->root_states, index);
        const double shove =
            SHOVE * greater(fabs(speed), steering->apart_radius * world->rigs[index].scale);
        desired.nudge = vec2_scale(crowding, shove / greater(vec2_length(crowding), 1));
    }
    return desired;
}
