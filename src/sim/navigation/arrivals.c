#include "sim/navigation/arrivals.h"

#include "sim/navigation/traffic.h"

/* Of one actor each. It bounds the work that a far `from` or a crawl can ask for. */
static const double MOST_STEPS = 2e7;

static bool has_pending_go(const Traffic *traffic, const World *world) {
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const int32_t actor = traffic->moving[i];
        const Itinerary *itinerary = traffic->itineraries[i];
        const Cue *going =
            itinerary != NULL && itinerary->going != NULL ? itinerary->going->cue : NULL;
        const bool is_stuck = going != NULL && itinerary->next == itinerary->count &&
                              !isfinite(going->to_s) && value_is_constant(going->speed) &&
                              going->speed.constant == 0 && !traffic->movers[i].motor.is_keyed;
        if (itinerary != NULL && !itinerary_is_done(itinerary) && !is_stuck &&
            !isfinite(traffic->perception.gone_s[actor]) && !world->rigs[actor].stays) {
            return true;
        }
    }
    return false;
}

static bool collect(const Traffic *traffic, const Scene *scene, Arrivals *arrivals) {
    for (size_t i = 0; i < traffic->moving_count; i++) {
        const Itinerary *itinerary = traffic->itineraries[i];
        for (int32_t c = 0; itinerary != NULL && c < itinerary->count; c++) {
            const CueState *state = &itinerary->cues[c];
            const Span points = state->cue->points;
            if (state->cue->kind == CUE_GO &&
                !ARRAY_PUSH(&arrivals->list,
                            (Arrival){traffic->moving[i], state->outcome, state->end_s,
                                      scene->waypoints.items[points.first + points.count - 1]})) {
                return false;
            }
            arrivals->last_s = greater(arrivals->last_s, state->end_s);
        }
    }
    return true;
}

/* Minus infinity for a scene with no `go`. */
static double last_time_given(const Scene *scene) {
    double last_s = -INFINITY;
    for (size_t i = 0; i < scene->cues.count; i++) {
        const Cue *cue = &scene->cues.items[i];
        if (cue->kind == CUE_GO) {
            last_s = greater(last_s, greater(isfinite(cue->to_s) ? cue->to_s : cue->from_s, 0));
        }
    }
    return last_s;
}

bool arrivals_find(const Scene *scene, Arrivals *arrivals) {
    *arrivals = (Arrivals){0};
    const double until_s = last_time_given(scene) + ARRIVALS_PATIENCE_S;
    if (until_s < 0) {
        return true;
    }
    World world = {0};
    Traffic traffic = {0};
    Pose *scratch = pose_create(scene);
    bool fits =
        scratch != NULL && world_init(&world, scene, scratch) && traffic_init(&traffic, &world, 0);
    const double last_step =
        lesser(until_s / scene->timestep_s, MOST_STEPS / greater((double)traffic.moving_count, 1));
    while (fits && (double)traffic.route_buffer.head < last_step &&
           has_pending_go(&traffic, &world)) {
        traffic_step(&traffic, &world);
        fits = !world.is_out_of_memory;
    }
    fits = fits && collect(&traffic, scene, arrivals);
    traffic_free(&traffic);
    world_free(&world);
    pose_destroy(scratch);
    return fits;
}

/* Adding 0 takes the sign off a zero. */
static double to_millimetres(double length_m) {
    return round(1000 * length_m) / 1000 + 0.0;
}

void arrival_describe(const Arrival *arrival, Buffer *out) {
    const Vec2 goal = {to_millimetres(arrival->goal.x), to_millimetres(arrival->goal.y)};
    switch (arrival->outcome) {
    case GO_UNFINISHED:
        buffer_printf(out, " does not arrive at %g %g\n", goal.x, goal.y);
        break;
    case GO_ARRIVED:
        buffer_printf(out, " arrives at %g %g at %.2f s\n", goal.x, goal.y, arrival->time_s);
        break;
    case GO_STOPPED_SHORT:
        buffer_printf(out, " stops short of %g %g at %.2f s\n", goal.x, goal.y, arrival->time_s);
        break;
    case GO_CUT_SHORT:
        buffer_printf(out, " turns from %g %g to its next go at %.2f s\n", goal.x, goal.y,
                      arrival->time_s);
        break;
    }
}
