#include "sim/navigation/mover.h"

#include "sim/rig/root_motion.h"

enum {
    MOST_SPEED_SAMPLES = 400,
    LOOKS_AHEAD = 10
};

static const double SPEED_SAMPLE_S = 0.25;
static const double LEGLESS_LAG_S = 0.2;
static const double LEGLESS_TURN = 7;
static const double WANDERING_TURN = 2.6;

/* It brakes for an obstacle that is straight ahead within this many of its speed's lags. */
static const double STOPPING_LAGS = 1.3;

/* After stepping aside it returns at this speed for each metre that it is out, up to the most. */
static const double RETURN_RATE = 1.2;
static const double FASTEST_RETURN = 0.45;
static const double ON_ROUTE_M = 0.005;

/* Beside its route it looks for obstacles this much further than it needs to return, and expects to
 * drift on for a while. It then returns at up to this share of its speed. */
static const double LOOK_AHEAD_S = 0.9;
static const double DRIFT_S = 0.4;
static const double HURRIED_RETURN = 0.8;

static const Actor *actor_of(const Mover *mover, const World *world) {
    return &world->scene->actors.items[mover->actor];
}

static Vec2 anchor_now(const Actor *actor, Evaluator *values) {
    const double x = value_get(values, actor->at[0]);
    return (Vec2){x, value_get(values, actor->at[2])};
}

static Motor motor_for(const Mover *mover, const World *world) {
    const Actor *actor = actor_of(mover, world);
    const GaitLimits legless = {.top_speed = INFINITY,
                                .top_turn = actor->steering.wanders ? WANDERING_TURN : LEGLESS_TURN,
                                .speed_lag_s = LEGLESS_LAG_S};
    const bool has_inertia = gait_plants_feet(&actor->gait);
    return (Motor){.has_inertia = has_inertia,
                   .is_keyed = gait_is_keyed(&actor->gait),
                   .limits = has_inertia ? mover->pacer.limits : legless,
                   .timestep_s = world->timestep_s};
}

/* A runner's corners are laid out for the greatest speed that it reaches on its first lap. */
static double planned_speed(const Motor *motor, World *world, const Actor *actor) {
    double fastest = fabs(value_get(world->values, actor->speed));
    if (motor->limits.top_sideways == 0 || value_is_constant(actor->speed)) {
        return fastest;
    }
    const Vec2 *points = world->scene->waypoints.items + actor->path.first;
    double left = 0;
    for (int32_t i = 1; i < actor->path.count + actor->path_is_closed; i++) {
        left += vec2_distance(points[i - 1], points[i % actor->path.count]);
    }
    for (int sample = 1; sample <= MOST_SPEED_SAMPLES && left > 0; sample++) {
        world_set_time(world, actor->appear_s + sample * SPEED_SAMPLE_S);
        const double speed = fabs(value_get(world->values, actor->speed));
        fastest = greater(fastest, speed);
        left -= speed * SPEED_SAMPLE_S;
    }
    world_set_time(world, actor->appear_s);
    return fastest;
}

/* Legs take a corner as wide as their speed needs, and slow only where there is no room for it. */
static bool start_path(Mover *mover, World *world, RootState *start) {
    const Actor *actor = actor_of(mover, world);
    const Motor *motor = &mover->motor;
    const double scale = world->rigs[mover->actor].scale;
    const double speed = motor->has_inertia
                             ? lesser(planned_speed(motor, world, actor), motor->limits.top_speed)
                             : 0;
    const RouteOutline outline = {.points = world->scene->waypoints.items + actor->path.first,
                                  .count = (size_t)actor->path.count,
                                  .is_closed = actor->path_is_closed,
                                  .corner_radius = route_follower_radius(motor, speed, scale)};
    Route route;
    if (!route_build(&route, &world->arena, &outline)) {
        return false;
    }
    mover->has_route = !world->rigs[mover->actor].stays;
    mover->follower = route_follower_start(route, motor, speed, scale, motor->has_inertia);
    mover->follower.backs = value_is_constant(actor->speed) && actor->speed.constant < 0;
    start->position = route.pieces[0].start;
    start->heading = route.pieces[0].heading + (mover->follower.backs ? PI : 0);
    return true;
}

bool mover_init(Mover *mover, World *world, int32_t actor, RootState *start) {
    const Actor *described = &world->scene->actors.items[actor];
    *mover = (Mover){.actor = actor, .anchor = anchor_now(described, world->values)};
    *start = (RootState){.position = mover->anchor,
                         .heading = radians(value_get(world->values, described->heading_deg))};
    if (!pacer_init(&mover->pacer, world, actor, start)) {
        return false;
    }
    mover->motor = motor_for(mover, world);
    if (described->path.count > 0 && !start_path(mover, world, start)) {
        return false;
    }
    if (described->flight.count > 0) {
        mover->flight = flight_create(world, actor, start);
    }
    mover->motor.aim = start->heading;
    mover->contact = contact_start(world, actor, start);
    return described->flight.count == 0 || mover->flight != NULL;
}

/* The time until an obstacle would stand between it and its route; infinite for none in sight. */
static double time_to_obstacle(const Mover *mover, const World *world, const RootState *state,
                               Vec2 drift) {
    const Vec2 offset = vec2_add_scaled(mover->offset, drift, DRIFT_S);
    const double speed = vec2_length(mover->course);
    const double horizon_s =
        LOOK_AHEAD_S + vec2_length(offset) / (HURRIED_RETURN * greater(speed, 1));
    const double range = horizon_s * speed + vec2_length(mover->offset) + vec2_length(offset) +
                         mover->contact.clearance.radius;
    if (!mover->has_route || !mover->contact.is_grounded || vec2_length(offset) <= ON_ROUTE_M ||
        !surface_is_near(&world->surface, column_about(state->position, range))) {
        return INFINITY;
    }
    RootState on_route = *state;
    for (int look = 0; look <= LOOKS_AHEAD; look++) {
        const double time_s = horizon_s * look / LOOKS_AHEAD;
        on_route.position =
            route_at(&mover->follower.route, mover->follower.along + speed * time_s).start;
        if (!contact_way_is_clear(&mover->contact, world, &on_route, offset)) {
            return time_s;
        }
    }
    return INFINITY;
}

/* A route is obeyed, so stepping aside is an offset from it that is given up again. */
static Vec2 step_aside(Mover *mover, const World *world, const RootState *state,
                       const DesiredVelocity *desired) {
    if (actor_of(mover, world)->steering.apart_radius <= 0 &&
        !actor_of(mover, world)->has_root_motion) {
        return (Vec2){0, 0};
    }
    Vec2 wanted = desired->nudge;
    const double out = vec2_length(mover->offset);
    const double pace = greater(vec2_length(mover->course), 1);
    if (out > ON_ROUTE_M) {
        const double fastest = FASTEST_RETURN * pace;
        const double speed = lesser(RETURN_RATE * out, fastest) * (1 - desired->wariness);
        wanted = vec2_add_scaled(wanted, mover->offset, -speed / out);
    }
    const double left_s = time_to_obstacle(mover, world, state, wanted);
    if (isfinite(left_s)) {
        const Vec2 moving = {mover->nudge[0].value, mover->nudge[1].value};
        const Vec2 back = vec2_scale(vec2_add_scaled(mover->offset, moving, DRIFT_S / 2),
                                     -1 / greater(left_s / 2, DRIFT_S));
        wanted = vec2_no_longer(back, HURRIED_RETURN * pace);
    }
    return motor_ease_velocity(&mover->motor, mover->nudge, wanted);
}

static void follow_route(Mover *mover, const World *world, const DesiredVelocity *desired,
                         RootState *to) {
    const Vec2 aside = step_aside(mover, world, to, desired);
    mover->course =
        mover->flight != NULL
            ? flight_step(mover->flight, desired->speed, world->timestep_s, to)
            : route_follower_step(&mover->follower, &mover->motor, desired->speed, aside, to);
    mover->offset = vec2_add_scaled(mover->offset, aside, world->timestep_s);
    to->position = vec2_add(to->position, mover->offset);
}

static void dash(Mover *mover, const World *world, const DesiredVelocity *desired, RootState *to) {
    const Steering *steering = &actor_of(mover, world)->steering;
    Motor *motor = &mover->motor;
    const double speed =
        steering->dash_distance * world->rigs[mover->actor].scale / steering->dash_time;
    const double timestep_s = world->timestep_s;
    const double finishing_s = lesser(mover->dash_left_s, timestep_s);
    const double spare_s = timestep_s - finishing_s;
    to->position = vec2_add_scaled(to->position, mover->dash_velocity, finishing_s);
    mover->dash_left_s -= finishing_s;
    if (spare_s > 1e-6 * timestep_s) {
        mover->dash_velocity =
            vec2_scale(desired->direction, lesser(speed, motor->limits.top_speed));
        mover->dash_left_s = desired->has_goal ? greater(steering->dash_time - spare_s, 0) : 0;
        to->position = vec2_add_scaled(to->position, mover->dash_velocity, spare_s);
    }
    to->speed = vec2_length(mover->dash_velocity);
    if (to->speed > 0) {
        motor->aim = heading_of(mover->dash_velocity);
    }
    /* Two turns a step: a dash is short, and it should soon face the way it goes. */
    to->heading = motor_turn(motor, motor_turn(motor, to->heading, motor->aim), motor->aim);
    mover->course = mover->dash_velocity;
}

static void steer(Mover *mover, const World *world, const DesiredVelocity *desired, RootState *to) {
    Motor *motor = &mover->motor;
    const bool has_aim = desired->direction.x != 0 || desired->direction.y != 0;
    const bool steps_aside = desired->sidestep.x != 0 || desired->sidestep.y != 0;
    const Vec2 way = steps_aside
                         ? vec2_add_scaled(desired->sidestep, desired->direction, desired->speed)
                         : desired->direction;
    const double aim = has_aim && !motor->is_airborne ? heading_of(way) : to->heading;
    /* A `face` keeps level with a target that moves. A chase that did so would weave. */
    motor->aim = desired->is_directed && has_aim ? motor->aim : aim;
    const bool keeps_pace = !motor->has_inertia && actor_of(mover, world)->steering.wanders;
    const double wanted =
        desired->speed * (keeps_pace ? 1 : motor_readiness(motor, to->heading, false));
    to->heading = motor_turn(motor, to->heading, aim);
    const Vec2 ahead = heading_direction(to->heading);
    const Vec2 stopping = vec2_scale(ahead, to->speed * motor->limits.speed_lag_s * STOPPING_LAGS);
    const bool must_brake = !contact_way_is_clear(&mover->contact, world, to, stopping);
    to->speed = motor_speed(motor, must_brake ? 0 : wanted);
    mover->course = vec2_scale(steps_aside && has_aim ? desired->direction : ahead, to->speed);
    to->position = vec2_add_scaled(to->position, ahead, to->speed * world->timestep_s);
}

static void hold_course(Mover *mover, World *world, const DesiredVelocity *desired, double time_s,
                        RootState *to) {
    Motor *motor = &mover->motor;
    const double aim =
        radians(value_get(world->values, actor_of(mover, world)->heading_deg)) + mover->turned;
    const bool stays = world->rigs[mover->actor].stays;
    double midway_heading = desired->heading;
    if (motor->has_inertia && !stays) {
        const double top_turn = motor_top_turn(motor, motor->speed.value);
        const double aim_rate =
            fabs(heading_wrapped(midway_heading - motor->aim)) * 2 / world->timestep_s;
        if (aim_rate > top_turn && fabs(motor->turn_rate) > 0.99 * top_turn) {
            world_warn(world, mover->actor, WARN_TURN, time_s, "cannot turn as fast as its heading",
                       "it turns as fast as its legs allow");
        }
        const double before = to->heading;
        to->heading = motor_turn(motor, before, motor->is_airborne ? before : aim);
        midway_heading = (before + to->heading) / 2;
    } else if (actor_of(mover, world)->path.count == 0) {
        to->heading = aim;
    }
    if (motor->has_inertia) {
        to->speed = motor_speed(motor, desired->speed);
    } else {
        to->speed = motor->speed.value = desired->speed;
    }
    if (!stays) {
        const Vec2 ahead = heading_direction(midway_heading);
        mover->course = vec2_scale(ahead, to->speed);
        to->position = vec2_add_scaled(to->position, ahead, to->speed * world->timestep_s);
    }
}

static void keep_in_arena(const Scene *scene, Vec2 from, Vec2 *to) {
    const Vec2 half = {greater(scene->arena_size.x / 2, fabs(from.x)),
                       greater(scene->arena_size.y / 2, fabs(from.y))};
    *to = (Vec2){clamp(to->x, -half.x, half.x), clamp(to->y, -half.y, half.y)};
}

static void move_freely(Mover *mover, World *world, const RootState *from,
                        const DesiredVelocity *desired, double time_s, RootState *to) {
    const Actor *actor = actor_of(mover, world);
    if (!desired->is_steered) {
        hold_course(mover, world, desired, time_s, to);
    } else if (actor->steering.dash_time > 0 && !desired->is_directed) {
        dash(mover, world, desired, to);
    } else {
        steer(mover, world, desired, to);
    }
    const Vec2 anchor = anchor_now(actor, world->values);
    to->position = vec2_add(to->position, vec2_sub(anchor, mover->anchor));
    mover->anchor = anchor;
    to->position =
        vec2_add_scaled(to->position, step_aside(mover, world, to, desired), world->timestep_s);
    if (actor->steering.wanders && desired->is_steered && !desired->is_directed &&
        actor->chase.kind == TARGET_NONE) {
        keep_in_arena(world->scene, from->position, &to->position);
    }
    if (desired->is_steered && mover->contact.is_grounded) {
        contact_slide(&mover->contact, world, from, to);
    }
}

RootState mover_step(Mover *mover, World *world, const RootState *from,
                     const DesiredVelocity *desired, double time_s) {
    Motor *motor = &mover->motor;
    DesiredVelocity wanted = *desired;
    if (motor->is_keyed) {
        const double pushed = pacer_push(&mover->pacer, world, time_s);
        wanted.speed = desired->is_steered && desired->speed == 0 ? 0 : pushed / world->timestep_s;
    }
    motor->is_airborne = from->gait.is_airborne;
    if (motor->has_inertia) {
        motor->limits = mover->pacer.limits;
    }
    if (!desired->is_steered && fabs(wanted.speed) > motor->limits.top_speed) {
        const Gait *gait = &world->scene->actors.items[mover->actor].gait;
        const bool could_run = gait->kind == GAIT_WALK && gait->run_count == 0 && wanted.speed > 0;
        world_warn(world, mover->actor, WARN_SPEED, time_s - world->timestep_s,
                   "is asked for more speed than its legs can reach",
                   could_run ? "it walks as fast as it can; give it a `run`, or lower `speed`"
                             : "it goes as fast as it can; lower `speed`, or raise `scale`");
    }
    RootState to = *from;
    wanted.heading += mover->turned;
    if (mover->has_route || mover->flight != NULL) {
        const double by_clip = root_motion_weight(world, mover->actor, time_s);
        wanted.speed =
            by_clip > 0 ? mix(wanted.speed, greater(from->speed, 0), by_clip) : wanted.speed;
        follow_route(mover, world, &wanted, &to);
    } else {
        move_freely(mover, world, from, &wanted, time_s, &to);
    }
    if (actor_of(mover, world)->has_root_motion) {
        const Vec2 own = to.position;
        mover->turned += root_motion_step(world, mover->actor, from, &to, time_s);
        if (mover->has_route) {
            mover->offset = vec2_add(mover->offset, vec2_sub(to.position, own));
        }
    }
    contact_settle(&mover->contact, world, from, &to, time_s);
    to.travel += to.speed * world->timestep_s;
    const double coming_speed = to.speed + motor->speed.rate * motor->limits.speed_lag_s;
    pacer_step(&mover->pacer, world, &(RouteStep){from, &to, coming_speed, time_s});
    return to;
}
