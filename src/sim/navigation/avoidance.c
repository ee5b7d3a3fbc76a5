/* Two that keep their courses are nearest at t = -p.v / v.v, where p and v are one's place and
 * velocity as the other sees them, and then miss each other by p + v t. Each widens that miss by
 * its share of what it lacks, in the time that is left. */
#include "sim/navigation/avoidance.h"

static const double LOOK_S = 0.1;
static const double HORIZON_S = 2;
static const double STOPPING_S = 0.4;
static const double SHORTEST_NOTICE_S = 0.4;

/* Shares of the distance kept: the miss that it aims at, and that from which it may turn back. */
static const double WANTED_MISS = 1.1;
static const double SAFE_MISS = 1.45;

/* Two that meet head on both keep to their right, by this share. */
static const double KEEP_RIGHT = 0.05;

/* Each of two that move does a little more than half. */
static const double OWN_SHARE = 0.7;

/* Shares of its own speed. */
static const double FASTEST_SIDESTEP = 0.6;
static const double FASTEST_OFF_ROUTE = 0.8;

/* The speed at which it is shoved for each metre of the distance kept, by one on top of it. */
static const double SHOVE = 3;

/* One that waits its turn at a goal shuffles away from more than this. */
static const double BEARABLE_CROWDING = 0.1;

/* A dash neither slows nor turns aside, so only a firmer shove keeps it off its neighbours. */
static const double DASH_FIRMNESS = 5;

static double distance_kept(const World *world, int32_t actor) {
    return world->scene->actors.items[actor].steering.apart_radius * world->rigs[actor].scale;
}

bool avoidance_init(Avoidance *avoidance, World *world, const Perception *perception) {
    const size_t count = world->scene->actors.count;
    *avoidance = (Avoidance){.next_look_s = -INFINITY};
    if (perception->spaced_count == 0) {
        return true;
    }
    avoidance->passers = arena_alloc(&world->arena, count, sizeof *avoidance->passers);
    return avoidance->passers != NULL &&
           neighbour_grid_init(&avoidance->oncoming, &world->arena, count, 1);
}

static void consider(Passer *own, const Passer *other, Vec2 place, double kept) {
    const Vec2 velocity = vec2_sub(other->course, own->course);
    const double closing = -vec2_dot(place, velocity);
    const double nearest_s = closing > 0 ? closing / vec2_dot(velocity, velocity) : 0;
    const Vec2 soon = vec2_add_scaled(place, velocity, lesser(nearest_s, HORIZON_S));
    if (vec2_dot(soon, soon) >= SAFE_MISS * SAFE_MISS * kept * kept) {
        return;
    }
    const double gap = vec2_length(soon) / kept;
    own->wariness = greater(own->wariness, 1 - smoothstep(WANTED_MISS, SAFE_MISS, gap));
    if (nearest_s > 0 && gap < WANTED_MISS) {
        const Vec2 miss = vec2_add_scaled(place, velocity, nearest_s);
        const Vec2 left = map_turned(vec2_unit_or(velocity, velocity), (Vec2){0, 1});
        const Vec2 away = vec2_unit_or(vec2_add_scaled(miss, left, KEEP_RIGHT * kept), left);
        const double share = other->course.x == 0 && other->course.y == 0 ? 1 : OWN_SHARE;
        const double lack = WANTED_MISS * kept - vec2_length(miss);
        const double notice_s = clamp(nearest_s - SHORTEST_NOTICE_S, SHORTEST_NOTICE_S, HORIZON_S);
        own->sidestep = vec2_add_scaled(own->sidestep, away, -share * lack / notice_s);
    }
}

/* Of several that make for one place, the later ones stop behind the first, or they would circle
 * it for ever. */
static bool is_held_up(const Passer *own, const Passer *other, Vec2 here, Vec2 there, double kept) {
    if (!own->has_fixed_goal || !other->has_fixed_goal ||
        vec2_distance(own->goal, other->goal) > kept / 2) {
        return false;
    }
    const double left = vec2_distance(here, own->goal);
    const double reach =
        kept + STOPPING_S * vec2_length(own->course) + (own->stands ? kept / 2 : 0);
    return vec2_distance(here, there) < reach &&
           (left < kept || (other->stands && vec2_distance(there, own->goal) < left));
}

/* Neighbours are sought about where each will soon be, which finds those that are coming. */
static Vec2 foreseen(const Avoidance *avoidance, const RootState *root_states, int32_t actor) {
    return vec2_add_scaled(root_states[actor].position, avoidance->passers[actor].course,
                           HORIZON_S / 4);
}

static void choose_sidestep(Avoidance *avoidance, const World *world, const Perception *perception,
                            const RootState *root_states, int32_t actor) {
    Passer *own = &avoidance->passers[actor];
    int32_t found[GRID_MOST_FOUND];
    const size_t count =
        neighbour_grid_near(&avoidance->oncoming, foreseen(avoidance, root_states, actor), found);
    own->sidestep = (Vec2){0, 0};
    own->wariness = 0;
    own->is_held_up = false;
    for (size_t i = 0; i < count; i++) {
        if (found[i] != actor && found[i] != perception->quarry[actor]) {
            own->is_held_up |=
                is_held_up(own, &avoidance->passers[found[i]], root_states[actor].position,
                           root_states[found[i]].position, distance_kept(world, actor));
            consider(own, &avoidance->passers[found[i]],
                     vec2_sub(root_states[found[i]].position, root_states[actor].position),
                     distance_kept(world, actor));
        }
    }
}

void avoidance_look(Avoidance *avoidance, const World *world, const Perception *perception,
                    const RootState *root_states, double time_s) {
    if (perception->spaced_count == 0 || time_s + SAME_TIME_S < avoidance->next_look_s) {
        return;
    }
    avoidance->next_look_s = time_s + LOOK_S;
    double range = 0;
    for (size_t i = 0; i < perception->spaced_count; i++) {
        const int32_t actor = perception->spaced[i];
        range = greater(range, SAFE_MISS * distance_kept(world, actor) +
                                   HORIZON_S * vec2_length(avoidance->passers[actor].course));
    }
    avoidance->oncoming.cell = range;
    neighbour_grid_clear(&avoidance->oncoming);
    for (size_t i = 0; i < perception->spaced_count; i++) {
        const int32_t actor = perception->spaced[i];
        if (perception_is_present(perception, world->scene, actor, time_s)) {
            neighbour_grid_add(&avoidance->oncoming, actor,
                               foreseen(avoidance, root_states, actor));
        }
    }
    for (size_t i = 0; i < perception->spaced_count; i++) {
        choose_sidestep(avoidance, world, perception, root_states, perception->spaced[i]);
    }
}

void avoidance_apply(Avoidance *avoidance, const World *world, const Perception *perception,
                     const RootState *root_states, const Mover *mover, DesiredVelocity *desired) {
    const int32_t actor = mover->actor;
    const double kept = distance_kept(world, actor);
    if (kept <= 0 || world->rigs[actor].stays) {
        return;
    }
    Passer *own = &avoidance->passers[actor];
    if (own->is_held_up && desired->has_fixed_goal) {
        const Vec2 crowding = perception_crowding(perception, world, root_states, actor);
        const bool is_cramped = vec2_length(crowding) > BEARABLE_CROWDING;
        desired->speed = 0;
        desired->nudge =
            is_cramped ? vec2_no_longer(vec2_scale(crowding, SHOVE * kept), kept) : (Vec2){0, 0};
    }
    own->has_fixed_goal = desired->has_fixed_goal;
    own->goal = desired->goal;
    own->stands = desired->speed == 0;
    const Steering *steering = &world->scene->actors.items[actor].steering;
    const bool dashes = steering->dash_time > 0 && desired->has_goal && !desired->is_directed;
    const bool is_on_route = mover->has_route || mover->flight != NULL;
    const double speed = is_on_route ? vec2_length(mover->course)
                         : dashes    ? steering->dash_distance / steering->dash_time
                                     : fabs(desired->speed);
    desired->wariness = own->wariness;
    if (speed == 0) {
        return;
    }
    const Vec2 crowding = vec2_scale(perception_crowding(perception, world, root_states, actor),
                                     dashes ? DASH_FIRMNESS : 1);
    const double shove = SHOVE * greater(speed, kept);
    desired->nudge = vec2_scale(crowding, shove / greater(vec2_length(crowding), 1));
    const Vec2 sidestep = vec2_no_longer(own->sidestep, dashes ? 0 : FASTEST_SIDESTEP * speed);
    if (!desired->is_steered) {
        desired->nudge = vec2_add(desired->nudge, sidestep);
    } else if (!dashes) {
        desired->sidestep = sidestep;
    }
    if (is_on_route) {
        desired->nudge = vec2_no_longer(desired->nudge, FASTEST_OFF_ROUTE * speed);
    }
}
