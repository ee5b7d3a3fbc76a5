#include "sim/gait/walk/foot_plan.h"

enum {
    WALKING_PRINTS = 4,
    RUNNING_PRINTS = 8 /* the body's height in a run is planned a stride ahead */
};

/* As ROLL_SHIFT, for a run on a full sole. */
static const double RUN_ROLL_SHIFT = 0.27;
static const double FULL_SOLE = 0.25; /* of the leg's length */

/* Shares of the leg's length. */
static const double UPHILL_SHIFT = 0.22; /* for a slope of 1 */
static const double CLIMB_SPAN = 1.2;

/* A change of gait may lengthen a stride by half. */
static const double RUNNER_SIGHT = 1.5;

/* Shares of a stride: how far ahead a runner notices that it must lift a foot early, and the least
 * notice that it takes. */
static const double LIFT_NOTICE = 0.2;
static const double LEAST_NOTICE = 0.02;

/* A change of gait shortens a swing to no less than this share, and catches up in the next. */
static const double SHORTEST_SWING = 0.68;

/* A steady run never quite reaches the limit at which a stance is cut short. */
static const double OVERRUN = 1.05;

static const double LEAN_SPAN_S = 0.3;
static const double STEEPEST_LEAN = 0.45;

/* The shares of a change of speed, and of a turn, that a lean balances. */
static const Vec2 BIPED_LEAN = {0.6, 0.85};
static const Vec2 LONG_BODY_LEAN = {0.15, 0.6};

/* A leg that lands is at full stretch already, so a print that went all the way ahead of a lean, or
 * to its side, would pull the body into a crouch. It goes these shares of the way. */
static const Vec2 BRACING = {0.35, 0.7};

/* Running hind legs reach under the body, by this share of their stance. */
static const double HIND_REACH = 0.05;

/* A running hind foot lifts less than a forefoot, by this share. */
static const double HIND_LIFT_SAVED = 0.3;

/* A walking leg shorter than this is slower, and its knee is jolted only by a rougher step. */
static const double WARY_LEG_M = 1;

/* A print is chosen as the heel leaves the one before, by where the body will be over it: less
 * than a stride later. */
static int64_t sight_of(const World *world, int32_t actor) {
    const int32_t run_count = world->scene->actors.items[actor].gait.run_count;
    double longest_s = style_measure(world, actor, 0).slowest_time;
    for (int32_t i = 1; i <= run_count; i++) {
        longest_s = greater(longest_s, RUNNER_SIGHT * style_measure(world, actor, i).slowest_time);
    }
    return world_steps_in(world, longest_s) + 4;
}

int64_t foot_plan_foresight(const World *world, int32_t actor) {
    const bool runs = world->scene->actors.items[actor].gait.run_count > 0;
    return sight_of(world, actor) + (runs ? world_steps_in(world, LEAN_SPAN_S) + 1 : 0);
}

static double hindness_of(const Rig *rig, const Limb *limb) {
    if (body_is_long(rig)) {
        const HipSpan span = body_hip_span(rig);
        return (span.front - limb->hip_rest.x) / (span.front - span.rear);
    }
    return 1;
}

bool foot_plan_init(FootPlan *plan, World *world, int32_t actor) {
    const Rig *rig = &world->rigs[actor];
    *plan = (FootPlan){.rig = rig,
                       .footing = footing_of(world, actor),
                       .is_long = body_is_long(rig),
                       .timestep_s = world->timestep_s,
                       .sight = sight_of(world, actor),
                       .lean_span = world_steps_in(world, LEAN_SPAN_S)};
    plan->legs = arena_alloc(&world->arena, (size_t)rig->limb_count, sizeof *plan->legs);
    if (plan->legs == NULL || !styles_measure(&plan->styles, world, actor)) {
        return false;
    }
    plan->kept = styles_have_runs(&plan->styles) ? RUNNING_PRINTS : WALKING_PRINTS;
    for (int32_t leg = 0; leg < rig->limb_count; leg++) {
        plan->legs[leg].hindness = hindness_of(rig, &rig->limbs[leg]);
        plan->legs[leg].prints = arena_alloc(&world->arena, (size_t)plan->kept, sizeof(Footprint));
        if (plan->legs[leg].prints == NULL) {
            return false;
        }
    }
    return true;
}

static Footprint *print_of(const FootPlan *plan, int32_t leg, int64_t number) {
    return &plan->legs[leg].prints[number & (plan->kept - 1)];
}

PrintPair foot_plan_prints(const FootPlan *plan, int32_t leg, double strides) {
    const LegPlan *steps = &plan->legs[leg];
    int64_t number = steps->newest - 1;
    while (number > steps->oldest && strides < print_of(plan, leg, number)->land_at) {
        number--;
    }
    return (PrintPair){print_of(plan, leg, number), print_of(plan, leg, number + 1)};
}

double foot_plan_climb(const FootPlan *plan, const RootState *body) {
    if (plan->is_long) {
        return 0;
    }
    const Footing footing = footing_at(&plan->footing, body);
    return footing_slope(&footing, body->position, heading_direction(body->heading),
                         CLIMB_SPAN * plan->rig->leg_length) *
           lesser(2 * fabs(body->speed) / plan->styles.items[0].usual_speed, 1);
}

Vec2 foot_plan_lean(const FootPlan *plan, const RouteView *route, int64_t step,
                    const RootState *body) {
    const double running = gait_running(&body->gait);
    if (running == 0) {
        return (Vec2){0, 0};
    }
    const Vec2 push = vec2_scale(
        route_view_acceleration(route, step, plan->lean_span, plan->timestep_s), 1 / GRAVITY);
    const Vec2 ahead = heading_direction(body->heading);
    const Vec2 shares = plan->is_long ? LONG_BODY_LEAN : BIPED_LEAN;
    return (Vec2){running * shares.x * clamp(vec2_dot(ahead, push), -STEEPEST_LEAN, STEEPEST_LEAN),
                  running * shares.y *
                      clamp(vec2_cross(ahead, push), -STEEPEST_LEAN, STEEPEST_LEAN)};
}

/* The share of its stance after which a foot is at home. */
static double middle_of_stance(const FootPlan *plan, int32_t leg, const MeasuredStyle *style,
                               const RootState *body) {
    const Limb *limb = &plan->rig->limbs[leg];
    const double roll = style_roll_share(style);
    const double sole = lesser(limb->sole_length / (FULL_SOLE * limb->length), 1);
    const double running =
        plan->is_long ? -HIND_REACH * plan->legs[leg].hindness : RUN_ROLL_SHIFT * sole * roll;
    const double shift = mix(ROLL_SHIFT * roll, running, gait_running(&body->gait));
    return body->speed < 0 ? 0.5 + shift : 0.5 - shift;
}

/* Where a leg is being planned. The route is searched from `earliest` to the plan's sight. */
typedef struct {
    const RouteView *route;
    int64_t step, earliest;
    RootState body;
    int32_t leg;
} Planning;

static double moment_of(const FootPlan *plan, const Planning *now, double strides) {
    return route_view_find(now->route, now->earliest, now->step + plan->sight, strides);
}

static RootState foresee(const FootPlan *plan, const Planning *now, double strides) {
    return route_view_within(now->route, moment_of(plan, now, strides));
}

/* The print that is landed on at that count of strides. False, with the best guess, while the body
 * over it is out of sight. `before` is the print before it, or NULL. */
static bool choose_print(const FootPlan *plan, const Planning *now, double land_at,
                         const Footprint *before, Footprint *print) {
    const Rig *rig = plan->rig;
    const RootState landing =
        styles_have_runs(&plan->styles) ? foresee(plan, now, land_at) : now->body;
    const MeasuredStyle style = styles_mix(&plan->styles, landing.gait.run_index);
    const double middle = middle_of_stance(plan, now->leg, &style, &now->body);
    const double at_home = land_at + landing.gait.stance * middle;
    const double moment = moment_of(plan, now, at_home);
    RootState over = route_view_within(now->route, moment);
    const bool is_known = moment < (double)(now->step + plan->sight) || over.speed == 0;
    if (landing.gait.run_index > 0) {
        /* A burst of speed after the landing must not draw the print out of reach. */
        const double furthest = LONGEST_STANCE * rig->leg_length * middle;
        over = root_state_mix(
            &landing, &over,
            furthest / greater(vec2_distance(landing.position, over.position), furthest));
    }

    /* On a slope the lower foot holds the body down, so the prints move a little uphill. A body
     * that leans has its feet on the other side. */
    const int64_t early = (int64_t)moment - plan->lean_span / 2;
    Vec2 shift =
        vec2_scale(foot_plan_lean(plan, now->route, early > now->step ? early : now->step, &over),
                   -rig->hip_height);
    shift = (Vec2){shift.x * (shift.x > 0 ? BRACING.x : 1), shift.y * BRACING.y};
    shift.x += UPHILL_SHIFT * rig->leg_length * foot_plan_climb(plan, &over);
    over.position = vec2_add(over.position, map_turned(heading_direction(over.heading), shift));
    *print = footprint_under(&plan->footing, rig->leg_length, &rig->limbs[now->leg], &over);
    print->land_at = land_at;
    print->stance = landing.gait.stance;

    /* A print that a jump keeps the foot from takes no notice of what is jumped over. */
    const double level = before != NULL ? before->heel.y : rig->is_carried ? 0 : now->body.level;
    if (over.gait.is_airborne && fabs(print->heel.y - level) > plan->footing.step_up / 2) {
        print->heel.y = level;
        print->pitch = print->bank = 0;
    }
    return is_known;
}

/* When the leg next lands, in the gait that it will have then. */
static double next_landing(const FootPlan *plan, const Planning *now, const Footprint *from,
                           double toe_off) {
    if (!styles_have_runs(&plan->styles)) {
        return phase_near(plan->rig->limbs[now->leg].phase, from->land_at + 1);
    }
    const GaitState then = foresee(plan, now, from->land_at + 1).gait;
    const double on_beat =
        phase_near(styles_phase(&plan->styles, now->leg, then.run_index), from->land_at + 1);
    return greater(on_beat, from->land_at + toe_off + SHORTEST_SWING * (1 - then.stance));
}

/* Plans a step that lifts `toe_off` strides after the landing before. With `must` false it is put
 * off while its end is out of sight. */
static void plan_step(const FootPlan *plan, const Planning *now, const Footprint *from,
                      Footprint *to, double toe_off, bool must) {
    Footprint print;
    if (!choose_print(plan, now, next_landing(plan, now, from, toe_off), from, &print) && !must) {
        return;
    }
    const double lift_at = from->land_at + toe_off;
    StepCourse course = {.passing = foresee(plan, now, (lift_at + print.land_at) / 2),
                         .share_passed =
                             now->earliest < now->step ? 0 : now->body.strides - from->land_at};
    const double running = gait_running(&course.passing.gait);
    if (running > 0) {
        course.lifting = foresee(plan, now, lift_at);
        course.landing = foresee(plan, now, print.land_at);
    }
    FootSettings settings = {.footing = &plan->footing,
                             .leg_length = plan->rig->leg_length,
                             .style = styles_mix(&plan->styles, course.passing.gait.run_index),
                             .running = running,
                             .wariness = styles_have_runs(&plan->styles)
                                             ? 1
                                             : lesser(plan->rig->leg_length / WARY_LEG_M, 1),
                             .stride_s = course.passing.gait.stride_s};
    const double usual_stride = settings.style.usual_time * settings.style.usual_speed;
    settings.full_stride =
        mix(lesser(usual_stride, plan->styles.items[0].longest_stride), usual_stride, running);
    settings.style.step_height *=
        1 - (plan->is_long ? HIND_LIFT_SAVED * running * plan->legs[now->leg].hindness : 0);
    settings.style.kick *= plan->legs[now->leg].hindness;
    *to = print;
    to->toe_off = toe_off;
    footprint_connect(&settings, &plan->rig->limbs[now->leg], from, to, &course);
}

/* The next print starts as a copy of the newest, which is no step. */
static void add_print(FootPlan *plan, const Planning *now) {
    LegPlan *steps = &plan->legs[now->leg];
    const Footprint *from = print_of(plan, now->leg, steps->newest++);
    Footprint *to = print_of(plan, now->leg, steps->newest);
    to->land_at = phase_near(styles_phase(&plan->styles, now->leg, now->body.gait.run_index),
                             from->land_at + 1);
    to->stance = now->body.gait.stance;
    footprint_stay(from, to);
    steps->oldest += steps->newest - steps->oldest == plan->kept;
}

/* Whether the body at that step has left the foot too far behind. */
static bool is_left_behind(const FootPlan *plan, const Planning *now, const Footprint *print,
                           int64_t step) {
    const Limb *limb = &plan->rig->limbs[now->leg];
    const RootState body = route_view_at(now->route, step);
    const MeasuredStyle style = styles_mix(&plan->styles, body.gait.run_index);
    const double longest =
        mix(LONGEST_STANCE, OVERRUN * LONGEST_RUN_STANCE, gait_running(&body.gait));
    const double furthest =
        longest * plan->rig->leg_length * (1 - middle_of_stance(plan, now->leg, &style, &body));
    const Vec2 ahead = heading_direction(body.heading);
    const Vec2 away = vec2_sub(footing_home(limb, &body, ahead), map_point(print->heel));
    return vec2_dot(away, ahead) > 0 && vec2_length(away) > furthest;
}

/* A runner that speeds up or swerves cuts a stance short. Returns the strides after its landing at
 * which the foot must lift: `toe_off`, if it can stay that long. */
static double latest_lift(const FootPlan *plan, const Planning *now, const Footprint *print,
                          double toe_off) {
    int64_t low = now->step;
    int64_t high = (int64_t)ceil(moment_of(plan, now, print->land_at + toe_off));
    if (!is_left_behind(plan, now, print, high)) {
        return toe_off;
    }
    while (high - low > 1) {
        const int64_t middle = low + (high - low) / 2;
        *(is_left_behind(plan, now, print, middle) ? &high : &low) = middle;
    }
    const double soonest = now->body.strides + LEAST_NOTICE;
    return lesser(greater(route_view_at(now->route, low).strides, soonest) - print->land_at,
                  toe_off);
}

/* A long body sets off in the middle of some foot's turn. One that can run is too brisk for that
 * foot to wait for its next. */
static bool catches_up(const FootPlan *plan, const Planning *now) {
    return plan->is_long && styles_have_runs(&plan->styles) && now->body.gait.run_index == 0 &&
           now->body.speed > 0;
}

/* From heel-off until the foot would lift, a print that is no step is reconsidered, so a walker
 * that stands can set off at any moment. */
static void plan_leg(FootPlan *plan, const Planning *now) {
    const double strides = now->body.strides;
    if (strides >= print_of(plan, now->leg, plan->legs[now->leg].newest)->land_at) {
        add_print(plan, now);
    }
    const Footprint *from = print_of(plan, now->leg, plan->legs[now->leg].newest - 1);
    Footprint *to = print_of(plan, now->leg, plan->legs[now->leg].newest);
    if (to->is_step) {
        return;
    }
    const double share = strides - from->land_at;
    const double next_share = route_view_at(now->route, now->step + 1).strides - from->land_at;
    const MeasuredStyle style = styles_mix(&plan->styles, now->body.gait.run_index);
    const bool is_due =
        next_share >= from->stance * footprint_heel_off(&style) && share <= from->stance;
    const bool is_hurried = now->body.gait.run_index > 0 &&
                            (is_due || now->body.gait.run_index < 1 || share > from->stance);
    if (is_hurried) {
        const double usual = is_due ? from->stance : share + LIFT_NOTICE;
        const double toe_off = latest_lift(plan, now, from, usual);
        if (toe_off < usual) {
            plan_step(plan, now, from, to, toe_off, true);
            return;
        }
    }
    if (is_due) {
        plan_step(plan, now, from, to, from->stance, next_share > from->stance);
    } else if (share > from->stance && catches_up(plan, now)) {
        plan_step(plan, now, from, to, share + LEAST_NOTICE, true);
    }
}

void foot_plan_step(FootPlan *plan, const RouteView *route, int64_t step) {
    Planning now = {
        .route = route, .step = step, .earliest = step, .body = route_view_at(route, step)};
    for (; now.leg < plan->rig->limb_count; now.leg++) {
        const RouteView seen = route_view_of_leg(route, now.leg);
        now.route = &seen;
        now.body = plan->rig->trails ? route_view_at(&seen, step) : now.body;
        plan_leg(plan, &now);
    }
}

/* After a jump the feet are where they would be had the walker come all the way on the ground. */
void foot_plan_plant(FootPlan *plan, const RouteView *route) {
    const Rig *rig = plan->rig;
    Planning now = {.route = route,
                    .step = route->first,
                    .earliest = route->first - plan->sight,
                    .body = route_view_at(route, route->first)};
    const double strides = now.body.strides;
    const bool is_moving = route->first > 0 && route_view_at(route, now.step + 1).strides > strides;
    for (; now.leg < rig->limb_count; now.leg++) {
        const RouteView seen = route_view_of_leg(route, now.leg);
        now.route = &seen;
        now.body = route_view_at(&seen, route->first);
        const double phase = styles_phase(&plan->styles, now.leg, now.body.gait.run_index);
        const double land_at = phase + floor(strides - phase);
        plan->legs[now.leg].oldest = plan->legs[now.leg].newest = 0;
        Footprint *from = print_of(plan, now.leg, 0);
        if (is_moving) {
            choose_print(plan, &now, land_at, NULL, from);
        } else {
            *from =
                footprint_under(&plan->footing, rig->leg_length, &rig->limbs[now.leg], &now.body);
            from->land_at = land_at;
            from->stance = now.body.gait.stance;
        }
        add_print(plan, &now);
        if (is_moving && strides - land_at > from->stance / 2) {
            plan_step(plan, &now, from, print_of(plan, now.leg, 1), from->stance, true);
        }
    }
}
