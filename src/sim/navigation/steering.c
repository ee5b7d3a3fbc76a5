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

static Vec2 watch(Mind *mind, const Outlook *outlook, int32_t quarry, Vec2 seen) {
    const double timestep_s = outlook->world->timestep_s;
    if (!mind->has_sighting || mind->sighted != quarry) {
        mind->last_seen = seen;
        mind->drift_x = mind->drift_z = (Spring){0};
    }
    spring_step(&mind->drift_x, (seen.x - mind->last_seen.x) / timestep_s, SIGHT_LAG_S, timestep_s);
    spring_step(&mind->drift_z, (seen.y - mind->last_seen.y) / timestep_s, SIGHT_LAG_S, timestep_s);
    mind->has_sighting = true;
    mind->sighted = quarry;
    mind->last_seen = seen;
    return (Vec2){mind->drift_x.value, mind->drift_z.value};
}

static Wish follow(Mind *mind, const Outlook *outlook, int32_t index, double speed, Vec2 goal,
                   int32_t quarry, double berth) {
    const Actor *actor = &outlook->world->scene->actors.items[index];
    const Vec2 sight = vec2_sub(goal, outlook->bearings[index].position);
    const double distance = vec2_length(sight);
    Wish wish = {
        .is_steered = true, .has_goal = true, .direction = vec2_unit_or(sight, (Vec2){0, 0})};
    if (actor->steering.dash_time > 0) {
        return wish;
    }
    const Vec2 drift = watch(mind, outlook, quarry, goal);
    const double arrival = actor->legs.count > 0 ? LEGGED_ARRIVAL : LEGLESS_ARRIVAL;
    const double closing =
        arrival * (distance - berth) + greater(vec2_dot(drift, wish.direction), 0);
    wish.speed = closing > SLOWEST_APPROACH / 2 ? lesser(speed, greater(closing, SLOWEST_APPROACH))
                                                : lesser(speed, 0);
    if (actor->steering.leads && speed > 0) {
        const double lead_s = clamp((distance - berth) / speed, 0, LONGEST_LEAD_S);
        wish.direction = vec2_unit_or(vec2_add_scaled(sight, drift, lead_s), wish.direction);
    }
    if (distance < berth / 2) {
        wish.direction = (Vec2){0, 0};
    }
    return wish;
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

static Vec2 wander(Mind *mind, const Outlook *outlook, int32_t actor, double speed) {
    const Scene *scene = outlook->world->scene;
    const Vec2 here = outlook->bearings[actor].position;
    const Vec2 half = inner_half(scene);
    const double reached = lesser(WAYPOINT_REACHED_M, lesser(half.x, half.y) / 4);
    if (outlook->time_s >= mind->waypoint_until_s ||
        vec2_distance(here, mind->waypoint) < reached) {
        const uint64_t stream = random_substream(scene->actors.items[actor].stream, WANDER_STREAM);
        const double draw = 2 * (double)mind->waypoints++;
        mind->waypoint = (Vec2){further_on(here.x, half.x, random_at(stream, draw)),
                                further_on(here.y, half.y, random_at(stream, draw + 1))};
        mind->waypoint_until_s =
            outlook->time_s + 2 + vec2_distance(here, mind->waypoint) / greater(fabs(speed), 0.05);
    }
    return vec2_unit_or(vec2_sub(mind->waypoint, here), (Vec2){0, 0});
}

/* One that is driven against a wall runs along it. */
static Vec2 within_walls(const Scene *scene, Vec2 here, Vec2 way) {
    const Vec2 half = inner_half(scene);
    const Vec2 margin = vec2_sub(vec2_scale(scene->arena_size, 0.5), half);
    const Vec2 beyond = {(here.x - clamp(here.x, -half.x, half.x)) / margin.x,
                         (here.y - clamp(here.y, -half.y, half.y)) / margin.y};
    return vec2_add_scaled(way, beyond, -1.5 * vec2_length(way));
}

static void flee(Wish *wish, const Outlook *outlook, int32_t actor, double speed, Vec2 alarm) {
    const Scene *scene = outlook->world->scene;
    const double fear = lesser(PANIC * vec2_length(alarm), 1);
    Vec2 way = vec2_add_scaled(wish->direction, alarm, PANIC);
    if (scene->actors.items[actor].steering.wanders) {
        way = within_walls(scene, outlook->bearings[actor].position, way);
    }
    wish->direction = vec2_unit_or(way, wish->direction);
    wish->speed = mix(wish->speed, speed * (1 + FLIGHT), fear);
    wish->is_steered = true;
    wish->has_goal = true;
}

static double chase_berth(const World *world, const Actor *actor, int32_t index) {
    const double other =
        actor->chase.kind == TARGET_ACTOR ? world->rigs[actor->chase.index].radius : 0;
    return clamp(world->rigs[index].radius + other, NEAREST_CHASE_M, FURTHEST_CHASE_M);
}

Wish steering_wish(Mind *mind, const Outlook *outlook, int32_t index, const Wish *own,
                   const Vec2 *target) {
    const double speed = own->speed;
    const World *world = outlook->world;
    const Actor *actor = &world->scene->actors.items[index];
    const Steering *steering = &actor->steering;
    const int32_t quarry = outlook->herd->quarry[index];
    Wish wish = *own;
    if (world->rigs[index].stays || actor->path.count > 0 || !actor_is_steered(actor)) {
        return wish;
    }
    if (target != NULL) {
        wish = follow(mind, outlook, index, speed, *target, NONE, chase_berth(world, actor, index));
    } else if (quarry != NONE) {
        const double berth =
            steering->catches ? 0 : 1.1 * (world->rigs[index].radius + world->rigs[quarry].radius);
        wish =
            follow(mind, outlook, index, speed, outlook->bearings[quarry].position, quarry, berth);
    } else if (steering->wanders) {
        wish = (Wish){.is_steered = true,
                      .has_goal = true,
                      .direction = wander(mind, outlook, index, speed),
                      .speed = speed};
    } else if (actor->chase.kind != TARGET_NONE || steering->hunts != NONE ||
               steering->flee_radius > 0) {
        wish = (Wish){.is_steered = true};
    } else if (steering->dash_time > 0) {
        wish = (Wish){
            .is_steered = true, .has_goal = true, .direction = heading_direction(own->heading)};
    }
    const Vec2 alarm = herd_alarm(outlook->herd, world, outlook->bearings, index);
    if (alarm.x != 0 || alarm.y != 0) {
        flee(&wish, outlook, index, speed, alarm);
    }
    if (wish.has_goal || !wish.is_steered) {
        const Vec2 crowding = herd_crowding(outlook->herd, world, outlook->bearings, index);
        const double shove =
            SHOVE * greater(fabs(speed), steering->apart_radius * world->rigs[index].scale);
        wish.nudge = vec2_scale(crowding, shove / greater(vec2_length(crowding), 1));
    }
    return wish;
}
