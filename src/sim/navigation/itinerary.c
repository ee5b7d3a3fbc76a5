#include "sim/navigation/itinerary.h"

#include <stdlib.h>

static int compare_cues(const void *first, const void *second) {
    const Cue *a = ((const CueState *)first)->cue;
    const Cue *b = ((const CueState *)second)->cue;
    if (a->order_s != b->order_s) {
        return a->order_s < b->order_s ? -1 : 1;
    }
    return (a > b) - (a < b);
}

bool itinerary_init(Itinerary *itinerary, World *world, int32_t actor) {
    const Span span = world->scene->actors.items[actor].cues;
    CueState *cues = arena_alloc(&world->arena, (size_t)span.count, sizeof *cues);
    if (cues == NULL) {
        return false;
    }
    *itinerary = (Itinerary){.cues = cues, .count = span.count};
    for (int32_t i = 0; i < span.count; i++) {
        cues[i].cue = &world->scene->cues.items[span.first + i];
    }
    qsort(cues, (size_t)span.count, sizeof *cues, compare_cues);
    int32_t next_timed_go = span.count;
    for (int32_t i = span.count; i-- > 0;) {
        const bool is_go = cues[i].cue->kind == CUE_GO;
        next_timed_go = is_go && isfinite(cues[i].cue->from_s) ? i : next_timed_go;
        cues[i].next_timed_go = next_timed_go;
        itinerary->has_gos |= is_go;
    }
    return true;
}

static void end_go(CueState *go, const Traveller *traveller, GoOutcome outcome) {
    go->outcome = outcome;
    go->end_s = traveller->time_s;
    if (outcome == GO_CUT_SHORT && traveller->time_s + SAME_TIME_S < go->cue->to_s &&
        isfinite(go->cue->to_s)) {
        journey_warn(traveller, go->cue, "sets off on another 'go' before this one's 'to'",
                     "start the other one later, or end this one sooner");
    }
}

static void leave_route(Mover *mover) {
    mover->has_route = false;
    mover->offset = (Vec2){0, 0};
}

static void start_cue(Itinerary *itinerary, const Traveller *traveller) {
    CueState *state = &itinerary->cues[itinerary->next++];
    leave_route(traveller->mover);
    switch (state->cue->kind) {
    case CUE_GO:
        itinerary->facing = NULL;
        itinerary->going = state;
        journey_start(&itinerary->journey, traveller, state->cue);
        break;
    case CUE_FACE:
        itinerary->facing = state->cue;
        break;
    }
}

static bool is_due(const Cue *cue, double time_s) {
    return time_s + SAME_TIME_S >= cue->from_s;
}

/* A `go` with a `from` waits for nothing. */
static void interrupt(Itinerary *itinerary, const Traveller *traveller) {
    const int32_t due = itinerary->cues[itinerary->next].next_timed_go;
    if (due == itinerary->count || !is_due(itinerary->cues[due].cue, traveller->time_s)) {
        return;
    }
    if (itinerary->going != NULL) {
        end_go(itinerary->going, traveller, GO_CUT_SHORT);
    }
    for (; itinerary->next < due; itinerary->next++) {
        CueState *skipped = &itinerary->cues[itinerary->next];
        if (skipped->cue->kind == CUE_GO) {
            skipped->outcome = GO_CUT_SHORT;
            skipped->end_s = traveller->time_s;
            journey_warn(traveller, skipped->cue, "never sets off on this 'go': a later one is due",
                         "start the later one after this one's arrival");
        }
    }
    start_cue(itinerary, traveller);
}

/* A path that has an end counts as a first `go`. */
static bool may_start(const Itinerary *itinerary, const Traveller *traveller) {
    const Cue *cue = itinerary->cues[itinerary->next].cue;
    const Mover *mover = traveller->mover;
    const double left = route_left(&mover->follower.route, mover->follower.along);
    const bool is_on_path = mover->has_route && isfinite(left) && left > 0;
    return itinerary->going == NULL && is_due(cue, traveller->time_s) &&
           (!is_on_path || isfinite(cue->from_s));
}

void itinerary_step(Itinerary *itinerary, const Traveller *traveller, DesiredVelocity *desired) {
    Mover *mover = traveller->mover;
    if (itinerary->going != NULL && route_follower_has_arrived(&mover->follower)) {
        end_go(itinerary->going, traveller,
               itinerary->journey.stops_short ? GO_STOPPED_SHORT : GO_ARRIVED);
        itinerary->going = NULL;
        mover->motor.speed = (Spring){0};
    }
    if (itinerary->next < itinerary->count) {
        interrupt(itinerary, traveller);
    }
    while (itinerary->next < itinerary->count && may_start(itinerary, traveller)) {
        start_cue(itinerary, traveller);
    }
    if (itinerary->facing != NULL && traveller->time_s + SAME_TIME_S >= itinerary->facing->to_s) {
        itinerary->facing = NULL;
    }
    const Actor *actor = &traveller->world->scene->actors.items[mover->actor];
    const bool waits = itinerary->has_gos && actor->path.count == 0 && !actor_has_goals(actor);
    if (itinerary->going != NULL) {
        *desired = (DesiredVelocity){.is_directed = true,
                                     .speed = journey_speed(&itinerary->journey, traveller)};
    } else if (itinerary->facing != NULL || (itinerary->has_gos && itinerary->next > 0) || waits) {
        *desired = (DesiredVelocity){.is_steered = true, .is_directed = true};
    }
}

bool itinerary_is_done(const Itinerary *itinerary) {
    if (itinerary->going != NULL) {
        return false;
    }
    for (int32_t i = itinerary->next; i < itinerary->count; i++) {
        if (itinerary->cues[i].cue->kind == CUE_GO) {
            return false;
        }
    }
    return true;
}
