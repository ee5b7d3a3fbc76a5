/* A spring follows a steady walk some way behind. A second spring on the first lags it by as much
 * again, so twice the first less the second is as smooth, and keeps level with the walker.
 *
 * That still falls behind by lag^2 times an acceleration, and a runner would leave the picture. So
 * the springs are led by where it will be a share s of the lag later, and (2 - s) of the first less
 * (1 - s) of the second keeps level. At s^2 - 3.5 s + 2 = 0 it does so as the speed changes too. */
#include "sim/camera/tracker.h"

#include <string.h>

enum {
    ROAMING_SAMPLES = 48
};

/* The longest steadies a whole walker. The next still irons out the bob of its head, and the
 * shortest holds on to what may swerve at any moment. */
static const double WALKER_LAG_S = 0.55;
static const double BOBBING_LAG_S = 0.3;
static const double SWERVING_LAG_S = 0.15;

static const double RUNNER_LEAD = 0.72; /* the s above */

static const double RUN_UP_S = 0.4; /* no less than a runner's lead */
static const double POSE_INTERVAL_S = 1.0 / 30;

bool tracker_counts(const Scene *scene, int32_t actor) {
    const Actor *described = &scene->actors.items[actor];
    const bool is_solid =
        described->shapes.count > 0 && scene->shapes.items[described->shapes.first].is_solid;
    return scene->actors.count == 1 || (strcmp(described->name, "scene") != 0 && !is_solid);
}

static bool is_at_or_under(const Scene *scene, int32_t joint, int32_t ancestor) {
    return joint >= ancestor && joint < fk_after(scene, ancestor);
}

/* The deepest joint that bears all of the shapes that are on the actor's first tree. */
static int32_t bearer_of(const Scene *scene, const Actor *actor) {
    int32_t bearer = NONE;
    for (int32_t i = actor->shapes.first; i < actor->shapes.first + actor->shapes.count; i++) {
        const int32_t joint = scene->shapes.items[i].joint;
        if (is_at_or_under(scene, joint, actor->joints.first)) {
            bearer = bearer == NONE ? joint : bearer;
            while (!is_at_or_under(scene, joint, bearer)) {
                bearer = scene->joints.items[bearer].parent;
            }
        }
    }
    return bearer != NONE ? bearer : actor->joints.first;
}

/* Clocks are taken to have always run at their present rates, which is near enough to tell. */
static Vec3 joint_at(World *world, const Actor *actor, int32_t joint, double time_s) {
    world_set_time(world, time_s);
    for (int32_t i = actor->clocks.first; i < actor->clocks.first + actor->clocks.count; i++) {
        const double rate = value_get(world->values, world->scene->clocks.items[i].rate);
        evaluator_set(world->values, INPUT_FIRST_CLOCK + i, rate * (time_s - actor->appear_s));
    }
    return fk_joint(world->fk, joint, time_s).origin;
}

/* A joint that only bobs or sways is left alone; one that goes further than the actor is large
 * does the travelling. */
static void find_carrier(Tracker *tracker, World *world) {
    const Actor *actor = &world->scene->actors.items[tracker->actor];
    const Rig *rig = &world->rigs[tracker->actor];
    if (actor->joints.count == 0 || actor->legs.count > 0 || actor->clip != NULL) {
        return;
    }
    const int32_t bearer = bearer_of(world->scene, actor);
    const Vec3 first = joint_at(world, actor, bearer, actor->appear_s);
    const double size = greater(rig->top - rig->bottom,
                                2 * rig->radius - rig->scale * vec2_length(map_point(first)));
    double furthest = 0;
    for (int sample = 1; sample <= ROAMING_SAMPLES; sample++) {
        /* Uneven times cannot all fall on one phase of a cycle. */
        const double share = sqrt((double)sample / ROAMING_SAMPLES) * sample / ROAMING_SAMPLES;
        const double time_s = mix(actor->appear_s, greater(world->end_s, actor->appear_s), share);
        furthest = greater(furthest, vec3_distance(first, joint_at(world, actor, bearer, time_s)));
    }
    joint_at(world, actor, bearer, actor->appear_s);
    if (furthest * rig->scale > size) {
        tracker->carrier = bearer;
        tracker->carrier_rest = (Vec3){0, first.y, 0};
        tracker->lag_s = BOBBING_LAG_S;
    }
}

Tracker tracker_create(World *world, const Target *target) {
    const Scene *scene = world->scene;
    Tracker tracker = {.actor = NONE, .joint = NONE, .carrier = NONE, .lag_s = WALKER_LAG_S};
    if (target->kind == TARGET_JOINT) {
        tracker.joint = tracker.carrier = target->index;
        tracker.actor = scene->joints.items[target->index].actor;
        const Actor *actor = &scene->actors.items[tracker.actor];
        tracker.lag_s =
            actor->legs.count > 0 || actor->clip != NULL ? BOBBING_LAG_S : SWERVING_LAG_S;
    } else if (target->kind == TARGET_ACTOR) {
        tracker.actor = target->index;
        if (scene->actors.items[tracker.actor].flight.count > 0) {
            tracker.lag_s = SWERVING_LAG_S;
        }
        if (scene->actors.items[tracker.actor].gait.run_count > 0) {
            tracker.lead = world_steps_in(world, RUNNER_LEAD * tracker.lag_s);
        }
        find_carrier(&tracker, world);
    }
    return tracker;
}

int64_t tracker_foresight(const World *world) {
    return world_steps_in(world, RUN_UP_S);
}

bool tracker_wants_pose(const Tracker *tracker, const World *world, int64_t step) {
    return tracker->joint != NONE &&
           (!tracker->has_started || step % world_steps_in(world, POSE_INTERVAL_S) == 0);
}

static Vec3 middle_of_action(World *world, const RouteBuffer *route_buffer, int64_t step) {
    const double time_s = world_time(world, step);
    Vec3 sum = {0, 0, 0};
    double count = 0;
    for (int32_t i = 0; i < (int32_t)world->scene->actors.count; i++) {
        if (tracker_counts(world->scene, i)) {
            sum = vec3_add(sum, traffic_whereabouts(world, i,
                                                    route_buffer_root_state(route_buffer, i, step),
                                                    time_s));
            count++;
        }
    }
    return vec3_scale(sum, 1 / greater(count, 1));
}

/* As far as the routes and the joints' own transforms tell, so it can be asked of steps to come. */
static Vec3 foreseen(const Tracker *tracker, World *world, const RouteBuffer *route_buffer,
                     int64_t step) {
    const double time_s = world_time(world, step);
    world_set_time(world, time_s);
    if (tracker->actor == NONE) {
        return middle_of_action(world, route_buffer, step);
    }
    const RootState *state = route_buffer_root_state(route_buffer, tracker->actor, step);
    if (tracker->carrier == NONE) {
        return traffic_whereabouts(world, tracker->actor, state, time_s);
    }
    route_buffer_set_step(route_buffer, world, tracker->actor, step);
    world_enter(world, tracker->actor, state);
    const Affine frame = traffic_frame(world, tracker->actor, state);
    const Vec3 local = fk_joint(world->fk, tracker->carrier, time_s).origin;
    return affine_point(&frame, vec3_sub(local, tracker->carrier_rest));
}

/* Action that is under way at the start finds the camera already travelling with it. */
static void run_up(Tracker *tracker, World *world, const RouteBuffer *route_buffer, int64_t step) {
    const int64_t steps = tracker_foresight(world);
    const Vec3 soon = foreseen(tracker, world, route_buffer, step + steps);
    const Vec3 now = foreseen(tracker, world, route_buffer, step);
    const Vec3 start = vec3_add(now, tracker->posed_offset);
    const Vec3 velocity = vec3_scale(vec3_sub(soon, now), 1 / ((double)steps * world->timestep_s));
    const double places[] = {start.x, start.y, start.z};
    const double rates[] = {velocity.x, velocity.y, velocity.z};
    const double lead_s = (double)tracker->lead * world->timestep_s;
    for (int axis = 0; axis < 3; axis++) {
        const double led = places[axis] + rates[axis] * lead_s;
        tracker->once[axis] = (Spring){led - rates[axis] * tracker->lag_s, rates[axis]};
        tracker->twice[axis] = (Spring){led - 2 * rates[axis] * tracker->lag_s, rates[axis]};
    }
    tracker->before = tracker->after = start;
    tracker->has_started = true;
}

void tracker_step(Tracker *tracker, World *world, const RouteBuffer *route_buffer, int64_t step,
                  const Pose *pose) {
    const Vec3 expected = foreseen(tracker, world, route_buffer, step + tracker->lead);
    if (tracker_wants_pose(tracker, world, step) && pose->exists[tracker->actor]) {
        tracker->posed_offset = vec3_sub(pose->joints[tracker->joint].origin, expected);
    }
    if (!tracker->has_started) {
        run_up(tracker, world, route_buffer, step);
        return;
    }
    const Vec3 goal = vec3_add(expected, tracker->posed_offset);
    const double goals[] = {goal.x, goal.y, goal.z};
    const double led = (double)tracker->lead * world->timestep_s / tracker->lag_s;
    double smooth[3];
    for (int axis = 0; axis < 3; axis++) {
        Spring *once = &tracker->once[axis];
        Spring *twice = &tracker->twice[axis];
        spring_step(once, goals[axis], tracker->lag_s, world->timestep_s);
        spring_step(twice, once->value, tracker->lag_s, world->timestep_s);
        smooth[axis] = (2 - led) * once->value - (1 - led) * twice->value;
    }
    tracker->before = tracker->after;
    tracker->after = (Vec3){smooth[0], smooth[1], smooth[2]};
}
