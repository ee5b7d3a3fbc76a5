#include "loader/blocks/cues.h"

#include "loader/blocks/timing_block.h"
#include "loader/statements.h"

typedef struct {
    Cue cue;
    TimingDraft when;
} CueDraft;

static void run_cue_word(const Line *line) {
    CueDraft *draft = line->block->data;
    if (!run_timing_word(line, &draft->when)) {
        draft->cue.has_own_speed = read_value(line, 0, &draft->cue.speed) &&
                                   check_not_of_stride(line, &draft->cue.speed, 1);
    }
}

/* One with no `from` comes straight after the cue above it, or after that one's `to`. */
static double order_of(const Builder *builder, const Cue *cue) {
    const Span cues = builder->draft.actor.cues;
    if (isfinite(cue->from_s) || cues.count == 0) {
        return greater(cue->from_s, 0);
    }
    const Cue *above = &builder->scene->cues.items[cues.first + cues.count - 1];
    return above->kind == CUE_GO && isfinite(above->to_s) ? above->to_s : above->order_s;
}

static void add_cue(const Line *line, Cue cue) {
    Builder *builder = line->builder;
    Span *cues = &builder->draft.actor.cues;
    CueDraft draft = {.cue = cue, .when = timing_begin(line, TIMING_FROM | TIMING_TO, 0)};
    Block block = {.vocabulary = VOCABULARY(WORDS(TIMING), [WORDS_GO] = cue.kind == CUE_GO),
                   .run = run_cue_word,
                   .data = &draft};
    const bool is_sound = block_run(line, &block) && timing_finish(builder, &draft.when);
    draft.cue.place = line_place(line);
    draft.cue.from_s = draft.when.timing.from_s;
    draft.cue.to_s = draft.when.timing.to_s;
    draft.cue.order_s = order_of(builder, &draft.cue);
    if (is_sound && draft.cue.to_s <= draft.cue.order_s) {
        fail(builder, draft.when.to, "this '%s' ends at %g s, but it cannot start before %g s",
             line_word(line), draft.cue.to_s, draft.cue.order_s);
        diag_hint(builder->diags, "'to' is a time in the scene, not a length of time");
    } else if (is_sound && draft.cue.has_own_speed && is_given(draft.when.to)) {
        diag_warning(builder->diags, draft.when.to,
                     "with a 'to' it goes as fast as arrives then, so 'speed' has no effect");
    }
    /* Even one in error is added, since a link may already hold its index. */
    cues->first = cues->count == 0 ? (int32_t)builder->scene->cues.count : cues->first;
    cues->count += BUILDER_PUSH(builder, &builder->scene->cues, draft.cue);
}

void run_go(const Line *line, Span points) {
    add_cue(line, (Cue){.kind = CUE_GO, .points = points});
}

void run_face(const Line *line) {
    Cue cue = {.kind = CUE_FACE};
    if (read_target(line, LINK_FACE, (int32_t)line->builder->scene->cues.count, &cue.target)) {
        check_not_of_stride(line, cue.target.at, 3);
        add_cue(line, cue);
    }
}

void cues_finish(Builder *builder) {
    const Actor *actor = &builder->draft.actor;
    for (int32_t i = 0; i < actor->cues.count; i++) {
        Cue *cue = &builder->scene->cues.items[actor->cues.first + i];
        cue->speed = cue->has_own_speed ? cue->speed : actor->speed;
        const bool has_no_speed = value_is_constant(cue->speed) && cue->speed.constant == 0;
        if (actor->flight.count > 0) {
            fail(builder, cue->place, "an actor with a 'fly' takes no 'go' or 'face'");
        } else if (actor->stays) {
            diag_warning(builder->diags, cue->place,
                         "'%s' stays in place, so it follows no 'go' or 'face'", actor->name);
        } else if (cue->kind == CUE_GO && has_no_speed && !isfinite(cue->to_s) &&
                   !gait_is_keyed(&actor->gait)) {
            diag_warning(builder->diags, cue->place, "'%s' has somewhere to go but no speed",
                         actor->name);
            diag_hint(builder->diags, "give this 'go' a 'speed' or a 'to' in its block");
        }
    }
}
