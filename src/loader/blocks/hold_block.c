#include "loader/blocks/hold_block.h"

#include "loader/blocks/timing_block.h"
#include "loader/statements.h"

#include <stdlib.h>

static void run_hold_word(const Line *line) {
    if (!run_timing_word(line, line->block->data)) {
        read_link(line, LINK_HOLD_JOINT, (int32_t)line->builder->scene->holds.count);
    }
}

void run_hold(const Line *line) {
    Builder *builder = line->builder;
    const size_t links_before = builder->links.count;
    TimingDraft when = timing_begin(line, TIMING_FROM | TIMING_TO, 0);
    Block block = {
        .vocabulary = VOCABULARY(WORDS(HOLD), WORDS(TIMING)), .run = run_hold_word, .data = &when};
    const bool has_actor = read_link(line, LINK_HELD, (int32_t)builder->scene->holds.count);
    bool is_sound = block_run(line, &block) && has_actor && timing_finish(builder, &when);
    if (is_sound && !block.given[WORD_WITH]) {
        is_sound = fail(builder, line_place(line), "'hold' needs a 'with JOINT'");
    }
    const Hold hold = {.place = builder_blame(builder, line_place(line)),
                       .from_s = when.timing.from_s,
                       .to_s = when.timing.to_s};
    if (!is_sound || !BUILDER_PUSH(builder, &builder->scene->holds, hold)) {
        builder->links.count = links_before;
    }
}

static int compare_holds(const void *first, const void *second) {
    const Hold *a = first;
    const Hold *b = second;
    if (a->held != b->held) {
        return a->held - b->held;
    }
    if (a->from_s != b->from_s) {
        return a->from_s < b->from_s ? -1 : 1;
    }
    return (a->place.offset > b->place.offset) - (a->place.offset < b->place.offset);
}

static const char *name_of(const Builder *builder, int32_t actor) {
    return builder->scene->actors.items[actor].name;
}

static bool start_once_both_appear(Builder *builder, Hold *hold) {
    const Actor *actors = builder->scene->actors.items;
    const Actor *later = actors[hold->held].appear_s > actors[hold->holder].appear_s
                             ? &actors[hold->held]
                             : &actors[hold->holder];
    hold->from_s = greater(hold->from_s, later->appear_s);
    return hold->to_s > hold->from_s ||
           fail(builder, hold->place,
                "this 'hold' ends at %.15g s, and '%s' appears only at %.15g s", hold->to_s,
                later->name, later->appear_s);
}

static bool hand_over(Builder *builder, Hold *earlier, const Hold *later) {
    if (earlier->from_s == later->from_s) {
        fail(builder, later->place, "'%s' is picked up twice at %.15g s",
             name_of(builder, later->held), later->from_s);
        hint_at_first(builder, earlier->place, later->place, NULL);
        diag_hint(builder->diags, "one joint carries it; put a second hand on it with an 'ik'");
        return false;
    }
    earlier->to_s = lesser(earlier->to_s, later->from_s);
    return true;
}

/* The holds are in order, so this is a binary search for the last that is not past the actor and
 * the time. */
static const Hold *hold_of(const Scene *scene, int32_t actor, double time_s) {
    size_t low = 0;
    size_t high = scene->holds.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const Hold *hold = &scene->holds.items[middle];
        if (hold->held < actor || (hold->held == actor && hold->from_s <= time_s)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const Hold *found = low > 0 ? &scene->holds.items[low - 1] : NULL;
    return found != NULL && found->held == actor && time_s < found->to_s ? found : NULL;
}

/* A circle closes as one of its holds begins. */
static bool check_no_circle(Builder *builder, const Hold *hold) {
    const Scene *scene = builder->scene;
    if (hold->holder == hold->held) {
        return fail(builder, hold->place, "'%s' cannot hold itself", name_of(builder, hold->held));
    }
    const Hold *outer = hold_of(scene, hold->holder, hold->from_s);
    for (size_t depth = 0; outer != NULL && depth < scene->holds.count; depth++) {
        if (outer->holder == hold->held) {
            fail(builder, hold->place, "'%s' and '%s' hold each other at %.15g s%s",
                 name_of(builder, hold->holder), name_of(builder, hold->held), hold->from_s,
                 depth > 0 ? ", through other actors" : "");
            diag_hint(builder->diags, "end one 'hold' with a 'to' before the other begins");
            return false;
        }
        if (!builder_spend(builder, hold->place, 1)) {
            return false;
        }
        outer = hold_of(scene, outer->holder, hold->from_s);
    }
    return true;
}

void holds_finish(Builder *builder) {
    Hold *holds = builder->scene->holds.items;
    const size_t count = builder->scene->holds.count;
    bool is_sound = count > 0 && builder->diags->error_count == 0 && !builder->has_stopped;
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = start_once_both_appear(builder, &holds[i]);
    }
    if (is_sound) {
        qsort(holds, count, sizeof *holds, compare_holds);
    }
    for (size_t i = 1; is_sound && i < count; i++) {
        is_sound =
            holds[i - 1].held != holds[i].held || hand_over(builder, &holds[i - 1], &holds[i]);
    }
    for (size_t i = 0; is_sound && i < count; i++) {
        is_sound = check_no_circle(builder, &holds[i]);
    }
}
