#include "sim/navigation/mover.h"

static const double LEGLESS_LAG_S = 0.2;
static const double LEGLESS_TURN = 7;
static const double WANDERING_TURN = 2.6;
static const double CORNER_RADIUS_M = 0.8;
static const double LEAST_BRAKING = 0.9; /* m/s^2 */
static const double BRAKING_S = 1.1;
static const double HAIRPIN_SPEED = 0.08;

/* The share of its quickest turn that a walker plans to use in a corner. */
static const double CORNERING = 0.8;

/* The share of its top speed that its quickest turn costs. */
static const double TURNING_COST = 0.35;

/* The heading closes on its aim like a well damped spring of these two rates, per second. */
static const double TURN_GAIN = 4;
static const double TURN_RESPONSE = 14;

/* Anything slower has stopped. */
static const double LEAST_SPEED = 0.002;
static const double LEAST_TURN = 0.004;

static const Actor *actor_of(const Mover *mover, const World *world) {
    return &world->scene->actors.items[mover->actor];
}

static Vec2 anchor_now(const Actor *actor, Evaluator *values) {
    const double x = value_get(values, actor->at[0]);
    return (Vec2){x, value_get(values, actor->at[2])};
}

static void set_limits(Mover *mover, const Actor *actor) {
    mover->top_speed = INFINITY;
    mover->top_turn = actor->steering.wanders ? WANDERING_TURN : LEGLESS_TURN;
    mover->speed_lag_s = LEGLESS_LAG_S;
    if (gait_plants_feet(&actor->gait)) {
        mover->has_inertia = true;
        mover->top_speed = mover->pacer.limits.top_speed;
        mover->top_turn = mover->pacer.limits.top_turn;
        mover->speed_lag_s = mover->pacer.limits.speed_lag_s;
    }
}

/* Legs take a corner as wide as their speed needs, and slow only where there is no room for that.
 */
static bool plan_path(Mover *mover, World *world) {
    const Actor *actor = actor_of(mover, world);
    const double scale = world->rigs[mover->actor].scale;
    const double speed =
        mover->has_inertia ? lesser(fabs(value_get(world->values, actor->speed)), mover->top_speed)
                           : 0;
    const double turn = CORNERING * mover->top_turn;
    if (!route_build(&mover->path, &world->arena, world->scene->waypoints.items + actor->path.first,
                     (size_t)actor->path.count, actor->path_is_closed,
                     greater(CORNER_RADIUS_M * scale, speed / turn))) {
        return false;
    }
    route_plan_speeds(&mover->path, turn, HAIRPIN_SPEED * sqrt(scale),
                      greater(LEAST_BRAKING * scale, speed / BRAKING_S));
    return true;
}

bool mover_init(Mover *mover, World *world, int32_t index, RootState *start) {
    const Actor *actor = &world->scene->actors.items[index];
    *mover = (Mover){.actor = index, .anchor = anchor_now(actor, world->values)};
    *start = (RootState){.position = mover->anchor,
                         .heading = radians(value_get(world->values, actor->heading_deg))};
    if (!pacer_init(&mover->pacer, world, index, start)) {
        return false;
    }
    set_limits(mover, actor);
    if (actor->path.count > 0) {
        if (!plan_path(mover, world)) {
            return false;
        }
        mover->backs = value_is_constant(actor->speed) && actor->speed.constant < 0;
        start->position = mover->path.pieces[0].start;
        start->heading = mover->path.pieces[0].heading + (mover->backs ? PI : 0);
    }
    mover->aim = start->heading;
    start->level =
        surface_floor(&world->surface, start->position, -INFINITY, world->rigs[index].top);
    return true;
}

/* The heading one step on. An aim that turns evenly is followed with no lag. */
static double turn_towards(Mover *mover, double heading, double aim, double timestep_s) {
    double aim_rate = heading_wrapped(aim - mover->aim) / timestep_s;
    aim_rate = fabs(aim_rate) > 2 * mover->top_turn ? 0 : aim_rate;
    const double error = heading_wrapped(aim - aim_rate * timestep_s - heading);
    const double wanted = clamp(aim_rate + lesser(TURN_GAIN, 0.5 / timestep_s) * error,
                                -mover->top_turn, mover->top_turn);
    mover->turn_rate = mix(mover->turn_rate, wanted, lesser(TURN_RESPONSE * timestep_s, 1));
    if (aim_rate == 0 && fabs(wanted) < LEAST_TURN && fabs(mover->turn_rate) < LEAST_TURN) {
        mover->turn_rate = 0;
    }
    mover->aim = aim;
    return heading + mover->turn_rate * timestep_s;
}

static double eased(Spring *spring, double goal, double lag_s, double timestep_s) {
    spring_step(spring, goal, lag_s, timestep_s);
    if (goal == 0 && fabs(spring->value) < LEAST_SPEED) {
        *spring = (Spring){0};
    }
    return spring->value;
}

/* Legs that are busy turning have less to spare for going on. */
static double speed_towards(Mover *mover, const World *world, double wanted, bool is_eased) {
    if (gait_is_keyed(&actor_of(mover, world)->gait) || !is_eased) {
        return wanted;
    }
    const double turning = fabs(mover->turn_rate) / mover->top_turn;
    const double top = mover->top_speed * (1 - TURNING_COST * turning * turning);
    return eased(&mover->speed, clamp(wanted, -top, top), mover->speed_lag_s, world->timestep_s);
}

/* 1 when facing the aim, falling to nearly 0 with the back to it: one turns before setting off. */
static double readiness(double heading, double aim) {
    return 1 - 0.95 * smoothstep(0.25, 1.7, fabs(heading_wrapped(aim - heading)));
}

static void follow_path(Mover *mover, const World *world, double wanted, RootState *to) {
    const double timestep_s = world->timestep_s;
    const double way = mover->backs ? -1 : 1;
    const double left = route_left(&mover->path, mover->along);
    double speed = way * wanted;
    if (mover->has_inertia) {
        speed = speed_towards(mover, world, speed * readiness(to->heading, mover->aim), true);
        const double limit = route_speed_at(&mover->path, mover->along);
        if (speed > limit) {
            mover->speed = (Spring){.value = limit};
            speed = limit;
        }
    }
    const double advance = clamp(speed * timestep_s, -mover->along, left);
    mover->along += advance;
    const RoutePiece place = route_at(&mover->path, mover->along);
    const double aim = place.heading + (mover->backs ? PI : 0);
    to->position = place.start;
    to->speed = way * advance / timestep_s;
    to->heading = mover->has_inertia ? turn_towards(mover, to->heading, aim, timestep_s)
                                     : to->heading + heading_wrapped(aim - to->heading);
}

static void dash(Mover *mover, const World *world, const DesiredVelocity *desired, RootState *to) {
    const Steering *steering = &actor_of(mover, world)->steering;
    const double speed =
        steering->dash_distance * world->rigs[mover->actor].scale / steering->dash_time;
    const double timestep_s = world->timestep_s;
    const double finishing_s = lesser(mover->dash_left_s, timestep_s);
    const double spare_s = timestep_s - finishing_s;
    to->position = vec2_add_scaled(to->position, mover->dash_velocity, finishing_s);
    mover->dash_left_s -= finishing_s;
    if (spare_s > 1e-6 * timestep_s) {
        mover->dash_velocity = vec2_scale(desired->direction, lesser(speed, mover->top_speed));
        mover->dash_left_s = desired->has_goal ? greater(steering->dash_time - spare_s, 0) : 0;
        to->position = vec2_add_scaled(to->position, mover->dash_velocity, spare_s);
    }
    to->speed = vec2_length(mover->dash_velocity);
    if (to->speed > 0) {
        mover->aim = heading_of(mover->dash_velocity);
    }
    /* Two turns a step: a dash is short, and it should soon face the way it goes. */
    to->heading = turn_towards(mover, turn_towards(mover, to->heading, mover->aim, timestep_s),
                               mover->aim, timestep_s);
}

static void steer(Mover *mover, const World *world, const DesiredVelocity *desired, RootState *to) {
    const bool has_aim = desired->direction.x != 0 || desired->direction.y != 0;
    mover->aim = has_aim ? heading_of(desired->direction) : to->heading;
    const bool keeps_pace = !mover->has_inertia && actor_of(mover, world)->steering.wanders;
    const double wanted = desired->speed * (keeps_pace ? 1 : readiness(to->heading, mover->aim));
    to->heading = turn_towards(mover, to->heading, mover->aim, world->timestep_s);
    to->speed = speed_towards(mover, world, wanted, true);
    to->position = vec2_add_scaled(to->position, heading_direction(to->heading),
                                   to->speed * world->timestep_s);
}

static void hold_course(Mover *mover, World *world, double wanted, double midway_heading,
                        double time_s, RootState *to) {
    const double aim = radians(value_get(world->values, actor_of(mover, world)->heading_deg));
    const bool stays = world->rigs[mover->actor].stays;
    if (mover->has_inertia && !stays) {
        const double aim_rate =
            fabs(heading_wrapped(midway_heading - mover->aim)) * 2 / world->timestep_s;
        if (aim_rate > mover->top_turn && fabs(mover->turn_rate) > 0.99 * mover->top_turn) {
            world_warn(world, mover->actor, WARN_TURN, time_s, "cannot turn as fast as its heading",
                       "it turns as fast as its legs allow");
        }
        const double before = to->heading;
        to->heading = turn_towards(mover, before, aim, world->timestep_s);
        midway_heading = (before + to->heading) / 2;
    } else if (actor_of(mover, world)->path.count == 0) {
        to->heading = aim;
    }
    to->speed = speed_towards(mover, world, wanted, mover->has_inertia);
    if (!stays) {
        to->position = vec2_add_scaled(to->position, heading_direction(midway_heading),
                                       to->speed * world->timestep_s);
    }
}

static void keep_in_arena(const Scene *scene, Vec2 from, Vec2 *to) {
    const Vec2 half = {greater(scene->arena_size.x / 2, fabs(from.x)),
                       greater(scene->arena_size.y / 2, fabs(from.y))};
    *to = (Vec2){clamp(to->x, -half.x, half.x), clamp(to->y, -half.y, half.y)};
}

RootState mover_step(Mover *mover, World *world, const RootState *from,
                     const DesiredVelocity *desired, double time_s) {
    const Actor *actor = actor_of(mover, world);
    const bool stays = world->rigs[mover->actor].stays;
    DesiredVelocity wished = *desired;
    if (gait_is_keyed(&actor->gait)) {
        const double pushed = pacer_push(&mover->pacer, world, time_s);
        wished.speed = desired->is_steered && desired->speed == 0 ? 0 : pushed / world->timestep_s;
    }
    if (!desired->is_steered && fabs(wished.speed) > mover->top_speed) {
        world_warn(world, mover->actor, WARN_SPEED, time_s - world->timestep_s,
                   "is asked for more speed than its legs can reach",
                   "it goes as fast as it can; lower `speed`, or raise `scale`");
    }
    RootState to = *from;
    if (actor->path.count > 0 && !stays) {
        follow_path(mover, world, wished.speed, &to);
    } else if (!desired->is_steered) {
        hold_course(mover, world, wished.speed, desired->heading, time_s, &to);
    } else if (actor->steering.dash_time > 0) {
        dash(mover, world, &wished, &to);
    } else {
        steer(mover, world, &wished, &to);
    }
    const Vec2 anchor = anchor_now(actor, world->values);
    to.position = vec2_add(to.position, vec2_sub(anchor, mover->anchor));
    mover->anchor = anchor;
    if (actor->steering.apart_radius > 0) {
        to.position.x +=
            eased(&mover->nudge_x, desired->nudge.x, mover->speed_lag_s / 2, world->timestep_s) *
            world->timestep_s;
        to.position.y +=
            eased(&mover->nudge_z, desired->nudge.y, mover->speed_lag_s / 2, world->timestep_s) *
            world->timestep_s;
    }
    if (actor->steering.wanders && desired->is_steered && actor->chase.kind == TARGET_NONE) {
        keep_in_arena(world->scene, from->position, &to.position);
    }
    to.level = surface_height(&world->surface, to.position,
                              from->level + rig_step_up(&world->rigs[mover->actor]));
    to.travel += to.speed * world->timestep_s;
    const double coming_speed = to.speed + mover->speed.rate * mover->speed_lag_s;
    pacer_step(&mover->pacer, world, &(RouteStep){from, &to, coming_speed, time_s});
    return to;
}
