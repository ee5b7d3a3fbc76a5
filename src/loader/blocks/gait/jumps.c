/* An actor's jumps, in order of time. */
#include "loader/blocks/gait/gait_blocks.h"
#include "loader/blocks/timing_block.h"

#include <stdlib.h>

static const double DEFAULT_HEIGHT = 0.4;

/* A jump with no `from` leaves this long after the actor appears: time enough to crouch. */
static const double DEFAULT_WAIT_S = 1;

struct JumpDraft {
    Jump jump;
    TimingDraft when;
    Place place;
    int32_t number; /* as written */
    JumpDraft *older;
};

static void run_jump_word(const Line *line) {
    JumpDraft *draft = line->block->data;
    if (!run_timing_word(line, &draft->when)) {
        read_number(line, 0, &draft->jump.height);
    }
}

void run_jump(const Line *line) {
    Builder *builder = line->builder;
    JumpDraft *draft = builder_alloc(builder, 1, sizeof *draft);
    if (draft == NULL) {
        return;
    }
    JumpDraft *older = builder->draft.jumps;
    *draft = (JumpDraft){.jump.height = DEFAULT_HEIGHT,
                         .when = timing_begin(line, TIMING_FROM, 0),
                         .place = builder_blame(builder, line_place(line)),
                         .number = older != NULL ? older->number + 1 : 0,
                         .older = older};
    Block block = {
        .vocabulary = VOCABULARY(WORDS(JUMP), WORDS(TIMING)), .run = run_jump_word, .data = draft};
    if (block_run(line, &block)) {
        builder->draft.jumps = draft;
    }
}

static int by_time(const void *left, const void *right) {
    const JumpDraft *a = left;
    const JumpDraft *b = right;
    if (a->jump.from_s != b->jump.from_s) {
        return a->jump.from_s < b->jump.from_s ? -1 : 1;
    }
    return a->number - b->number;
}

/* `before` is the jump before it, or NULL. */
static bool check_jump(Builder *builder, const JumpDraft *draft, const JumpDraft *before) {
    const Actor *actor = &builder->draft.actor;
    const double from_s = draft->jump.from_s;
    const Place place = is_given(draft->when.from) ? draft->when.from : draft->place;
    if (from_s < actor->appear_s) {
        fail(builder, place, "this jump leaves at %.6g s, before '%s' appears at %.6g s", from_s,
             actor->name, actor->appear_s);
        diag_hint(builder->diags, "'from' counts from the start of the scene");
        return false;
    }
    const double free_s = before != NULL ? before->jump.from_s + jump_flight_s(&before->jump) : 0;
    if (before != NULL && from_s < free_s) {
        fail(builder, place, "this jump leaves at %.6g s, during the jump from %.6g s", from_s,
             before->jump.from_s);
        diag_hint(builder->diags,
                  "that one is in the air until %.2f s: leave later, or lower its 'height'",
                  free_s);
        return false;
    }
    return true;
}

void jumps_finish(Builder *builder) {
    const JumpDraft *newest = builder->draft.jumps;
    Actor *actor = &builder->draft.actor;
    if (newest == NULL) {
        return;
    }
    if (actor->gait.kind == GAIT_NONE) {
        fail(builder, newest->place, "a jump needs legs and a gait, and '%s' has none",
             actor->name);
        diag_hint(builder->diags,
                  "to lift a body with no legs, give 'at X Y Z' a Y that changes with t");
        return;
    }
    const size_t count = (size_t)newest->number + 1;
    JumpDraft *drafts = builder_alloc(builder, count, sizeof *drafts);
    Jump *jumps = builder_alloc(builder, count, sizeof *jumps);
    if (drafts == NULL || jumps == NULL) {
        return;
    }
    for (const JumpDraft *draft = newest; draft != NULL; draft = draft->older) {
        drafts[draft->number] = *draft;
        drafts[draft->number].jump.from_s = is_given(draft->when.from)
                                                ? draft->when.timing.from_s
                                                : actor->appear_s + DEFAULT_WAIT_S;
    }
    qsort(drafts, count, sizeof *drafts, by_time);
    for (size_t i = 0; i < count; i++) {
        if (!check_jump(builder, &drafts[i], i > 0 ? &drafts[i - 1] : NULL)) {
            return;
        }
        jumps[i] = drafts[i].jump;
    }
    actor->gait.jumps = jumps;
    actor->gait.jump_count = (int32_t)count;
}
