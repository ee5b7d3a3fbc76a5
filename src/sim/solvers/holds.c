#include "sim/solvers/holds.h"

#include <stdlib.h>

struct HoldState {
    Affine picked_up, left; /* the held actor's frames */
    Affine grip;            /* its frame in the joint's */
    int32_t earlier;        /* the hold of the same actor before this one, or NONE */
    bool has_ended;
    bool is_lost; /* its holder vanished, and took it along */
};

/* A pick-up sees the actor still in the hand that lets go at the same time. */
static int compare_events(const void *first, const void *second) {
    const HoldEvent *a = first;
    const HoldEvent *b = second;
    if (a->time_s != b->time_s) {
        return a->time_s < b->time_s ? -1 : 1;
    }
    return a->is_end != b->is_end ? (int)b->is_end - (int)a->is_end : a->hold - b->hold;
}

bool holds_init(Holds *holds, Arena *arena, const Scene *scene) {
    const size_t count = scene->holds.count;
    *holds = (Holds){.scene = scene};
    holds->states = arena_alloc(arena, count, sizeof *holds->states);
    holds->events = arena_alloc(arena, count, 2 * sizeof *holds->events);
    holds->latest = arena_alloc(arena, scene->actors.count, sizeof *holds->latest);
    if (holds->states == NULL || holds->events == NULL || holds->latest == NULL) {
        return false;
    }
    for (size_t i = 0; i < scene->actors.count; i++) {
        holds->latest[i] = NONE;
    }
    for (size_t i = 0; i < count; i++) {
        const Hold *hold = &scene->holds.items[i];
        holds->events[2 * i] = (HoldEvent){hold->from_s, (int32_t)i, false};
        holds->events[2 * i + 1] = (HoldEvent){hold->to_s, (int32_t)i, true};
    }
    qsort(holds->events, 2 * count, sizeof *holds->events, compare_events);
    return true;
}

const HoldEvent *holds_next_event(const Holds *holds, double time_s) {
    const HoldEvent *event = &holds->events[holds->next_event];
    return holds->next_event < 2 * holds->scene->holds.count &&
                   event->time_s <= time_s + SAME_TIME_S
               ? event
               : NULL;
}

void holds_pass_event(Holds *holds, const Pose *pose) {
    const HoldEvent *event = &holds->events[holds->next_event++];
    const Hold *hold = &holds->scene->holds.items[event->hold];
    HoldState *state = &holds->states[event->hold];
    Affine inverse;
    if (event->is_end) {
        state->has_ended = true;
        state->is_lost = !pose->exists[hold->held];
        state->left = pose->actors[hold->held];
    } else if (pose->exists[hold->held] && pose->exists[hold->holder] &&
               affine_invert(&pose->joints[hold->joint], &inverse)) {
        state->picked_up = pose->actors[hold->held];
        state->grip = affine_multiply(&inverse, &state->picked_up);
        state->earlier = holds->latest[hold->held];
        holds->latest[hold->held] = event->hold;
    }
}

/* Events are passed a whole step at a time, so the latest may still lie ahead of a pose. */
static int32_t latest_hold(const Holds *holds, int32_t actor, double time_s) {
    int32_t index = holds->latest[actor];
    while (index != NONE && holds->scene->holds.items[index].from_s > time_s + SAME_TIME_S) {
        index = holds->states[index].earlier;
    }
    return index;
}

static bool has_ended(const Holds *holds, int32_t index, double time_s) {
    return holds->states[index].has_ended &&
           holds->scene->holds.items[index].to_s <= time_s + SAME_TIME_S;
}

const Hold *holds_carrier(const Holds *holds, int32_t actor, double time_s) {
    const int32_t index = latest_hold(holds, actor, time_s);
    return index != NONE && !has_ended(holds, index, time_s) ? &holds->scene->holds.items[index]
                                                             : NULL;
}

/* Its feet no longer stand where its gait put them. */
static void move_to(const Scene *scene, int32_t actor, const Affine *frame, Pose *pose) {
    Affine inverse;
    if (!affine_invert(&pose->actors[actor], &inverse)) {
        return;
    }
    const Affine change = affine_multiply(frame, &inverse);
    const Span joints = scene->actors.items[actor].joints;
    pose->actors[actor] = *frame;
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        pose->joints[i] = affine_multiply(&change, &pose->joints[i]);
        pose->contacts[i] = false;
    }
}

void holds_put_down(const Holds *holds, int32_t actor, Pose *pose) {
    const int32_t index = latest_hold(holds, actor, pose->time_s);
    if (index == NONE) {
        return;
    }
    const HoldState *state = &holds->states[index];
    if (!has_ended(holds, index, pose->time_s)) {
        move_to(holds->scene, actor, &state->picked_up, pose);
    } else if (state->is_lost) {
        pose->exists[actor] = false;
    } else {
        move_to(holds->scene, actor, &state->left, pose);
    }
}

void holds_carry(const Holds *holds, const Hold *hold, Pose *pose) {
    pose->exists[hold->held] &= pose->exists[hold->holder];
    if (pose->exists[hold->held]) {
        const HoldState *state = &holds->states[hold - holds->scene->holds.items];
        const Affine frame = affine_multiply(&pose->joints[hold->joint], &state->grip);
        move_to(holds->scene, hold->held, &frame, pose);
    }
}
