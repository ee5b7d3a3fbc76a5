#include "sim/navigation/contact.h"

#include "sim/scenery.h"

enum {
    MOST_PROBES = 16
};

/* Shares of the least radius. Routes are planned for the whole of it, so the first leaves them
 * some play; only a deep brush is worth a warning. */
static const double BARRED_SHARE = 0.8;
static const double WARNED_SHARE = 0.4;

/* A body with no legs takes an edge over this time. */
static const double HOP_LAG_S = 0.08;

/* A steeper change of level than this in one step is an edge. */
static const double STEEPEST_FACE = 2;

static Vec3 foot_of(const RootState *state) {
    return map_lifted(state->position, state->level + state->gait.clearance);
}

SurfaceContact contact_start(const World *world, int32_t actor, RootState *start) {
    const Surface *surface = &world->surface;
    const Actor *described = &world->scene->actors.items[actor];
    SurfaceContact contact = {.actor = actor,
                              .clearance = clearance_of(&world->rigs[actor]),
                              .is_grounded = surface_has_solids(surface) &&
                                             !described->at_exact_height &&
                                             !actor_is_scenery(world->scene, described),
                              .flies = described->flight.count > 0};
    start->level = contact.is_grounded ? surface_floor(surface, start->position, -INFINITY,
                                                       contact.clearance.height)
                                       : surface_height(surface, start->position, -INFINITY);
    start->height = contact.flies ? start->height : start->level;
    contact.level = start->level;
    return contact;
}

bool contact_way_is_clear(const SurfaceContact *contact, const World *world, const RootState *from,
                          Vec2 move) {
    const Clearance *clearance = &contact->clearance;
    const double radius = BARRED_SHARE * clearance->radius;
    const double length = vec2_length(move);
    if (!contact->is_grounded ||
        !surface_is_near(&world->surface, column_about(from->position, length + radius))) {
        return true;
    }
    const int probes =
        (int)clamp(ceil(length / lesser(radius, clearance->step_up)), 1, MOST_PROBES);
    Vec3 at = foot_of(from);
    for (int probe = 1; probe <= probes; probe++) {
        const Vec2 next = vec2_add_scaled(from->position, move, (double)probe / probes);
        if (!clearance_move(clearance, &world->surface, at, next, radius, &at)) {
            return !clearance_fits(clearance, &world->surface, foot_of(from), radius);
        }
    }
    return true;
}

void contact_slide(const SurfaceContact *contact, const World *world, const RootState *from,
                   RootState *to) {
    /* Each is the move turned by some angle, and cut to its part in that direction. */
    static const Vec2 SLIDES[] = {{1, 0},        {0.93, 0.25}, {0.93, -0.25}, {0.75, 0.43},
                                  {0.75, -0.43}, {0.5, 0.5},   {0.5, -0.5},   {0.25, 0.43},
                                  {0.25, -0.43}, {0.03, 0.17}, {0.03, -0.17}};
    const Vec2 move = vec2_sub(to->position, from->position);
    size_t slide = 0;
    while (slide < COUNT_OF(SLIDES) &&
           !contact_way_is_clear(contact, world, from, map_turned(move, SLIDES[slide]))) {
        slide++;
    }
    if (slide > 0) {
        const Vec2 kept = slide < COUNT_OF(SLIDES) ? SLIDES[slide] : (Vec2){0, 0};
        to->position = vec2_add(from->position, map_turned(move, kept));
        to->speed *= kept.x;
    }
}

static bool is_in_obstacle(const SurfaceContact *contact, World *world, const RootState *state) {
    const Actor *actor = &world->scene->actors.items[contact->actor];
    const double radius = WARNED_SHARE * contact->clearance.radius;
    if (contact->is_grounded) {
        return !clearance_fits(&contact->clearance, &world->surface, foot_of(state), radius);
    }
    const Rig *rig = &world->rigs[contact->actor];
    const double height = contact->flies ? state->height : value_get(world->values, actor->at[1]);
    const Upright middle = {state->position, radius, height + mix(rig->bottom, rig->top, 0.3),
                            height + mix(rig->bottom, rig->top, 0.7)};
    return actor->at_exact_height && surface_touches(&world->surface, &middle);
}

static void warn_of_obstacle(const SurfaceContact *contact, World *world, const RootState *from,
                             const RootState *to, double time_s) {
    if (!surface_has_solids(&world->surface) || !is_in_obstacle(contact, world, to)) {
        return;
    }
    if (from->travel == 0 && is_in_obstacle(contact, world, from)) {
        world_warn(world, contact->actor, WARN_OBSTACLE, time_s - world->timestep_s,
                   "starts inside a solid shape", "place it further from the shape");
        return;
    }
    world_warn(world, contact->actor, WARN_OBSTACLE, time_s, "passes through a solid shape",
               contact->is_grounded
                   ? "a `path` or a `heading` is obeyed as written; `go` finds a way round"
                   : "an actor off the ground does not steer round solids; move its way");
}

static void warn_of_edge(const SurfaceContact *contact, World *world, const RootState *state,
                         double time_s) {
    const Ground *ground = &world->scene->ground;
    if (!ground_is_uneven(ground) || world->scene->actors.items[contact->actor].at_exact_height) {
        return;
    }
    const Vec2 inset = ground_inset(ground, state->position.x, state->position.y);
    if (lesser(inset.x, inset.y) < -contact->clearance.radius &&
        state->level <= ground_height(ground, state->position.x, state->position.y)) {
        world_warn(world, contact->actor, WARN_OFF_GROUND, time_s, "leaves the drawn ground",
                   "it goes on at the edge's height; give the ground a larger `size`, or keep the "
                   "actor on it");
    }
}

void contact_settle(SurfaceContact *contact, World *world, const RootState *from, RootState *to,
                    double time_s) {
    const double moved = vec2_distance(from->position, to->position);
    const double reach =
        contact->is_grounded ? from->level + contact->clearance.step_up : -INFINITY;
    if (!from->gait.is_airborne) {
        to->level = surface_height(&world->surface, to->position, reach);
    }
    if (!contact->flies) {
        if (contact->is_grounded && fabs(to->level - contact->level) > STEEPEST_FACE * moved) {
            contact->hop.value += contact->level - to->level;
        }
        contact->level = to->level;
        spring_step(&contact->hop, 0, HOP_LAG_S, world->timestep_s);
        to->height = to->level + contact->hop.value;
    }
    if (world->warnings != NULL && moved > 0) {
        warn_of_obstacle(contact, world, from, to, time_s);
        warn_of_edge(contact, world, to, time_s);
    }
}
