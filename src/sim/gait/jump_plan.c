/* Before take-off the body dips by v W x (1 - x)^2, where x runs from 1 to 0 over the last W
 * seconds. That starts from rest, is deepest at 4/27 v W, and ends at the launch speed v, which the
 * parabola takes up. A landing is the same backwards. */
#include "sim/gait/jump_plan.h"

#include "sim/gait/footing.h"

enum {
    /* On the ground between two jumps, and in the air. */
    FEWEST_STEPS = 2
};

static const int64_t LONG_AGO = INT64_MIN / 2;

/* Shares of the hip's height. A knee that leaves the ground straight would snap. */
static const double DEEPEST_CROUCH = 0.3;
static const double BEND_IN_RESERVE = 0.045;
static const double RUNNING_RESERVE = 0.07;
static const double TUCK_CLEARANCE =
    0.3; /* an edge this far above its feet can still be landed on */

static const double DEPTH_PER_DIP = 4.0 / 27;

/* For hips 1 m high: the crouch's time from a stand and from a run, and the speed of such a run. */
static const double STANDING_CROUCH_S = 0.65;
static const double RUNNING_CROUCH_S = 0.26;
static const double RUNNING_SPEED = 2.4;

static const double TIPTOE_SHARE = 0.3; /* of the crouch's time */

/* After its top, a jump falls for this much longer than it rose, at most. */
static const double LONGEST_DROP_S = 2;

/* A jump that could only leave this much late is left out. */
static const double LATEST_S = 0.05;

static const Gait *gait_of(const JumpPlan *plan, const World *world) {
    return &world->scene->actors.items[plan->actor].gait;
}

static int64_t step_at(const World *world, double time_s) {
    return (int64_t)clamp(floor(time_s / world->timestep_s + 0.5), -1e15, 1e15);
}

static double launch_speed_of(const Jump *jump) {
    return sqrt(2 * GRAVITY * jump->height);
}

static int64_t longest_flight_of(const World *world, const Jump *jump) {
    return world_steps_in(world, jump_flight_s(jump) + LONGEST_DROP_S) + FEWEST_STEPS;
}

int64_t jump_plan_longest_flight(const World *world, int32_t actor) {
    const Gait *gait = &world->scene->actors.items[actor].gait;
    int64_t longest = 0;
    for (int32_t i = 0; i < gait->jump_count; i++) {
        const int64_t steps = longest_flight_of(world, &gait->jumps[i]);
        longest = steps > longest ? steps : longest;
    }
    return longest;
}

/* INT64_MAX with none. */
static int64_t next_takeoff(const JumpPlan *plan, const World *world) {
    const Gait *gait = gait_of(plan, world);
    if (plan->next == gait->jump_count) {
        return INT64_MAX;
    }
    const int64_t wanted = step_at(world, gait->jumps[plan->next].from_s);
    const int64_t appears = step_at(world, world->scene->actors.items[plan->actor].appear_s);
    const int64_t earliest = (plan->landing > appears ? plan->landing : appears) + FEWEST_STEPS;
    return wanted > earliest ? wanted : earliest;
}

/* One side of a flight, on the ground. */
typedef struct {
    double dip;      /* metres */
    double nearness; /* 1 at the moment of take-off or landing, and 0 where the crouch begins */
    double tiptoe;
} Crouch;

/* `away_s` from a take-off or landing at that vertical speed, with `room_s` between two jumps. */
static Crouch crouch_near(const Rig *rig, double moving, double speed, double away_s,
                          double room_s) {
    const double height = lesser(rig->hip_height, rig->leg_length);
    const double usual_s = sqrt(height) * mix(STANDING_CROUCH_S, RUNNING_CROUCH_S, moving);
    const double full_s = lesser(usual_s, DEEPEST_CROUCH * height / (DEPTH_PER_DIP * speed));
    const double time_s = lesser(full_s, room_s);
    const double x = lesser(away_s / time_s, 1);
    return (Crouch){.dip = speed * time_s * x * (1 - x) * (1 - x),
                    .nearness = 1 - smoothstep(0, full_s, away_s),
                    .tiptoe = 1 - smoothstep(0, TIPTOE_SHARE * full_s, away_s)};
}

static void crouch_at(const JumpPlan *plan, const World *world, int64_t now, RootState *state) {
    const Rig *rig = &world->rigs[plan->actor];
    const double timestep_s = world->timestep_s;
    const double height = lesser(rig->hip_height, rig->leg_length);
    const double moving = smoothstep(0, RUNNING_SPEED * sqrt(height), fabs(state->speed));
    const int64_t takeoff = next_takeoff(plan, world);
    const double room_s = ((double)takeoff - (double)plan->landing) * timestep_s;
    const Crouch after = crouch_near(rig, moving, plan->impact_speed,
                                     (double)(now - plan->landing) * timestep_s, room_s);
    Crouch before = {0};
    if (takeoff != INT64_MAX) {
        const double speed = launch_speed_of(&gait_of(plan, world)->jumps[plan->next]);
        before = crouch_near(rig, moving, speed, (double)(takeoff - now) * timestep_s, room_s);
    }
    /* Feet that are walking roll by themselves. */
    const double standing = 1 - smoothstep(0, RUNNING_SPEED * sqrt(height) / 4, fabs(state->speed));
    const double top =
        standing * plan->tiptoe_rise - mix(BEND_IN_RESERVE, RUNNING_RESERVE, moving) * height;
    GaitState *gait = &state->gait;
    gait->crouch = before.dip + after.dip - top * greater(before.nearness, after.nearness);
    gait->tiptoe = plan->tiptoe_rise > 0 ? standing * greater(before.tiptoe, after.tiptoe) : 0;
    gait->jumping = -lesser((before.dip + after.dip) / (DEEPEST_CROUCH * height), 1);
    gait->clearance = gait->launch_speed = 0;
    gait->is_airborne = false;
}

static double tiptoe_rise_of(const Rig *rig) {
    const SinCos tilt = exact_sincos(TIPTOE_TILT);
    double least = INFINITY;
    for (int32_t i = 0; i < rig->limb_count; i++) {
        const Limb *limb = &rig->limbs[i];
        least = lesser(least, vec3_dot(limb->to_toe, limb->along) * tilt.sin +
                                  limb->to_toe.y * (1 - tilt.cos));
    }
    return greater(least, 0);
}

JumpPlan jump_plan_start(const World *world, int32_t actor, RootState *start) {
    JumpPlan plan = {.actor = actor, .takeoff = LONG_AGO, .landing = LONG_AGO, .impact_speed = 1};
    if (gait_of(&plan, world)->jump_count > 0) {
        plan.tiptoe_rise =
            gait_plants_feet(gait_of(&plan, world)) ? tiptoe_rise_of(&world->rigs[actor]) : 0;
        const double start_s = world->warmup_steps > 0 ? world_time(world, 0)
                                                       : world->scene->actors.items[actor].appear_s;
        crouch_at(&plan, world, step_at(world, start_s), start);
    }
    return plan;
}

static double clearance_after(const JumpPlan *plan, double time_s) {
    return time_s * (plan->launch_speed - GRAVITY * time_s / 2);
}

/* What is under feet at that clearance. `level` is where they left, on the actor's footing. */
static double surface_below(const JumpPlan *plan, const World *world, Vec2 point, double level,
                            double clearance) {
    const Rig *rig = &world->rigs[plan->actor];
    return surface_height(footing_of(world, plan->actor).surface, point,
                          level + clearance + TUCK_CLEARANCE * rig->hip_height);
}

/* The flight is followed straight on, to the first step at which it falls to the surface. */
static void take_off(JumpPlan *plan, const World *world, const RouteStep *step, int64_t now) {
    const Rig *rig = &world->rigs[plan->actor];
    const Jump *jump = &gait_of(plan, world)->jumps[plan->next++];
    const RootState body = footing_root_state(rig, step->to);
    const Vec2 moved = vec2_sub(body.position, footing_root_state(rig, step->from).position);
    const double level = rig->is_carried ? 0 : body.level;
    const int64_t longest = longest_flight_of(world, jump);
    plan->launch_speed = launch_speed_of(jump);
    int64_t steps = FEWEST_STEPS;
    for (; steps < longest; steps++) {
        const double time_s = ((double)steps + 0.5) * world->timestep_s;
        const double clearance = clearance_after(plan, time_s);
        const Vec2 point = vec2_add_scaled(body.position, moved, (double)steps);
        if (GRAVITY * time_s > plan->launch_speed &&
            level + clearance <= surface_below(plan, world, point, level, clearance)) {
            break;
        }
    }
    plan->takeoff = now;
    plan->landing = now + steps;
    plan->impact_speed =
        greater(GRAVITY * (double)steps * world->timestep_s - plan->launch_speed, 1e-3);
}

/* A jump that falls further than it rose may still be in the air when the next is due. */
static void skip_missed_jumps(JumpPlan *plan, World *world) {
    const Gait *gait = gait_of(plan, world);
    const double landing_s = (double)plan->landing * world->timestep_s;
    for (; plan->next < gait->jump_count &&
           gait->jumps[plan->next].from_s + greater(LATEST_S, FEWEST_STEPS * world->timestep_s) <
               landing_s;
         plan->next++) {
        world_warn(world, plan->actor, WARN_JUMP, gait->jumps[plan->next].from_s,
                   "is still falling from one jump when the next is due",
                   "that jump is left out; give it a later `from`");
    }
}

static void fly(const JumpPlan *plan, const World *world, const RouteStep *step, int64_t now) {
    RootState *to = step->to;
    const double progress = (double)(now - plan->takeoff) / (double)(plan->landing - plan->takeoff);
    const double clearance =
        clearance_after(plan, (double)(now - plan->takeoff) * world->timestep_s);
    if (!world->rigs[plan->actor].is_carried) {
        to->level = now < plan->landing
                        ? step->from->level
                        : surface_below(plan, world, to->position, step->from->level, clearance);
    }
    to->gait.is_airborne = now < plan->landing;
    to->gait.launch_speed = plan->launch_speed;
    to->gait.clearance = clearance;
    to->gait.jumping = 4 * progress * (1 - progress);
}

JumpCountdown jump_plan_step(JumpPlan *plan, World *world, const RouteStep *step) {
    JumpCountdown countdown = {.takeoff_in_s = INFINITY};
    if (gait_of(plan, world)->jump_count == 0) {
        return countdown;
    }
    const int64_t now = step_at(world, step->time_s);
    if (now <= plan->landing) {
        countdown.landing_in_s = (double)(plan->landing - now + 1) * world->timestep_s;
        fly(plan, world, step, now);
    }
    if (now < plan->landing) {
        return countdown;
    }
    crouch_at(plan, world, now, step->to);
    const int64_t takeoff = next_takeoff(plan, world);
    if (takeoff != INT64_MAX) {
        countdown.takeoff_in_s = (double)(takeoff - now + 1) * world->timestep_s;
    }
    if (now >= takeoff) {
        take_off(plan, world, step, now);
        skip_missed_jumps(plan, world);
    }
    return countdown;
}
