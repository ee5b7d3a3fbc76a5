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
static const double PAUSE_S = 0.5; /* of a wanderer that can get no nearer to its waypoint */
static const double PANIC = 4;     /* how much an alarm outweighs the way that it was going */
static const double FLIGHT = 0.35; /* the extra share of its speed that it finds */

/* One that flees looks this far ahead for obstacles, and tries ways that are turned by this much.
 */
static const double ESCAPE_LOOK_S = 0.8;
static const double ESCAPE_TURN = PI / 8;

/* A way that ends within this distance of the goal, beyond its own room, counts as reaching it. */
static const double NEAR_ENOUGH_M = 0.8;

enum {
    WANDER_STREAM = 1,
    WAYPOINT_TRIES = 8,
    ESCAPE_TRIES = 14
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

static Guidance guide(SteeringMemory *memory, const SteeringContext *context, const Mover *mover,
                      NavGoal destination, double speed) {
    if (!mover->contact.is_grounded) {
        return (Guidance){.is_direct = true};
    }
    return detour_guide(&memory->detour, context->pathfinder, context->world, mover,
                        &context->root_states[mover->actor], destination, speed, context->time_s);
}

static bool is_cut_off(const Mover *mover, const Guidance *guidance) {
    return !guidance->is_direct &&
           guidance->shortfall > mover->contact.clearance.easy_radius + NEAR_ENOUGH_M;
}

/* Sets the way round obstacles in place of the straight one. Returns the distance that counts. */
static double take_detour(const SteeringContext *context, const Mover *mover,
                          const Guidance *guidance, double standoff, DesiredVelocity *desired) {
    if (is_cut_off(mover, guidance)) {
        world_warn(context->world, mover->actor, WARN_NO_WAY, context->time_s,
                   "finds no way to its target",
                   "it stops as near as it can; leave a wider gap, or lower steps, between the "
                   "solid shapes");
    }
    desired->direction = guidance->direction;
    return guidance->distance + lesser(guidance->shortfall, standoff);
}

static DesiredVelocity follow(SteeringMemory *memory, const SteeringContext *context,
                              const Mover *mover, double speed, Vec3 target, int32_t quarry,
                              double standoff) {
    const Actor *actor = &context->world->scene->actors.items[mover->actor];
    const Vec2 goal = map_point(target);
    const Vec2 sight = vec2_sub(goal, context->root_states[mover->actor].position);
    DesiredVelocity desired = {
        .is_steered = true, .has_goal = true, .direction = vec2_unit_or(sight, (Vec2){0, 0})};
    const Guidance guidance = guide(memory, context, mover, (NavGoal){target, false}, speed);
    const double distance = guidance.is_direct
                                ? vec2_length(sight)
                                : take_detour(context, mover, &guidance, standoff, &desired);
    const bool is_at_end =
        !guidance.is_direct && guidance.distance < mover->contact.clearance.radius;
    if (actor->steering.dash_time > 0) {
        return is_at_end ? (DesiredVelocity){.is_steered = true} : desired;
    }
    const Vec2 drift = watch(memory, context, quarry, goal);
    desired.has_fixed_goal = vec2_length(drift) < SLOWEST_APPROACH;
    desired.goal = goal;
    const double arrival = actor->legs.count > 0 ? LEGGED_ARRIVAL : LEGLESS_ARRIVAL;
    const double closing =
        arrival * (distance - standoff) + greater(vec2_dot(drift, desired.direction), 0);
    desired.speed = closing > SLOWEST_APPROACH / 2 && !is_at_end
                        ? lesser(speed, greater(closing, SLOWEST_APPROACH))
                        : lesser(speed, 0);
    if (!guidance.is_direct) {
        desired.speed = lesser(desired.speed, guidance.top_speed);
    } else if (actor->steering.leads && speed > 0) {
        const double lead_s = clamp((distance - standoff) / speed, 0, LONGEST_LEAD_S);
        desired.direction = vec2_unit_or(vec2_add_scaled(sight, drift, lead_s), desired.direction);
    }
    if (distance < standoff / 2 || is_at_end) {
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

/* Whether it could stand there without climbing, which spares a search for a way that is seldom
 * there. */
static bool is_open(const SteeringContext *context, const Mover *mover, Vec2 point) {
    const Surface *surface = &context->world->surface;
    const Clearance *clearance = &mover->contact.clearance;
    const double level = surface_height(
        surface, point, context->root_states[mover->actor].level + clearance->step_up);
    return !mover->contact.is_grounded ||
           clearance_fits(clearance, surface, map_lifted(point, level), clearance->easy_radius);
}

/* A way that led out of the arena would end against its edge. */
static bool stays_in_arena(const Detour *detour, const Scene *scene) {
    const Vec2 half = vec2_scale(scene->arena_size, 0.5);
    for (int i = 1; i < detour->count; i++) {
        if (fabs(detour->corners[i].x) > half.x || fabs(detour->corners[i].y) > half.y) {
            return false;
        }
    }
    return true;
}

static void draw_waypoint(SteeringMemory *memory, const SteeringContext *context,
                          const Mover *mover, double speed) {
    const Scene *scene = context->world->scene;
    const Vec2 here = context->root_states[mover->actor].position;
    const Vec2 half = inner_half(scene);
    const uint64_t stream =
        random_substream(scene->actors.items[mover->actor].stream, WANDER_STREAM);
    Guidance guidance = {.is_direct = true};
    for (int tries = 1; tries <= WAYPOINT_TRIES; tries++) {
        const double draw = 2 * (double)memory->waypoints++;
        memory->waypoint = (Vec2){further_on(here.x, half.x, random_at(stream, draw)),
                                  further_on(here.y, half.y, random_at(stream, draw + 1))};
        if (tries < WAYPOINT_TRIES && !is_open(context, mover, memory->waypoint)) {
            continue;
        }
        memory->detour.count = 0;
        guidance =
            guide(memory, context, mover, (NavGoal){map_lifted(memory->waypoint, 0), true}, speed);
        if (stays_in_arena(&memory->detour, scene)) {
            break;
        }
    }
    const double distance =
        guidance.is_direct ? vec2_distance(here, memory->waypoint) : memory->detour.length;
    memory->waypoint_until_s = context->time_s + 2 + distance / greater(fabs(speed), 0.05);
}

static DesiredVelocity wander(SteeringMemory *memory, const SteeringContext *context,
                              const Mover *mover, double speed) {
    const Vec2 here = context->root_states[mover->actor].position;
    const Vec2 half = inner_half(context->world->scene);
    const double reached = lesser(WAYPOINT_REACHED_M, lesser(half.x, half.y) / 4);
    if (context->time_s >= memory->waypoint_until_s ||
        vec2_distance(here, memory->waypoint) < reached) {
        draw_waypoint(memory, context, mover, speed);
    }
    DesiredVelocity desired = {.is_steered = true,
                               .has_goal = true,
                               .direction =
                                   vec2_unit_or(vec2_sub(memory->waypoint, here), (Vec2){0, 0}),
                               .speed = speed};
    const Guidance guidance =
        guide(memory, context, mover, (NavGoal){map_lifted(memory->waypoint, 0), true}, speed);
    if (guidance.is_direct) {
        return desired;
    }
    if (guidance.shortfall > reached && guidance.distance < reached) {
        memory->waypoint_until_s = lesser(memory->waypoint_until_s, context->time_s + PAUSE_S);
        return (DesiredVelocity){.is_steered = true};
    }
    desired.direction = guidance.direction;
    desired.speed = lesser(speed, guidance.top_speed);
    return desired;
}

/* One that is driven against a wall runs along it. */
static Vec2 within_walls(const Scene *scene, Vec2 here, Vec2 way) {
    const Vec2 half = inner_half(scene);
    const Vec2 margin = vec2_sub(vec2_scale(scene->arena_size, 0.5), half);
    const Vec2 beyond = {(here.x - clamp(here.x, -half.x, half.x)) / margin.x,
                         (here.y - clamp(here.y, -half.y, half.y)) / margin.y};
    return vec2_add_scaled(way, beyond, -1.5 * vec2_length(way));
}

/* The open way that is nearest to the one wanted, or none. */
static Vec2 escape_way(const SteeringContext *context, const Mover *mover, Vec2 wanted,
                       double speed) {
    const RootState *state = &context->root_states[mover->actor];
    const double look = greater(ESCAPE_LOOK_S * speed, mover->contact.clearance.easy_radius);
    /* It tries first the side that it already faces, so that it does not dither. */
    const double side = vec2_cross(wanted, heading_direction(state->heading)) > 0 ? -1 : 1;
    for (int tries = 0; tries <= ESCAPE_TRIES; tries++) {
        const double turn = side * ESCAPE_TURN * ceil(tries / 2.0) * (tries % 2 == 1 ? 1 : -1);
        const Vec2 way = tries == 0 ? wanted : map_turned(wanted, heading_direction(turn));
        if (contact_way_is_clear(&mover->contact, context->world, state, vec2_scale(way, look))) {
            return way;
        }
    }
    return (Vec2){0, 0};
}

static void flee(DesiredVelocity *desired, const SteeringContext *context, const Mover *mover,
                 double speed, Vec2 alarm) {
    const Scene *scene = context->world->scene;
    const double fear = lesser(PANIC * vec2_length(alarm), 1);
    Vec2 way = vec2_add_scaled(desired->direction, alarm, PANIC);
    if (scene->actors.items[mover->actor].steering.wanders) {
        way = within_walls(scene, context->root_states[mover->actor].position, way);
    }
    desired->direction = escape_way(context, mover, vec2_unit_or(way, desired->direction), speed);
    desired->speed = mix(desired->speed, speed * (1 + FLIGHT), fear);
    desired->is_steered = true;
    desired->has_goal = true;
}

static double chase_standoff(const World *world, const Actor *actor, int32_t index) {
    const double other =
        actor->chase.kind == TARGET_ACTOR ? world->rigs[actor->chase.index].radius : 0;
    return clamp(world->rigs[index].radius + other, NEAREST_CHASE_M, FURTHEST_CHASE_M);
}

DesiredVelocity steering_desired(SteeringMemory *memory, const SteeringContext *context,
                                 const Mover *mover, const DesiredVelocity *own,
                                 const Vec3 *target) {
    const int32_t index = mover->actor;
    const double speed = own->speed;
    const World *world = context->world;
    const Actor *actor = &world->scene->actors.items[index];
    const Steering *steering = &actor->steering;
    const int32_t quarry = context->perception->quarry[index];
    DesiredVelocity desired = *own;
    if (world->rigs[index].stays || mover->has_route || mover->flight != NULL ||
        !actor_is_steered(actor)) {
        return desired;
    }
    if (target != NULL) {
        desired = follow(memory, context, mover, speed, *target, NONE,
                         chase_standoff(world, actor, index));
    } else if (quarry != NONE) {
        const double standoff =
            steering->catches ? 0 : 1.1 * (world->rigs[index].radius + world->rigs[quarry].radius);
        desired = follow(
            memory, context, mover, speed,
            map_lifted(context->root_states[quarry].position, context->root_states[quarry].level),
            quarry, standoff);
    } else if (steering->wanders) {
        desired = wander(memory, context, mover, speed);
    } else if (actor->chase.kind != TARGET_NONE || steering->hunts != NONE ||
               steering->flee_radius > 0) {
        desired = (DesiredVelocity){.is_steered = true};
    } else if (steering->dash_time > 0) {
        desired = (DesiredVelocity){
            .is_steered = true, .has_goal = true, .direction = heading_direction(own->heading)};
    }
    const Vec2 alarm = perception_alarm(context->perception, world, context->root_states, index);
    if (alarm.x != 0 || alarm.y != 0) {
        flee(&desired, context, mover, speed, alarm);
    }
    return desired;
}
